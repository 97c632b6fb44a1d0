"""`barsmith diff` on a real repo with two branches, made by real DVC."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

import barsmith
from barsmith.cli.main import main
from barsmith.reporting.comment import as_markdown, as_text
from barsmith.reporting.diff import Diff, MetricChange, SettingChange, diff
from barsmith.reporting.scores import Score
from barsmith.reporting.significance import Difference

WORKFLOW = Path(__file__).parents[2] / ".github/workflows/metrics.yml"
PIPELINE = """\
stages:
  train:
    cmd: mkdir -p models && cat params.yaml train.txt > models/weights
    deps: [train.txt]
    params: [lr, name]
    outs: [models/weights]
  evaluate:
    cmd: cp -r measured/. metrics
    deps: [models/weights, measured]
    metrics: [{metrics/slurs.json: {cache: false}}, {metrics/human.json: {cache: false}}]
    outs: [{metrics/signatures.json: {cache: false}}, {metrics/cost: {cache: false}}]
"""
ENVIRONMENT = os.environ | {
    "DVC_NO_ANALYTICS": "1",
    "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
    **{f"GIT_{who}_NAME": "Test" for who in ("AUTHOR", "COMMITTER")},
    **{f"GIT_{who}_EMAIL": "test@example.com" for who in ("AUTHOR", "COMMITTER")},
}


def shell(folder, script, **variables):
    subprocess.run(["bash", "-ec", script], cwd=folder, env=ENVIRONMENT | variables, check=True)


def scores(margin, **values):
    ends = {"": 0, "_low": -margin, "_high": margin}
    return {name + end: value + by for name, value in values.items() for end, by in ends.items()}


def commit_run(repo, params, files):
    (repo / "params.yaml").write_text(params)
    (repo / "measured/cost").mkdir(parents=True, exist_ok=True)
    for name, numbers in files.items():
        (repo / f"measured/{name}.json").write_text(json.dumps(numbers))
    shell(repo, "dvc repro -q && git add -A && git commit -qm run")


@pytest.fixture(scope="module")
def origin(tmp_path_factory):
    repo = tmp_path_factory.mktemp("origin")
    shell(repo, "git init -qb main && dvc init -q && git commit -qm start && git tag start")
    (repo / "dvc.yaml").write_text(PIPELINE)
    (repo / "train.txt").write_text("code")
    before = {
        "slurs": scores(1, perplexity=50, end_word_cost=10, smog=6, other_word_cost=7, loops=1),
        "human": scores(0.01, rhyme_density=0.6),
        "signatures": {"corpus": "aaa", "smog": "version:1", "judge": "same"},
        "cost/slurs": {"seconds": 1, "device": "cpu", "precision": "bf16", "threads": 2},
    }
    commit_run(repo, "lr: 2.0e-4\nname: plain\n", before)
    shell(repo, "git switch -qc change")
    after = {
        "slurs": scores(1, perplexity=40, end_word_cost=15, smog=6.5, other_word_cost=7, new=3),
        "human": scores(0.01, rhyme_density=0.7),
        "signatures": {"corpus": "bbb", "smog": "version:2", "judge": "same"},
        "cost/slurs": {"seconds": 9, "device": "H100", "precision": "fp32", "threads": 2},
    }
    commit_run(repo, "lr: 1.0e-5\nname: '<b>a|b</b> @all'\n", after)
    return repo


@pytest.fixture
def clone(origin, tmp_path):
    """A fresh clone of the changed branch: no DVC cache, no remote and no cached output."""
    shell(tmp_path, 'git clone -q "$ORIGIN" clone', ORIGIN=str(origin))
    return tmp_path / "clone"


def test_a_fresh_clone_shows_every_change_and_is_not_stale(clone):
    changes = diff("origin/main", clone / "metrics")
    assert {each.name: each.new for each in changes.settings} == {
        "lr": 1e-5,
        "name": "<b>a|b</b> @all",
    }
    assert {(each.model, each.metric): each.verdict for each in changes.metrics} == {
        ("human", "rhyme_density"): "higher",
        ("slurs", "perplexity"): "better",
        ("slurs", "end_word_cost"): "worse",
        ("slurs", "smog"): "within noise",
        ("slurs", "loops"): None,
        ("slurs", "new"): None,
    }
    assert changes.conditions == [
        SettingChange("corpus", "aaa", "bbb"),
        SettingChange("signature of smog", "version:1", "version:2"),
        SettingChange("hardware", "cpu", "H100"),
        SettingChange("precision", "bf16", "fp32"),
    ]
    assert changes.stale == {}


def test_edited_code_settings_and_metrics_are_stale(clone):
    shell(clone, "echo more >> train.txt; echo {} > metrics/human.json")
    (clone / "params.yaml").write_text((clone / "params.yaml").read_text().replace("e-5", "e-3"))
    assert diff("HEAD", clone).stale == {
        "train": ["train.txt", "lr"],
        "evaluate": ["metrics/human.json"],
    }


def test_a_half_finished_run_is_stale_without_its_outputs(clone):
    shell(clone, "echo more >> train.txt && dvc repro -q train && rm -r models .dvc/cache")
    with (clone / "dvc.yaml").open("a") as pipeline:
        pipeline.write("  later: {cmd: 'true', deps: [models/weights]}\n")
    assert diff("HEAD", clone).stale == {
        "evaluate": ["models/weights"],
        "later": ["never run"],
    }


def test_the_workflow_writes_the_summary_from_a_shallow_merge(origin, tmp_path):
    steps = yaml.safe_load(WORKFLOW.read_text())["jobs"]["diff"]["steps"]
    script = next(step["run"] for step in steps if "barsmith diff" in step.get("run", ""))
    shell(
        tmp_path,
        'git clone -qb main "$ORIGIN" hub && git -C hub merge -q --no-ff -m merge origin/change\n'
        'git clone -q --depth 2 "file://$PWD/hub" job && git -C job switch -q --detach',
        ORIGIN=str(origin),
    )
    summary = tmp_path / "summary.md"
    shell(
        tmp_path / "job",
        script,
        BASE="main",
        PYTHONPATH=str(Path(barsmith.__file__).parents[1]),
        RUNNER_TEMP=str(tmp_path),
        GITHUB_STEP_SUMMARY=str(summary),
    )
    text = summary.read_text()
    assert r"| 50.0 | 40.0 | -10.0 | -11.4 to -8.6 | \<0.001 | unpaired | better |" in text
    assert "not made under the same conditions" in text
    assert r"| name | plain | \<b\>a\|b\</b\> @&#8288;all |" in text
    assert "older than" not in text


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not installed")
def test_the_workflows_pass_actionlint():
    assert subprocess.run(["actionlint", *WORKFLOW.parent.glob("*.yml")]).returncode == 0


def test_a_revision_from_before_the_pipeline_shows_everything_as_added(clone, monkeypatch, capsys):
    monkeypatch.chdir(clone)
    assert main(["diff", "start", "--json"]) == 0
    changes = json.loads(capsys.readouterr().out)
    assert {each["old"] for each in changes["metrics"]} == {None}
    assert changes["conditions"] == []


def test_mistakes_get_one_line(clone, tmp_path, monkeypatch, capsys):
    def refusal(*arguments):
        assert main(["diff", *arguments]) == 2
        [line] = capsys.readouterr().err.splitlines()
        return line

    monkeypatch.chdir(tmp_path)
    assert "in no DVC repo" in refusal("main")
    monkeypatch.chdir(clone)
    assert "no revision or experiment mian" in refusal("mian")
    (clone / "metrics/slurs.json").write_text("<<<<<<< HEAD")
    assert "metrics/slurs.json is damaged" in refusal("origin/main")


def test_the_command_imports_nothing_that_the_workflow_does_not_install():
    script = (
        "import sys, yaml, numpy, scipy.optimize\n"
        "before = set(sys.modules)\n"
        "import barsmith.cli.diff\n"
        "loaded = {name.partition('.')[0] for name in sys.modules.keys() - before}\n"
        "print(*loaded - sys.stdlib_module_names)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "barsmith\n"


def test_no_change_is_one_line():
    assert as_text(Diff("main", [], [], [], {})) == "Compared with main. No metric changed."


def test_a_change_too_small_for_the_usual_digits_still_shows():
    change = MetricChange("gan", "smog", Score(6.01), Score(6.02), "higher")
    assert "| 6.01 | 6.02 |  |  |  |  | higher |" in as_markdown(Diff("main", [], [change], [], {}))


def test_a_change_to_everything_fits_in_one_comment():
    tested = Difference(-0.123456, 1000, "unpaired", (-0.234567, -0.012345), 0.0001)
    metrics = [
        MetricChange("gan", f"softmax_adversarial_{n}_rhyme_density", old, old, mark, tested)
        for n in range(500)
        for old in [Score(0.123456, (0.012345, 0.234567))]
        for mark in ("better", "within noise", "too few verses")
    ]
    settings = [SettingChange(f"key{n}", "x" * 5000, ["y"] * 5000) for n in range(500)]
    text = as_markdown(Diff("main", settings, metrics, [], {"train": ["a.py"] * 500}))
    assert len(text) < 65_536
    assert "400 more rows" in text
    assert "older than the code or settings" in text
