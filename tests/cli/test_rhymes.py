import json
import re

import pytest

from barsmith.cli.main import main
from barsmith.phonetics.syllables import count_syllables
from barsmith.profanity.matcher import builtin_matcher
from barsmith.rhyme.finder import VOCABULARY, index_keys, rhymes
from barsmith.rhyme.rimes import rimes
from barsmith.rhyme.similarity import RHYME_THRESHOLD, end_rhyme
from barsmith.text.words import words


def texts(query, **options):
    return [one.text for one in rhymes(query, **options)]


@pytest.mark.parametrize(
    ("query", "perfect", "slant"),
    [
        ("cat", "hat", "back"),
        ("money", "honey", "hungry"),
        ("siphon", "hyphen", "python"),
        ("paper plate", "late", "angel cake"),
        ("hold you", "told you", "know you"),
        ("runnin'", "gunnin'", "comin'"),
        ("read", "bed", "leave"),
        ("read", "seed", "leg"),
    ],
)
def test_perfect_and_slant(query, perfect, slant):
    kinds = {one.text: one.perfect for one in rhymes(query, limit=100)}
    assert (kinds[perfect], kinds[slant]) == (True, False)


@pytest.mark.parametrize("query", ["paper plate", "orange", "get it", "the last bus home", "42"])
def test_every_suggestion_is_a_usable_rhyme(query, capsys):
    assert main(["rhymes", query, "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert len({one["text"] for one in found}) == len(found) == 40
    assert [one["score"] for one in found] == sorted((one["score"] for one in found), reverse=True)
    for one in found:
        assert re.fullmatch("[a-z' ]+", one["text"])
        assert one["syllables"] == count_syllables(one["text"])
        assert end_rhyme(words(query), words(one["text"])) >= RHYME_THRESHOLD


def test_forms_of_the_word_are_no_rhyme():
    assert not {"plate", "plates"} & {text.split()[-1] for text in texts("plate", limit=300)}


def test_common_words_come_before_rare_ones():
    found = texts("cat", limit=200)
    assert found.index("hat") < found.index("brat")


def test_clean_unless_asked():
    clean = builtin_matcher().is_clean
    assert all(map(clean, texts("luck") + texts("ham") + texts("witch")))
    assert not all(map(clean, texts("ham", explicit=True)))


def test_text_output_fits_the_terminal(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    assert main(["rhymes", "paper", "plate"]) == 0
    rows = capsys.readouterr().out.splitlines()
    assert [row for row in rows if not row.startswith(" ")] == ["Perfect", "Slant"]
    assert max(map(len, rows)) <= 40


@pytest.mark.parametrize("arguments", [[""], ["..."], ["你好"], ["cat", "--limit", "0"]])
def test_mistakes_take_one_line(arguments, capsys):
    assert main(["rhymes", *arguments]) == 2
    assert len(capsys.readouterr().err.splitlines()) == 1


def test_the_vocabulary_is_filed_by_todays_pronunciations():
    for row in VOCABULARY.read_text().splitlines()[::50]:
        entry, _, keys = row.split("\t")
        assert set(keys.split()) == index_keys(rimes(words(entry))), entry
