import io
import json
import re
import subprocess
import sys
from statistics import fmean

import pytest

from barsmith.analysis.analyze import analyze
from barsmith.analysis.percentiles import percentile
from barsmith.cli.main import main
from barsmith.metrics.smog import smog
from barsmith.profanity.matcher import builtin_matcher
from barsmith.profanity.score import slur_score
from barsmith.rhyme.density import rhyme_density
from barsmith.utils.errors import UserError

LINES = ["I missed the train", "Walked in the damn rain,", "Nobody home", "Sat by the phone"]
TEXT = "[Verse 1]\n{}\n{}\n\n{}\n{}\n".format(*LINES)


@pytest.fixture
def verse(tmp_path):
    (tmp_path / "verse.txt").write_text(TEXT)
    return tmp_path / "verse.txt"


@pytest.fixture
def printed(capsys):
    def run(*arguments):
        assert main(["analyze", *map(str, arguments)]) == 0
        return capsys.readouterr().out

    return run


def test_json(verse, printed):
    (song,) = json.loads(printed(verse, "--json"))
    assert song["title"] == "verse"
    assert song["lines"] == LINES
    assert song["syllables"] == [4, 5, 4, 4]
    assert song["stress"] == ["0101", "10011", "1201", "1001"]
    assert song["scheme"] == ["A", "A", "B", "B"]
    assert song["rhymes"] == [[[0, 3], [1, 4]], [[2, 1], [3, 3]]]
    assert song["rhyme_density"] == rhyme_density(LINES)
    assert song["slur_score"] == slur_score(LINES, builtin_matcher()) > 0
    assert song["smog"] == smog(LINES)
    assert song["short_sample"]
    assert set(song["percentiles"]) == {"rhyme_density", "slur_score", "smog"}
    (hit,) = song["profanity"]
    assert (hit["line"], hit["text"]) == (1, LINES[1][hit["start"] : hit["end"]]) == (1, "damn")
    assert hit["category"] and 1 <= hit["severity"] <= 3


def test_piped_output_numbers_the_families(verse, printed):
    assert printed(verse).splitlines()[:6] == [
        "verse",
        "A   4  ././   I missed the train[1]",
        "A   5  /..//  Walked in the damn rain[1],",
        "",
        "B   4  /\\./   Nobody home[2]",
        "B   4  /../   Sat by the phone[2]",
    ]


def test_a_rhyme_across_words_is_shown_as_one(verse, printed):
    verse.write_text(
        "I woke up to a cereal bowl\nNow I chase material goals 안녕", encoding="utf-8"
    )
    shown = printed(verse)
    assert re.findall(r"\w+\[\d]", shown) == ["cereal[1]", "bowl[1]", "material[1]", "goals[1]"]
    assert "4 syllables: cereal bowl / material goals" in shown
    assert "no pronunciation for: 안녕" in shown


def test_a_dash_parts_two_words(verse, printed):
    verse.write_text("I see the night—light", encoding="utf-8")
    assert "night[1] — light[1]" in printed(verse)


def test_each_family_has_its_own_colour(verse, printed):
    painted = re.findall(r"\x1b\[([\d;]+)m(\w+)", printed(verse, "--color", "always"))
    colour = {word: code for code, word in painted}
    assert colour["train"] == colour["rain"] != colour["home"] == colour["phone"]


@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
def test_a_terminal_is_coloured_unless_it_declines(verse, printed, monkeypatch, no_color, coloured):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("NO_COLOR", no_color)
    assert ("\x1b" in printed(verse)) == coloured


def test_lyrics_cannot_drive_the_terminal(printed, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"a \x1b[2Jcat\nthe \\1hat")))
    output = printed("-")
    assert "\\x1b[2Jcat" in output
    assert "\x1b" not in output


def test_other_settings_have_no_percentile(verse, printed, tmp_path):
    lexicon = tmp_path / "own.csv"
    lexicon.write_text("text,category_1,severity_rating\ntrain,other / general insult,2\n")
    (song,) = json.loads(printed(verse, "--json", "--lookback", 2, "--lexicon", lexicon))
    assert [hit["text"] for hit in song["profanity"]] == ["train"]
    assert song["rhyme_density"] == rhyme_density(LINES, 2)
    assert set(song["percentiles"]) == {"smog"}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["none.txt"], "none.txt"),
        (["empty.txt"], "no lyrics"),
        (["verse.txt", "--lookback=0"], "1"),
    ],
)
def test_mistakes_take_one_line(verse, capsys, monkeypatch, arguments, cause):
    monkeypatch.chdir(verse.parent)
    verse.with_name("empty.txt").touch()
    assert main(["analyze", *arguments]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line


def test_headers_and_blank_lines_keep_their_place_and_count_for_nothing():
    whole, bare = analyze(TEXT.replace("\n", "\r\n")), analyze(LINES)
    assert whole.scheme == ["", "A", "A", "", "B", "B", ""]
    assert whole.syllables == [0, 4, 5, 0, 4, 4, 0]
    assert whole.profanity[0]["line"] == 2
    for score in ("rhyme_density", "slur_score", "smog", "percentiles"):
        assert getattr(whole, score) == getattr(bare, score)


@pytest.mark.parametrize("lyrics", ["", [], "...", "[Hook]"])
def test_no_words(lyrics):
    found = analyze(lyrics)
    assert (found.rhyme_density, found.slur_score, found.smog) == (0, 0, 0)
    assert (found.rhymes, found.percentiles) == ([], {})


def test_the_limit():
    with pytest.raises(UserError, match="5 MB"):
        analyze("é" * 2_500_001)


def test_percentiles_allow_for_length():
    assert percentile("rhyme_density", 0, 16) == 0
    assert percentile("rhyme_density", 9, 500) == 99
    assert percentile("rhyme_density", 0.9, 2) > 50 > percentile("rhyme_density", 0.9, 16)


@pytest.mark.parametrize("command", [["analyze", "-"], ["rhymes", "-"]])
def test_no_heavy_library_is_imported(command):
    code = (
        f"import sys; from barsmith.cli.main import main; assert main({command}) == 0;"
        "print({'torch', 'nltk', 'scipy', 'wordfreq'} & set(sys.modules))"
    )
    done = subprocess.run([sys.executable, "-c", code], input=b"cat", capture_output=True)
    assert done.stdout.splitlines()[-1] == b"set()"


def test_dopelearning_has_its_published_density(shared_data, printed):
    songs = json.loads(printed(shared_data / "dopelearning", "--json"))
    assert len(songs) == 100
    assert fmean(song["rhyme_density"] for song in songs) == pytest.approx(1.42, abs=0.05)
