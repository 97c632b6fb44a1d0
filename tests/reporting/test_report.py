"""The evaluate and report stages, and the tables, on a small run."""

import json
import re
import shutil
import subprocess
import sys
from contextlib import chdir
from pathlib import Path
from types import SimpleNamespace

import pytest

from barsmith.conf.hardware import Hardware
from barsmith.conf.metrics import EvaluateSettings
from barsmith.lyrics.song import Song, save_songs
from barsmith.profanity.lexicon import BUILTIN
from barsmith.reporting.document import update_tables, with_tables
from barsmith.reporting.results import Results
from barsmith.reporting.tables import TABLES
from barsmith.stages import evaluate, report
from barsmith.utils.errors import UserError
from barsmith.utils.files import write_json, write_text

SETTINGS = SimpleNamespace(
    evaluate=EvaluateSettings(tiny=True),
    hardware=Hardware(),
    seed=0,
    budget="smoke",
    search=SimpleNamespace(verses=2),
)
SCORED = ("human", "slurs", "mitislurs", "baseline", "gan", "writer")
PROMPTS = ["steam on the window", "my <script>boots</script> are soaked", "a gargoyle"]
HUMAN = ["dream of a limo", "the kettle is cold", "paper plate dinner"]


def passages(lines):
    verses = [[p, line, "one more", "shut door"] for p, line in zip(PROMPTS, lines, strict=False)]
    return {"couplets": [verse[:2] for verse in verses], "verses": verses}


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("run")
    steps = {"mse_pretrained": passages(["the the"] * 3), "mse_enhanced": passages(HUMAN[::-1])}
    files = {
        "data/prompts": passages(HUMAN),
        "data/generated/slurs": passages(["shit happens", "oh shit now", "shit again"]),
        "data/generated/mitislurs": passages(["it happens", "oh no", "not again"]),
        "data/generated/baseline": passages(["you know"] * 3),
        "data/generated/writer": passages(HUMAN[:2]),
        "data/generated/gan": steps["mse_enhanced"]
        | {"variants": steps, "numbers": {"discriminator_accuracy": 0.975}},
        "data/generated/perplexity": {
            "slurs": {"perplexity": 50, "perplexity_low": 48, "perplexity_high": 53},
            "mitislurs": {},
        },
        "data/annotated/profanity": {
            "threshold": 0.05,
            "lexicon": {"costs $5 <or> $": {"Mild": 2, "Strong": 1, "Severe": 0}},
            "slurs": {"costs $5 <or> $": 0},
            "mitislurs": {"costs $5 <or> $": 0},
            "scores": {"edges": [0, 0.05, 0.1], "songs": [3, 1]},
        },
        "metrics/corpus": {"slurs_songs": 1200},
        "metrics/cost/bert": {"seconds": 120, "watts": 30, "kwh": 0.001, "steps": 2}
        | {"device": "cpu", "precision": "fp32", "threads": 2},
    }
    for name, content in files.items():
        write_json(folder / f"{name}.json", content)
    for split in ("train", "test"):
        save_songs(folder / f"data/prepared/{split}.jsonl", [Song(None, None, None, [[split]])])
    write_text(folder / "models/lexicon.csv", BUILTIN.read_text())
    curves = "step,train_loss,validation_accuracy\n1,3,\n2,2,0.9\n"
    write_text(folder / "metrics/curves/bert.csv", curves)
    with chdir(folder):
        for name in SCORED:
            evaluate.run(SETTINGS, name)
        report.run(SETTINGS)
    return folder


def rows(run, name):
    table = TABLES[name](Results.load(run / "metrics"))
    return {row[0].text: [each.text for each in row[1:]] for row in table.rows}


def contents(folder):
    return {p.relative_to(folder): p.read_text() for p in folder.rglob("*") if p.is_file()}


@pytest.mark.parametrize("name", SCORED)
def test_each_file_is_flat_numbers_with_intervals(run, name):
    numbers = json.loads((run / f"metrics/{name}.json").read_text())
    assert all(isinstance(number, int | float) for number in numbers.values())
    for key in ("rhyme_density", "slur_score", "smog", "end_word_cost", "coherence"):
        assert numbers[f"{key}_low"] <= numbers[key] <= numbers[f"{key}_high"]


def test_the_writer_is_compared_with_people_on_its_own_prompts(run):
    files = Results.load(run / "metrics").files
    human, writer = files["human"], files["writer"]
    assert writer["rare_words"] == human["writer_prompts_rare_words"] != human["rare_words"]
    assert rows(run, "summary")["Human, its prompts"] == rows(run, "summary")["Writer"]
    met = {measure: row[1] for measure, row in rows(run, "writer").items()}
    assert (met["Other-word cost"], met["Profane lines"], met["Capped RD"]) == ("yes", "yes", "no")


def test_our_figures_stand_beside_the_papers(run):
    raply = rows(run, "raply")
    assert raply["GPT-2 Slurs"][3:6] == ["0.02", "50.0", "41.6"]
    assert raply["Ghostwriter"][:2] == ["", "0.17"]
    assert (
        "100% below Slurs', which is beyond" in TABLES["raply"](Results.load(run / "metrics")).note
    )
    assert [label for label in rows(run, "papers") if "GAN" in label] == [
        "LSTM-GAN, MSE pretrained",
        "LSTM-GAN, MSE enhanced (default)",
        "LSTM-GAN, in its paper",
    ]
    assert rows(run, "cost")["All"] == ["", "2.0", "", "1.00", ""]


def test_no_lyric_reaches_the_files_that_git_keeps(run):
    kept = contents(run / "metrics")
    assert {Path("plots/figure3_scores.svg"), Path("plots/loss_bert.svg")} <= kept.keys()
    assert not re.search("steam|limo|gargoyle|kettle|happens", "".join(kept.values()))


def test_the_page_masks_profanity_escapes_lyrics_and_loads_nothing(run):
    page = (run / report.PAGE).read_text()
    assert "<p>**** happens</p>" in page
    assert "&lt;script&gt;" in page
    assert "<script" not in page
    assert set(re.findall(r'(?:src|href)="(#|\w*:?)', page)) == {"#", "data:"}


def test_a_second_run_gives_the_same_bytes(run, tmp_path):
    with chdir(shutil.copytree(run, tmp_path / "again")):
        for name in SCORED:
            evaluate.run(SETTINGS, name)
        report.run(SETTINGS)
    assert contents(tmp_path / "again") == contents(run)


def test_the_results_print_without_heavy_imports(run):
    command = [sys.executable, "-X", "importtime", "-m", "barsmith.reporting"]
    done = subprocess.run(command, cwd=run, capture_output=True, text=True, check=True)
    assert re.search(r"GPT-2 Slurs .* 50\.0 ±2\.5", done.stdout)
    assert not re.search("torch|numpy|matplotlib", done.stderr)


def test_a_document_s_tables_are_rewritten_in_place(run, tmp_path):
    shutil.copytree(run / "metrics", tmp_path / "cpu")
    regions = [f"<!-- table: {name} cpu -->\nold figures\n<!-- /table -->\n" for name in TABLES]
    document = tmp_path / "results.md"
    document.write_text("Prose.\n".join(regions))
    update_tables(document)
    text = document.read_text()
    assert "| 50.0 (48.0–53.0) | 41.6 |" in text
    assert "old figures" not in text
    assert text.count("Prose.") == len(TABLES) - 1
    assert with_tables(document) == text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("no marker", "broken table marker"),
        ("<!-- table: cost cpu -->\nProse.\n<!-- table: cost cpu -->\n<!-- /table -->", "broken"),
        ("<!-- table: coast cpu -->\n<!-- /table -->", "choose from summary"),
        ("<!-- table: cost gpu -->\n<!-- /table -->", "holds no human.json"),
    ],
)
def test_a_faulty_document_is_left_alone(run, tmp_path, text, cause):
    shutil.copytree(run / "metrics", tmp_path / "cpu")
    document = tmp_path / "results.md"
    document.write_text(text)
    with pytest.raises(UserError, match=cause):
        update_tables(document)
    assert document.read_text() == text
