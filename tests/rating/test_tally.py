import json
import random
import re
from pathlib import Path

import pytest
from nltk.metrics import AnnotationTask, interval_distance

import barsmith
from barsmith.rating.agreement import krippendorff_alpha

OVERALL = {"people": [8, 8, 6, 6], "machine": [4, 8, 7, 2], "network": [1, 1, 1, 1]}


@pytest.fixture
def sheets(lab):
    """The second rater gives each verse one more point overall, and keeps one more line."""
    made = barsmith.make_rating_sheets(["writer", "gan"], raters=2)
    for more, sheet in enumerate(made.sheets):
        lab.fill(sheet, lambda who, n, more=more: [3, 4.5, n + 1, OVERALL[who][n] + more, n + more])
    return made.sheets


def test_the_metrics_are_those_worked_out_by_hand(sheets):
    tally = barsmith.tally_ratings(sheets)
    writer = tally.systems["writer"]
    expected = {"verses": 4, "sense": 3, "subject": 4.5, "rhyme": 2.5, "overall": 5.75}
    expected |= {"keep": 2 / 7, "share_of_human": 5.75 / 7.5, "sense_low": 3, "sense_high": 3}
    assert {name: writer[name] for name in expected} == pytest.approx(expected, abs=1e-6)
    assert 2.5 <= writer["overall_low"] < 5.75 < writer["overall_high"] <= 8.5
    assert tally.systems["human"]["share_of_human_low"] == 1
    assert [(p.a, p.b, p.wins, p.ties, p.losses, p.difference) for p in tally.pairs] == [
        ("writer", "gan", 4, 0, 0, 4.25),
        ("writer", "human", 1, 1, 2, -1.75),
        ("gan", "human", 0, 0, 4, -6),
    ]
    assert (tally.agreement["sense"], tally.agreement["rhyme"]) == (None, 1)
    assert (tally.raters, tally.rated, tally.unrated) == (2, 24, 0)


def test_the_table_and_the_json_hold_no_lyric(lab, sheets):
    table, data = lab.rate("tally", *sheets), lab.rate("tally", *sheets, "--json")
    assert re.search(r"gan +4 +3\.0 \[3\.0, 3\.0\].* 1\.5 \[1\.5, 1\.5\] +29% .* 0\.20 \[", table)
    assert re.search(r"writer against human +1 +1 +2 +-1\.8 \[", table)
    assert json.loads(data)["systems"]["gan"]["overall"] == 1.5
    assert not re.search("thinkin|machine|rain", table + data)


def test_unrated_and_deleted_rows_are_counted_and_have_no_say(lab, sheets):
    lab.fill(sheets[1], lambda who, n: [5, 5, 5, 10, 7] if who == "network" else None)
    lab.save(sheets[1], [row for row in lab.rows(sheets[1]) if "people" not in row["verse"]])
    tally = barsmith.tally_ratings(sheets)
    assert (tally.rated, tally.unrated) == (16, 8)
    assert tally.pairs[0].wins == 4
    assert "Rows unrated: 8." in lab.rate("tally", *sheets)


def test_anchors_with_other_prompts_give_a_share_but_no_pair(lab):
    lab.store("real.json", {"verses": lab.verses("people", ["snow"])})
    (sheet,) = barsmith.make_rating_sheets(["writer"], human="real.json", raters=1).sheets
    lab.fill(sheet, lambda who, n: [3, 3, 3, 8 if who == "people" else 4, 0])
    tally = barsmith.tally_ratings([sheet])
    assert [tally.systems["writer"][f"share_of_human{end}"] for end in ("", "_low", "_high")] == [
        0.5
    ] * 3
    assert tally.pairs == []
    assert "too few marks" in lab.rate("tally", sheet)


def test_a_sheet_whose_anchors_are_unrated_has_no_share(lab, sheets):
    lab.fill(sheets[0], lambda who, n: None if who == "people" else [3, 3, 3, 3, 3])
    assert re.search(r"^writer .*43%\] +-$", lab.rate("tally", sheets[0]), re.M)


@pytest.mark.parametrize(
    ("change", "options"),
    [
        (lambda row: row, {"delimiter": "\t", "encoding": "utf-16"}),
        (lambda row: row, {"above": "Café study\r\n,,,\r\n\r\n", "encoding": "cp1252"}),
        (lambda row: {k: v.replace(".", ",") for k, v in row.items()}, {"delimiter": ";"}),
        (lambda row: {k: v.replace(".", ",") for k, v in row.items()}, {}),
        (lambda row: {f" {k.upper()}": f"{v.upper()} " for k, v in row.items()}, {}),
        (lambda row: {k: row[k] for k in reversed(row) if k not in ("prompt", "verse")}, {}),
        (lambda row: row | {"subject": "４．５", "sense": "3.0E+00"}, {}),
        (lambda row: row | {"notes": 'a "weak" end, I think'}, {"lineterminator": "\n"}),
    ],
)
def test_a_sheet_reads_the_same_however_it_was_saved(lab, sheets, change, options):
    rows = list(map(change, reversed(lab.rows(sheets[0]))))
    rows.insert(3, dict.fromkeys(rows[0], ""))
    lab.save("returned.csv", rows, **options)
    assert barsmith.tally_ratings([sheets[1], "returned.csv"]) == barsmith.tally_ratings(sheets)


def test_sheets_may_be_joined_in_one_file(sheets):
    Path("all.csv").write_bytes(b"".join(s.read_bytes() + b"All done!\n" for s in sheets))
    assert barsmith.tally_ratings(["all.csv"]) == barsmith.tally_ratings(sheets)


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ({"sense": "6"}, "sense is '6'; give a number from 1 to 5"),
        ({"overall": "0"}, "overall is '0'; give a number from 1 to 10"),
        ({"keep": "8"}, "keep is '8'; give a number from 0 to 7"),
        ({"rhyme": "nan"}, "rhyme is 'nan'"),
        ({"rhyme": "", "keep": ""}, "no mark for rhyme, keep"),
        ({"id": "typo"}, "the id 'typo' is not in"),
        ({"id": ""}, "marks with no id"),
    ],
)
def test_a_bad_row_is_named(lab, sheets, cells, message):
    rows = lab.rows(sheets[0])
    rows[1].update(cells)
    lab.save(sheets[0], rows)
    line = lab.refusal("tally", *sheets)
    assert "rater-1.csv, line 9" in line
    assert message in line


def test_no_row_counts_twice(lab, sheets):
    assert "is also at" in lab.refusal("tally", sheets[0], sheets[0])
    lab.save(sheets[0], lab.rows(sheets[0])[:1] * 2)
    assert re.search(r"line 9: the id \w+ is also at .*line 2", lab.refusal("tally", sheets[0]))


def test_the_key_of_other_sheets_is_refused_even_with_the_same_seed(lab, sheets):
    other = barsmith.make_rating_sheets(["gan", "writer"], raters=2, into="other")
    assert re.search(
        "rater-1.csv, line 2: .*--key", lab.refusal("tally", *sheets, "--key", other.key)
    )
    assert "is no key" in lab.refusal("tally", *sheets, "--key", sheets[0])
    assert "no marks in" in lab.refusal("tally", *other.sheets)


# Krippendorff's own example, with four observers and missing values.
PUBLISHED = "111 2232 3333 3333 2222 1234 4444 1121 2222 555 11 3"


@pytest.mark.parametrize(
    ("units", "alpha"),
    [
        (PUBLISHED, 0.849),
        ("11 22", 1),
        ("12 12", -0.5),
        ("12 34", 0.7),
        ("1 2", None),
        ("33 33", None),
    ],
)
def test_alpha(units, alpha):
    marks = [list(map(float, unit)) for unit in units.split()]
    assert krippendorff_alpha(marks) == pytest.approx(alpha, abs=5e-4)


@pytest.mark.parametrize("seed", range(5))
def test_alpha_agrees_with_nltk(seed):
    draws = random.Random(seed)
    units = [draws.choices(range(1, 11), k=draws.randint(1, 4)) for _ in range(20)]
    triples = [(r, n, mark) for n, unit in enumerate(units) for r, mark in enumerate(unit)]
    expected = AnnotationTask(triples, interval_distance).alpha()
    assert krippendorff_alpha(units) == pytest.approx(expected)
