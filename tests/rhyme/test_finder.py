import random
import re

import numpy as np
import pytest

from barsmith import rhymes
from barsmith.profanity.matcher import Matcher, builtin_matcher
from barsmith.profanity.sensitive import SENSITIVE
from barsmith.rhyme.finder.entries import build_index, load_entries, load_index
from barsmith.rhyme.similarity import RHYME_THRESHOLD, end_rhyme

ALL = 5000


def texts(query, **options):
    return [one.text for one in rhymes(query, **options)]


@pytest.mark.parametrize(
    ("query", "first", "wanted"),
    [
        ("cereal bowl", 15, {"imperial soul", "material goal", "stereo"}),
        ("photosynthesis", 8, {"nemesis", "emphasis"}),
        ("rizz", 6, {"fizz", "quiz"}),
        ("paper plate", 10, {"razor blade", "later date"}),
        ("elevator", 10, {"escalator", "second nature"}),
        ("tomorrow", 3, {"borrow", "sorrow"}),
        ("give it up", 5, {"live it up"}),
        ("get it", 10, {"regret it", "credit"}),
        ("runnin'", 10, {"comin'", "stunnin'"}),
        ("I paid $5", 40, {"collars"}),
    ],
)
def test_the_rhymes_that_a_writer_expects_come_early(query, first, wanted):
    assert wanted <= set(texts(query)[:first])


@pytest.mark.parametrize(
    ("query", "perfect", "slant"),
    [
        ("cat", "hat", "back"),
        ("money", "honey", "hungry"),
        ("siphon", "hyphen", "python"),
        ("paper plate", "later date", "razor blade"),
        ("hold you", "told you", "old school"),
        ("rizz", "fizz", "kiss"),
        ("plate", "gate", "gates"),
        ("read", "bed", "leave"),
        ("read", "seed", "leg"),
    ],
)
def test_perfect_and_slant(query, perfect, slant):
    kinds = {one.text: one.perfect for one in rhymes(query, limit=400)}
    assert kinds[perfect]
    assert not kinds.get(slant)


def test_an_unstressed_ending_is_no_perfect_rhyme():
    perfect = {one.text for one in rhymes("rizz", limit=ALL) if one.perfect}
    assert {"fizz", "quiz"} <= perfect
    assert not {"similes", "families", "prices"} & perfect


def test_any_query_gets_distinct_rhymes_with_the_longest_first():
    heard = []
    for query in random.Random(0).sample(load_entries().texts, 30):
        found = rhymes(query)
        assert len({one.text for one in found} - {query}) == len(found) > 0, query
        for field in ("matched", "score"):
            values = [getattr(one, field) for one in found]
            assert values == sorted(values, reverse=True), query
        assert rhymes(query, limit=7) == found[:7]
        for one in found:
            assert re.fullmatch("[a-z' ]+", one.text)
            assert 0 <= one.score <= 1
            assert 1 <= one.matched <= one.syllables
        heard += [end_rhyme(query.split(), one.text.split()) for one in found[:10]]
    assert np.mean(np.array(heard) >= RHYME_THRESHOLD) > 0.9


@pytest.mark.parametrize(
    ("query", "syllables", "wanted"),
    [
        ("paper plate", 1, "gate"),
        ("paper plate", 2, "interstate"),
        ("paper plate", 3, "razor blade"),
        ("elevator", 2, "later"),
        ("money", 1, "free"),
    ],
)
def test_syllables_sets_the_length_of_every_match(query, syllables, wanted):
    found = rhymes(query, syllables=syllables)
    assert {one.matched for one in found} == {syllables}
    assert wanted in [one.text for one in found]


@pytest.mark.parametrize(
    ("query", "about", "wanted"),
    [
        ("nation", "school", "graduation"),
        ("street", "cooking dinners", "meat"),
        ("paper plate", "Sports!", "play the game"),
    ],
)
def test_a_topic_brings_its_rhymes_forward(query, about, wanted):
    assert wanted in texts(query, about=about)[:4]
    assert wanted not in texts(query)[:4]


def test_forms_of_a_word_are_one_rhyme_and_none_for_itself():
    found = texts("plate", limit=ALL)
    assert not {"plate", "plates"} & set(" ".join(found).split())
    assert len({"gate", "gates"} & set(found)) == 1


def test_the_rhyme_falls_on_the_last_words_that_can_be_said():
    assert rhymes("paper plate, 你好!") == rhymes("paper plate")
    assert texts("la " * 100_000 + "\nbig cat", syllables=1) == texts("big cat", syllables=1)


def test_common_words_come_before_rare_ones():
    found = texts("cat", limit=200)
    assert found.index("hat") < found.index("brat")


def test_fragments_and_names_are_no_entries():
    assert not {"of the", "it in", "the boot", "aaron", "rutherford"} & set(load_entries().texts)


def test_only_the_written_phrases_are_long():
    assert sum(text.count(" ") > 4 for text in load_entries().texts) < 30
    assert max(text.count(" ") for text in load_entries().texts) < 6


@pytest.mark.parametrize(
    ("query", "unfit"),
    [
        ("bigger", {"jigga", "digger", "bigga", "figga", "trigga", "trigger", "wigger"}),
        ("teacher", {"beat her", "eat her", "beater", "eater"}),
        ("Aaliyah", {"diarrhea", "gonorrhea", "leukemia", "anemia"}),
        ("answer", {"cancer"}),
        ("direction", {"erection"}),
        ("do or die", {"suicide", "ready to die"}),
        ("quick it", {"lick it"}),
        ("horse", {"corpse"}),
    ],
)
def test_nothing_unfit_is_offered(query, unfit):
    assert not unfit & set(texts(query, limit=ALL))


def test_flags_cover_both_word_lists():
    entries, matcher = load_entries(), builtin_matcher().stricter(SENSITIVE)
    single = [text for text in np.array(entries.texts)[entries.flags == ""] if " " not in text]
    assert [text for text in single[::7] if not matcher.is_clean(text)] == []


def test_explicit_lifts_the_flags_but_not_a_given_matcher():
    assert "cancer" in texts("answer", explicit=True)
    assert "damn" in texts("ham", explicit=True)
    assert "damn" not in texts("ham", limit=ALL)
    for explicit in (False, True):
        found = texts("cat", explicit=explicit, matcher=Matcher(ban=["hat"]))
        assert len(found) == 40
        assert "hat" not in found


def test_the_index_has_todays_pronunciations():
    """If this fails, run scripts/finder/fit_index.py."""
    entries, index = load_entries(), load_index()
    assert index.entry[-1] == len(entries.texts) - 1
    sampled = index.endings[..., index.entry % 40 == 0]
    assert np.array_equal(build_index(entries.texts[::40]).endings, sampled)
