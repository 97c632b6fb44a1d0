import json

import pytest

from barsmith.cli.main import main


def offered(capsys, *arguments):
    assert main(["rhymes", *arguments, "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_json_has_each_field(capsys):
    found = {one["text"]: one for one in offered(capsys, "paper plate")}
    assert len(found) == 40
    assert 0 < found["razor blade"].pop("score") < 1
    assert found["razor blade"] == {
        "text": "razor blade",
        "syllables": 3,
        "perfect": False,
        "matched": 3,
    }


def test_options_reach_the_finder(capsys):
    found = offered(capsys, "long day", "--syllables", "1", "--about", "Christmas", "--limit", "5")
    assert [one["matched"] for one in found] == [1] * 5
    assert "sleigh" in [one["text"] for one in found]


def test_text_is_grouped_by_syllables_and_fits_the_terminal(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    assert main(["rhymes", "paper", "plate"]) == 0
    rows = capsys.readouterr().out.splitlines()
    assert [row for row in rows if not row.startswith(" ")] == ["3 syllables", "1 syllable"]
    assert max(map(len, rows)) <= 40


def test_no_rhyme_is_said_in_words(capsys):
    assert main(["rhymes", "boy boy boy boy boy", "--syllables", "5"]) == 0
    assert capsys.readouterr().out == "No rhymes found; try fewer syllables.\n"


@pytest.mark.parametrize(
    ("arguments", "fix"),
    [
        ([""], "give an English word"),
        (["..."], "give an English word"),
        (["你好"], "give an English word"),
        (["cat", "--limit", "0"], "at least 1"),
        (["money", "--syllables", "3"], "1 to 2"),
        (["money", "--syllables", "0"], "1 to 2"),
        (["cat", "--about", "qzxv the"], "everyday words"),
    ],
)
def test_mistakes_take_one_line(arguments, fix, capsys):
    assert main(["rhymes", *arguments]) == 2
    (message,) = capsys.readouterr().err.splitlines()
    assert fix in message
