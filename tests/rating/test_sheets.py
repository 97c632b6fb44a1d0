import json
import re
import subprocess
from pathlib import Path

import pytest

import barsmith


def test_each_rater_gets_the_same_verses_in_another_order_under_other_ids(lab):
    made = barsmith.make_rating_sheets(["writer", "gan"], verses=3, bars=4)
    assert made.verses == {"writer": 3, "gan": 3, "human": 3}
    sheets = [lab.rows(path) for path in made.sheets]
    orders = [tuple((row["prompt"], row["verse"]) for row in rows) for rows in sheets]
    assert len(set(orders)) == 3
    assert len(set(map(frozenset, orders))) == 1
    assert len({row["id"] for rows in sheets for row in rows}) == 27
    assert {verse for prompt, verse in orders[0] if prompt == "first line: thinkin of rent"} == {
        f"{author} on rent 1\n{author} on rent 2\n{author} on rent 3"
        for author in ("machine", "network", "people")
    }
    assert "bread" not in str(orders)


def test_raters_see_no_system_and_the_key_holds_no_lyric(lab):
    made = barsmith.make_rating_sheets(["writer", "gan"])
    handed_out = "".join(path.name + path.read_text() for path in made.sheets[0].parent.iterdir())
    assert not re.search(r"\b(writer|gan|human|key)\b", handed_out)
    assert not re.search("thinkin|rain|machine", made.key.read_text())
    assert "overall (1 to 10)" in made.instructions.read_text()


def test_a_seed_repeats_the_sheets(lab):
    first, again, other = (
        barsmith.make_rating_sheets(["writer"], seed=seed, into=name).sheets[0].read_bytes()
        for name, seed in (("a", 1), ("b", 1), ("c", 2))
    )
    assert first == again != other


def test_files_of_verses_pair_by_first_line_whatever_its_case_and_marks(lab):
    verses = lab.verses("machine", ["RENT", "snow", "rain"])
    lab.store("written.json", [{"lines": lines, "rhyme_density": 1.0} for lines in verses])
    lab.store("a=b.jsonl", *({"id": 0, "lines": lines} for lines in verses))
    printed = lab.rate("sheet", "written.json", "mine=a=b.jsonl", "a=b.jsonl", "old=gan", "human")
    assert "written 2, mine 2, a=b 2, old 2, human 2" in printed
    items = json.loads(Path("data/ratings/key.json").read_text())["items"]
    assert {item["system"]: item["index"] for item in items if item["prompt"] == 0} == {
        "written": 0,
        "mine": 0,
        "a=b": 0,
        "old": 2,
        "human": 1,
    }


def test_several_verses_for_one_prompt_are_all_rated(lab):
    lab.store("mine.json", {"verses": lab.verses("machine", ["rain"] * 3)})
    assert barsmith.make_rating_sheets(["mine.json"]).verses == {"mine": 3, "human": 3}


def test_a_brief_is_shown_and_every_line_is_marked(lab):
    lab.store("mine.jsonl", {"brief": "Diss my landlord!", "lines": lab.verses("machine")[0]})
    assert "`brief` for each verse" in lab.refusal("sheet", "mine.jsonl")
    lab.store("real.jsonl", {"brief": "Bread", "lines": lab.verses("people")[3]})
    made = barsmith.make_rating_sheets(["mine.jsonl"], human="real.jsonl", bars=2)
    assert {(row["prompt"], row["verse"]) for row in lab.rows(made.sheets[0])} == {
        ("brief: diss my landlord", "thinkin of rain\nmachine on rain 1"),
        ("brief: bread", "thinkin of bread\npeople on bread 1"),
    }


@pytest.mark.parametrize(
    "line", ["=SUM(A1)", "+1+1", "-2+3", "@x", "\t=1", "＝1", "'=1", "\x1b[2J=a"]
)
def test_no_cell_is_a_formula(lab, line):
    lab.store("mine.jsonl", {"lines": [line] * 2}, {"brief": line, "lines": [line] * 2})
    (sheet,) = barsmith.make_rating_sheets(["mine.jsonl"], bars=2, raters=1).sheets
    cells = [cell for row in lab.rows(sheet) for cell in row.values() if cell]
    assert len(cells) == 9
    assert all(re.fullmatch(r"\w[\w :\n]*", cell) for cell in cells)


def test_git_ignores_the_sheets_wherever_they_go(lab):
    subprocess.run(["git", "init", "--quiet"], check=True)
    lab.rate("sheet", "writer", "--into", "study")
    assert subprocess.check_output(["git", "status", "--porcelain", "study"]) == b""


def test_sheets_are_never_overwritten(lab):
    lab.rate("sheet", "writer")
    before = {path: path.read_bytes() for path in Path("data/ratings").rglob("*.*")}
    assert "--into" in lab.refusal("sheet", "gan")
    assert {path: path.read_bytes() for path in Path("data/ratings").rglob("*.*")} == before


@pytest.mark.parametrize(
    ("content", "arguments", "message"),
    [
        ("", ["nothing"], "'nothing' is neither a file"),
        ("", ["human"], "nothing to rate"),
        ("", ["writer", "writer=gan"], "'writer' is taken"),
        ("", ["human=gan"], "--human"),
        ("", ["writer", "--bars", 12], "verse 0 of writer has only 9 of 12 lines"),
        ("", ["writer", "--bars", 1], "--bars goes from 2"),
        ("", ["writer", "--raters", 0], "--raters goes from 1"),
        ("", ["writer", "--verses", 0], "--verses must be"),
        ("", ["x.json"], "x.json has no verses"),
        ('{"lines": ["a"]}\n{"lines', ["x.json"], "x.json, line 2: not valid JSON"),
        ('[{"lines": ["a"]}, {"lines": [1]}]', ["x.json"], "x.json, verse 1: no `lines`"),
        ('{"lines": ["..."]}', ["x.json"], "x.json, verse 0: no words"),
        ('{"lines": ["a", "b"]}', ["x.json", "gan"], "no prompt is shared by x, gan"),
        ('{"lines": ["a", "b"]}', ["gan", "--human", "x.json"], "no human verse has 8 lines"),
    ],
)
def test_a_mistake_gets_one_line_and_makes_nothing(lab, content, arguments, message):
    Path("x.json").write_text(content)
    assert message in lab.refusal("sheet", *arguments)
    assert not Path("data/ratings").exists()
