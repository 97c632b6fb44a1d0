"""Tables as LaTeX and CSV, from stored metrics."""

import csv
import io
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from barsmith.reporting.formats import FORMATS
from barsmith.reporting.latex import as_latex, escape
from barsmith.reporting.rendering import Cell, Table, score_cell
from barsmith.reporting.results import Results
from barsmith.reporting.scores import Score
from barsmith.reporting.spreadsheet import as_csv
from barsmith.reporting.tables import TABLES
from barsmith.utils.files import write_json

STORED = Path(__file__).parents[1] / "fixtures/format_1/metrics"
NAMES = ["=SUM(A1)", r"[a]_b & 50% \input{x} $#^~", "*new, v2", "Human"]
SMALL = Table(
    ["Model", "Rhyming couplets\xa0↑"],
    [
        [Cell("a_b"), score_cell(Score(0.5, (0.25, 0.625)), ".0%")._replace(is_best=True)],
        [Cell("-c"), score_cell(Score(0.125), ".1%")],
    ],
    "A note.",
    {"corpus": "x|y"},
)


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = shutil.copytree(STORED, tmp_path_factory.mktemp("run") / "metrics")
    numbers = json.loads((folder / "slurs.json").read_text())
    for place, name in enumerate(NAMES):
        write_json(folder / f"outside/{name}.json", numbers | {"capped_rhyme_density": 9 - place})
    return Results.load(folder)


def test_latex_has_rules_the_best_in_bold_directions_intervals_and_signatures():
    assert as_latex(SMALL).splitlines()[5:] == [
        r"\begin{tabular}{lc}",
        r"\toprule",
        r"Model & \begin{tabular}[b]{@{}c@{}}Rhyming \\ couplets~$\uparrow$\end{tabular} \\",
        r"\midrule",
        r"a\_b & \textbf{50\%} \\[-2pt]",
        r" & {\scriptsize 25--62\%} \\",
        r"-c & 12.5\% \\",
        r"\bottomrule",
        r"\end{tabular}}",
        r"\caption{A note.}",
        r"\smallskip{\scriptsize\raggedright Signatures: corpus = x\textbar\allowbreak{}y\par}",
        r"\end{table*}",
    ]


@pytest.mark.parametrize(
    ("text", "latex"),
    [
        (r"\input{x}", r"\textbackslash{}input\{x\}"),
        ("R&B 100% $5 #1 a_b", r"R\&B 100\% \$5 \#1 a\_b"),
        ("^^5c~", r"\textasciicircum{}\textasciicircum{}5c\textasciitilde{}"),
        ("[x]*\n\ny---z", "{[}x]{*}  y-{}-{}-z"),
    ],
)
def test_text_stays_text_in_latex(text, latex):
    assert escape(text) == latex


def test_csv_has_unrounded_numbers_in_columns_of_their_own():
    assert as_csv(SMALL).splitlines() == [
        "Model,Rhyming couplets ↑,Rhyming couplets ↑ low,Rhyming couplets ↑ high,"
        "Rhyming couplets ↑ best,Signatures,Note",
        "a_b,0.5,0.25,0.625,True,corpus = x|y,A note.",
        "'-c,0.125,,,False,corpus = x|y,A note.",
    ]


@pytest.mark.parametrize(
    ("text", "read"),
    [
        *((text, f"'{text}") for text in ("=1+1", "+A1", "-1+A1", "@SUM(A1)", " =A1", "\tx")),
        *((text, text) for text in ("-0.25", "+3%", 'a,"b"\rc')),
        ("11,246", "11246"),
    ],
)
def test_text_stays_text_in_csv(text, read):
    written = as_csv(Table(["Model"], [[Cell(text)]]))
    assert list(csv.reader(io.StringIO(written, newline=""))) == [["Model"], [read]]


def test_counts_get_a_cell_each():
    wide = Table(["Model", "Couplets / verses"], [[Cell("a / b"), Cell("1,000 / 8")]])
    assert as_csv(wide) == "Model,Couplets,Verses\na / b,1000,8"
    tall = Table(["Measure", "a", "b"], [[Cell("Couplets / verses"), Cell("2 / 2"), Cell("")]])
    assert as_csv(tall) == "Measure,a,b\nCouplets,2,\nVerses,2,"


def test_the_results_come_as_one_record_a_score(results):
    records = list(csv.DictReader(as_csv(TABLES["summary"](results)).splitlines()))
    [gan] = (r for r in records if (r["model"], r["measure"]) == ("LSTM-GAN", "rhyme_density"))
    stored = [results.files["gan"][f"rhyme_density{side}"] for side in ("", "_low", "_high")]
    assert [float(gan[key]) for key in ("value", "low", "high")] == stored
    assert (gan["better"], gan["best"], gan["couplets"]) == ("higher", "True", "1000")
    assert "lookback:10" in gan["signature"]
    assert "lexicon" not in gan["signature"]
    best = [r for r in records if r["measure"] == "capped_rhyme_density" and r["best"] == "True"]
    assert [record["model"] for record in best] == ["'=SUM(A1)"]


def test_outside_systems_are_rows_of_their_own_whatever_their_names(results):
    labels = [row[0].text for row in TABLES["summary"](results).rows]
    assert labels[0] == "Human"
    assert labels[-len(NAMES) :] == sorted(NAMES)
    assert set(NAMES) <= set(TABLES["quality"](results).header)


@pytest.mark.parametrize("name", TABLES)
def test_every_table_comes_in_every_format(results, name):
    table = TABLES[name](results)
    texts = {kind: render(table) for kind, render in FORMATS.items()}
    assert len(set(texts.values())) == len(FORMATS)
    assert len(set(map(len, csv.reader(texts["csv"].splitlines())))) == 1
    assert texts["latex"].isascii()


def test_metrics_from_before_the_controls_lack_only_those_rows_and_columns(results):
    text = "".join(build(results).markdown() for build in TABLES.values())
    assert not re.search("control|†|Raply's way", text)
    assert "| Verse RD ↑ | LSTM-GAN | **1.17** (1.12–1.22) | N-gram baseline |" in text


def test_the_command_prints_a_format(results):
    command = [sys.executable, "-m", "barsmith.reporting", results.folder, "--format", "latex"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert done.stdout == as_latex(TABLES["summary"](results)) + "\n"


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
@pytest.mark.parametrize("packages", ["booktabs", "booktabs,graphicx"])
def test_latex_compiles(results, tmp_path, packages):
    tables = "\n".join(as_latex(build(results)) for build in TABLES.values())
    opening = rf"\documentclass{{article}}\usepackage{{{packages}}}\begin{{document}}"
    (tmp_path / "paper.tex").write_text(f"{opening}\n{tables}\n\\end{{document}}")
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "paper.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout[-1000:]
    assert ("Overfull \\hbox" in done.stdout) == (packages == "booktabs")
