"""Who is best at what, and what the search alone wins, on scores set by hand."""

from pathlib import Path

import pytest

from barsmith.metrics.bootstrap import flatten
from barsmith.metrics.definitions import METRICS
from barsmith.metrics.scorer import estimates
from barsmith.reporting.annotations import search_wins
from barsmith.reporting.latex import as_latex
from barsmith.reporting.results import Results
from barsmith.reporting.tables import TABLES
from barsmith.utils.errors import UserError
from barsmith.utils.files import write_json


def scored(key, **values):
    files = {name.replace("_", "/"): {key: value} for name, value in values.items()}
    return Results(Path(), {"human": {}} | files, {})


@pytest.mark.parametrize(
    ("key", "values", "wins"),
    [
        ("verse_rhyme_density", {"untrained": 1.5, "gan": 1.2, "writer": 1.8}, True),
        ("verse_rhyme_density", {"untrained": 1.5, "gan": 1.6, "slurs": 0.9}, False),
        ("verse_rhyme_density", {"untrained": 1.499, "gan": 1.501}, True),  # equal as shown
        ("verse_rhyme_density", {"untrained": 1.5, "gan": 1, "retrieval": 2, "outside_x": 2}, True),
        ("verse_rhyme_density", {"untrained": 1.5, "writer": 1}, False),  # nobody to beat
        ("verse_rhyme_density", {"gan": 1.2, "slurs": 0.9}, False),
        ("end_word_cost", {"untrained": 20, "gan": 15}, False),
        ("slur_score", {"untrained": 0, "gan": 0.1}, True),
        ("smog", {"untrained": 9, "gan": 5}, False),
    ],
)
def test_the_dagger_follows_the_scores(key, values, wins):
    results = scored(key, **values)
    assert search_wins(results, METRICS[key]) is wins
    table = TABLES["quality"](results)
    assert table.rows[0][0].text.endswith("†") is wins
    assert ("†" in table.note) is wins
    assert {record["search_alone_wins"] for record in table.records} == {wins}


def test_the_best_and_the_next_are_models_and_never_people_or_controls():
    values = {"human": 1, "retrieval": 2, "writer": 9, "outside_x": 7, "slurs": 7.04, "gan": 15}
    [row] = TABLES["best"](scored("end_word_cost", **values)).rows
    assert [cell.text for cell in row] == [
        *("End-word cost\xa0↓", "Raply (Slurs), x", "7.0", "Writer", "9.0", "1.0", "2.0")
    ]
    assert TABLES["best"](scored("end_word_cost", slurs=7, gan=7)).rows == []


def test_unfit_lines_are_marked_as_proving_nothing_where_the_gate_chose_them():
    table = TABLES["quality"](scored("unfit_lines", writer=0, slurs=0.2, untrained=0, outside_x=0))
    shown = dict(zip(table.header, (cell.text for cell in table.rows[0]), strict=True))
    assert [name for name, text in shown.items() if text.endswith("‡")] == [
        *("Writer", "Untrained search (control)")
    ]
    assert "‡ This proves nothing" in table.note
    assert [record["proves_nothing"] for record in table.records] == [True, False, False, True]
    assert not any(cell.is_best for cell in table.rows[0])
    assert as_latex(table).isascii()
    assert "‡" not in TABLES["quality"](scored("unfit_lines", slurs=0.2, gan=0)).note


def test_an_outside_system_of_other_prompts_is_left_out_and_named(tmp_path):
    files = {
        "human": {"smog": 6},
        "signatures": {"prompts": "new", "added_since": "x"},
        "outside/current": {"smog": 7},
        "outside/signatures/current": {"prompts": "new"},
        "outside/earlier": {"smog": 8},
        "outside/signatures/earlier": {"prompts": "old"},
    }
    for name, content in files.items():
        write_json(tmp_path / f"{name}.json", content)
    table = TABLES["summary"](Results.load(tmp_path))
    assert [row[0].text for row in table.rows] == ["Human", "current"]
    assert "earlier is left out" in table.note

    write_json(tmp_path / "outside/verses.json", [["a line"]])
    with pytest.raises(UserError, match=r"verses\.json is no metrics file"):
        Results.load(tmp_path)


@pytest.mark.parametrize(("paired", "ending"), [(True, "beyond noise"), (False, "within noise")])
def test_raply_s_claim_is_tested_by_prompt_where_the_counts_are_kept(tmp_path, paired, ending):
    write_json(tmp_path / "human.json", {})
    for name, less in ("slurs", 0), ("mitislurs", 0.5):
        rows = [[n + 1 - less, 1] for n in range(20)]
        scores = estimates({"slur_score": rows})
        write_json(tmp_path / f"{name}.json", flatten(scores) | {"couplets": len(rows)})
        if paired:
            write_json(tmp_path / f"counts/{name}.json", {"slur_score": rows})
    assert TABLES["raply"](Results.load(tmp_path)).note.endswith(
        f"5% below Slurs', which is {ending}."
    )
