"""The evaluate and report stages, and the tables, on a small run."""

import json
import math
import os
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
from barsmith.conf.paths import REPORT
from barsmith.lyrics.song import Song, save_songs
from barsmith.metrics.definitions import METRICS
from barsmith.metrics.inputs import Continuations
from barsmith.metrics.metric import Direction, Metric
from barsmith.profanity.lexicon import BUILTIN
from barsmith.registry import MODELS
from barsmith.reporting.comment import as_text
from barsmith.reporting.diff import diff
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
SCORED = ("human", "slurs", "mitislurs", "baseline", "gan", "writer", "retrieval", "untrained")
PROMPTS = ["steam on the window", "my <script>boots</script> are soaked", "a gargoyle"]
HUMAN = ["dream of a limo", "the kettle is cold", "paper plate dinner"]
LOSSES = [(math.log(perplexity), 1, 4) for perplexity in (40, 62.5)]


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
        "data/generated/retrieval": passages(["a retrieved line"] * 3),
        "data/generated/untrained": passages(["zyzzyva quokka", "gnu quux"]),
        "data/generated/gan": steps["mse_enhanced"]
        | {"variants": steps, "discriminator_margins": [[1, 1], [1, -1]]},
        "data/generated/perplexity": {
            name: dict.fromkeys(("own", "common", "untuned_own", "untuned_common"), LOSSES)
            for name in ("slurs", "mitislurs")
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
        "metrics/cost/writer": {"seconds": 0, "watts": 30, "kwh": 0, "steps": 0}
        | {"device": "cpu", "precision": "fp32", "threads": 2},
    }
    for name, content in files.items():
        write_json(folder / f"{name}.json", content)
    for split in ("train", "test"):
        save_songs(folder / f"data/prepared/{split}.jsonl", [Song(None, None, None, [[split]])])
    write_text(folder / "models/lexicon.csv", BUILTIN.read_text())
    curves = "step,train_loss,validation_accuracy\n1,3,\n2,2,0.9\n"
    write_text(folder / "metrics/curves/bert.csv", curves)
    write_text(folder / "metrics/curves/writer.csv", "step,train_loss\n")
    write_text(folder / "metrics/curves/slurs.csv", "\n")
    with chdir(folder):
        for name in SCORED:
            evaluate.run(SETTINGS, name)
        report.run(SETTINGS)
    return folder


@pytest.fixture
def copied(run, tmp_path):
    with chdir(shutil.copytree(run, tmp_path / "copied")):
        yield Path.cwd()


@pytest.fixture
def trained(copied):
    """The same run, as if its models were not random."""
    signatures = copied / "metrics/signatures.json"
    signatures.write_text(signatures.read_text().replace("random", "trained"))
    return copied


def table(run, name):
    return TABLES[name](Results.load(run / "metrics"))


def rows(run, name):
    return {
        row[0].text.replace("\xa0", " "): [each.text + "*" * each.is_best for each in row[1:]]
        for row in table(run, name).rows
    }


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
    summary = rows(run, "summary")
    assert summary["Human, writer's prompts"] == summary["Writer"]
    assert (summary["Human"][-1], summary["Writer"][-1]) == ("3 / 3", "2 / 2")
    assert table(run, "writer").header[:3] == ["Measure", "Writer", "Human, writer's prompts"]
    cells = rows(run, "writer").values()
    assert all(ours.replace("‡", "") == theirs != "" for ours, theirs, *_ in cells)
    assert table(run, "sample_writer") == table(run, "writer")


@pytest.mark.parametrize("cap", [None, 3, 50])
def test_people_have_one_row_when_the_writer_takes_every_prompt(copied, cap):
    evaluate.run(
        SimpleNamespace(**vars(SETTINGS) | {"search": SimpleNamespace(verses=cap)}), "human"
    )
    assert [label for label in rows(copied, "summary") if "Human" in label] == ["Human"]
    assert table(copied, "writer").header[:3] == ["Measure", "Writer", "Human"]


def test_a_model_is_scored_alike_without_the_others_files(run, copied):
    for path in [*copied.glob("data/generated/*"), *copied.glob("metrics/*.json")]:
        if path != copied / "data/generated/baseline.json":
            path.unlink()
    evaluate.run(SETTINGS, "baseline")
    [written] = copied.glob("metrics/*.json")
    assert written.read_text() == (run / "metrics/baseline.json").read_text()
    with pytest.raises(UserError, match=r"no data/generated/gan\.json.*dvc repro"):
        evaluate.run(SETTINGS, "gan")


def test_the_discriminator_s_margins_become_its_accuracy(run):
    gan = Results.load(run / "metrics").files["gan"]
    assert gan["discriminator_accuracy"] == 0.75


def test_a_model_without_metrics_is_left_out(trained):
    for folder in ("metrics", "data/generated"):
        (trained / folder / "baseline.json").unlink()
    report.run(SETTINGS)
    page = (trained / REPORT).read_text()
    assert MODELS["gan"].label in page
    assert MODELS["baseline"].label not in page


def test_a_training_run_of_no_steps_has_a_row_and_no_plot(run):
    assert rows(run, "cost")["Writer"][:2] == ["0", "0.0"]
    assert [path.name for path in run.glob("metrics/plots/loss_*")] == ["loss_bert.svg"]


@pytest.mark.parametrize("name", ["summary", "best", "raply", "papers", "quality", "writer"])
def test_random_models_are_called_so_and_get_no_verdict(run, name):
    text = table(run, name).text()
    assert "Random models" in text
    assert not re.search(r"noise|best|\*|†", text)


def test_the_page_has_headlines_and_verdicts_only_for_trained_models(run, trained):
    report.run(SETTINGS)
    random, real = ((folder / REPORT).read_text() for folder in (run, trained))
    for verdict in (
        "<dt>",
        "<mark>",
        "†",
        "Who is best",
        "100% below Slurs&#39;, on too few verses to say",
    ):
        assert verdict in real
        assert verdict not in random
    assert "Random models" in random
    assert "Random models" not in real
    assert re.search(r"<dt>Writer <small>is best at</small></dt>[^/]*<dd>", real)
    assert "3 / 3" not in real


def test_the_best_models_are_marked_and_people_never(trained):
    def best(measure):
        cells = zip(table(trained, "quality").header[1:], quality[measure], strict=True)
        return {label for label, text in cells if text.endswith("*")}

    quality = rows(trained, "quality")
    labels = {name: spec.label for name, spec in MODELS.items() if name in SCORED}
    assert best("Slur score ↓†") == set(labels.values()) - {labels["slurs"]}
    assert best("Rare words ↑†") == {"Writer"}
    # All equal, with no direction, on unequal terms, and alone.
    unranked = ("Copied lines ↓†", "Words a line", "Distinct verses ↑", "Discriminator accuracy ↑")
    assert not any(map(best, unranked))
    assert "| **0.000** |" in table(trained, "summary").markdown()


def test_every_table_of_scores_has_both_controls(run):
    for name in ("summary", "best", "raply", "papers", "quality", "writer"):
        labels = {*table(run, name).header, *rows(run, name)}
        assert {"Retrieval (control)", "Untrained search (control)"} <= labels


def test_an_outside_system_is_in_the_report_with_or_without_its_verses(copied):
    write_text(copied / "metrics/outside/a<b>.json", (copied / "metrics/slurs.json").read_text())
    report.run(SETTINGS)
    assert '<th scope="row">a&lt;b&gt;</th>' in (copied / REPORT).read_text()
    assert r"a\textless{}b\textgreater{} & " in (copied / "data/report/results.tex").read_text()
    assert "\na<b>,smog," in (copied / "data/report/results.csv").read_text()
    write_json(copied / "data/outside/a<b>.json", passages(["from elsewhere"] * 3))
    report.run(SETTINGS)
    assert "<p>from elsewhere</p>" in (copied / REPORT).read_text()


def test_a_new_measure_shows_in_the_file_the_report_and_the_diff(trained, monkeypatch):
    metric = Metric(
        name="questions",
        label="Questions",
        definition="Share of generated lines that ask something.",
        direction=Direction.LOWER,
        number_format=".0%",
        reads=Continuations,
        counts=lambda texts: [("".join(lines).count("?"), len(lines)) for lines in texts.generated],
    )
    monkeypatch.setitem(METRICS, metric.name, metric)
    evaluate.run(SETTINGS, "baseline")
    write_text(trained / "dvc.yaml", "metrics: [metrics/baseline.json]")
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    for command in (
        [*git, "init", "-q"],
        [sys.executable, "-m", "dvc", "init", "-q"],
        [*git, "add", "metrics", "dvc.yaml"],
        [*git, "commit", "-qm", "Score"],
    ):
        subprocess.run(command, env=os.environ | {"DVC_NO_ANALYTICS": "1"}, check=True)
    write_json(trained / "data/generated/baseline.json", passages(["you know?"] * 3))
    evaluate.run(SETTINGS, "baseline")

    assert Results.load(trained / "metrics").files["baseline"]["questions_low"] == 0.333333
    assert "33%" in rows(trained, "quality")["Questions ↓"]
    report.run(SETTINGS)
    assert re.search(rf"<td>lower</td>\s*<td>{metric.definition}", (trained / REPORT).read_text())
    assert re.search(
        r"questions +0% +33% +\+33% +3 +too few verses", as_text(diff("HEAD", trained))
    )


def test_our_figures_stand_beside_the_papers(run):
    raply = rows(run, "raply")
    assert raply[MODELS["slurs"].label][4:7] == ["0.02", "50.0", "41.6"]
    assert raply["Ghostwriter"][:3] == ["", "", "0.17"]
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
    page = (run / REPORT).read_text()
    assert "<p>**** happens</p>" in page
    assert "&lt;script&gt;" in page
    assert "<script" not in page
    assert set(re.findall(r'(?:src|href)="(#|\w*:?)', page)) == {"#", "data:"}


def test_a_second_run_in_another_order_gives_the_same_bytes(run, copied):
    for name in reversed(SCORED):
        evaluate.run(SETTINGS, name)
    report.run(SETTINGS)
    assert contents(copied) == contents(run)


def test_the_results_print_without_heavy_imports(run):
    command = [sys.executable, "-X", "importtime", "-m", "barsmith.reporting"]
    done = subprocess.run(command, cwd=run, capture_output=True, text=True, check=True)
    assert re.search(r"Slurs.* 50\.0 ±11\.2", done.stdout)
    assert not re.search("torch|transformers|matplotlib", done.stderr)


def test_a_document_s_tables_are_rewritten_in_place(run, tmp_path):
    shutil.copytree(run / "metrics", tmp_path / "cpu")
    regions = [f"<!-- table: {name} cpu -->\nold figures\n<!-- /table -->\n" for name in TABLES]
    document = tmp_path / "results.md"
    document.write_text("Prose.\n".join(regions))
    update_tables(document)
    text = document.read_text()
    assert "| 50.0 (40.0–62.5) | 41.6 |" in text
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
