"""dvc.lock records only what a stage ran with, whatever is edited while DVC runs."""

import json

import pytest
import yaml

BUDGET = "src/barsmith/conf/budget/smoke.yaml"
CODE = "src/barsmith/baselines/training/ngram_counts.py"
TEXT = "data/prepared/train.jsonl"
# Runs a shell command in the middle of a stage, with no race for a test to lose.
MEANWHILE = """
_run = run


def run(*arguments):
    import os, subprocess

    _run(*arguments)
    subprocess.run(os.environ.get("MEANWHILE", ""), shell=True, capture_output=True)
"""


def run_while(repo, command, stage, *later_stages, status=255):
    with (repo.path / f"src/barsmith/stages/{stage.partition('@')[0]}.py").open("a") as code:
        code.write(MEANWHILE)
    repo.commit("Let a command run in mid-stage")
    environment = repo.environment | {"MEANWHILE": command, "BARSMITH_CHECKPOINT_SECONDS": "0"}
    targets = (f"../dvc.yaml:{name}" for name in (stage, *later_stages))
    repro = "dvc", "repro", "--single-item", "--force", *targets
    stderr = repo.run(*repro, cwd=repo.path / "docs", env=environment, status=status).stderr
    assert "Traceback" not in stderr
    return [line for line in stderr.splitlines() if line.startswith("barsmith: ")]


def recorded(repo, stage):
    return yaml.safe_load((repo.path / "dvc.lock").read_text())["stages"][stage]


def replace(file, old, new):
    return f"sed -i.old 's/{old}/{new}/' {file} && rm {file}.old"


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.slow)


@pytest.mark.parametrize(
    ("command", "named"),
    [
        ("dvc exp run -S baseline.order=2", "baseline in params.yaml"),
        (f"cp -p {CODE} old && echo >> {CODE} && cp -p old {CODE}", CODE),
        slow(replace(BUDGET, "max_verses: 100", "max_verses: 50"), f"baseline in {BUDGET}"),
        slow("echo '[' >> params.yaml", "seed in params.yaml"),
        slow(f"echo >> {TEXT}", TEXT),
        slow("touch data/prepared/more && rm data/prepared/more", "data/prepared"),
        slow(f"touch {CODE}.new", f"{CODE}.new"),
        slow(f"rm {CODE}", CODE),
    ],
    ids=[
        "a refused experiment",
        "code edited and put back",
        "a cap",
        "broken settings",
        "data",
        "data added and removed",
        "code added",
        "code removed",
    ],
)
def test_a_stage_whose_input_changes_fails_and_leaves_nothing(repo, command, named):
    before = recorded(repo, "train_baseline")
    (line,) = run_while(repo, command, "train_baseline")
    assert line.startswith(f"barsmith: {named} changed while DVC was running")
    assert recorded(repo, "train_baseline") == before
    assert not (repo.path / "models/baseline").exists()
    repo.run("git", "restore", "params.yaml")
    assert "order: 3" in (repo.path / "params.yaml").read_text()


@pytest.mark.parametrize(
    "command",
    [
        f"{replace('params.yaml', 'top_k: 50', 'top_k: 40')}; echo '# note' >> {BUDGET}",
        slow("dvc exp run --queue -S baseline.order=2"),
        slow("touch src/barsmith/baselines/training/.ngram_counts.py.swp"),
    ],
    ids=["another stage's setting", "queueing an experiment", "an editor's swap file"],
)
def test_a_harmless_change_lets_the_stage_pass(repo, command):
    assert run_while(repo, f"{command} && touch done", "train_baseline", status=0) == []
    assert (repo.path / "done").exists()
    model = json.loads((repo.path / "models/baseline/ngrams.json").read_text())
    assert recorded(repo, "train_baseline")["params"]["params.yaml"]["baseline"]["order"] == 3
    assert model["order"] == 3


@pytest.mark.parametrize(
    ("old", "new", "stage", "named"),
    [
        ("budget: smoke", "budget: cpu", "train_baseline", "budget"),
        slow(r"rap: data\/sample\/rap", r"rap: data\/sample\/songs", "prepare", "corpus.rap"),
    ],
)
def test_a_later_stage_refuses_a_path_that_dvc_did_not_see(repo, old, new, stage, named):
    before = recorded(repo, stage)
    (line,) = run_while(repo, replace("params.yaml", old, new), "fetch", stage)
    assert line.startswith(f"barsmith: {named} in params.yaml changed while DVC was running")
    assert recorded(repo, stage) == before


@pytest.mark.slow
@pytest.mark.parametrize("devices", [1, 2])
def test_refused_training_resumes_once_the_change_is_undone(repo, devices):
    stage = "train_gpt2@slurs"
    repo.edit("params.yaml", "devices: 1", f"devices: {devices}")
    (line,) = run_while(repo, '[ "$LOCAL_RANK" = 1 ] || dvc exp run -S lr=1e-5', stage)
    assert line.startswith("barsmith: lr in params.yaml changed")
    assert recorded(repo, stage)["params"]["params.yaml"]["lr"] == 5e-4

    repo.run("git", "restore", "params.yaml")
    assert "Resuming slurs" in repo.run("dvc", "repro", "--single-item", stage).stderr
    assert recorded(repo, stage)["params"]["params.yaml"]["lr"] == 5e-4
    assert list(repo.path.glob(".checkpoints/*")) == []
