import json
import math

import pytest

SHARED_KEYS = {"rhyme_density", "slur_score", "smog"}
KEYS = {
    "corpus": {"songs", "verses", "lines", "share_kept"},
    "human": SHARED_KEYS,
    "slurs": SHARED_KEYS | {"perplexity"},
    "mitislurs": SHARED_KEYS | {"perplexity"},
    "gan": SHARED_KEYS,
    "baseline": SHARED_KEYS,
    "writer": SHARED_KEYS,
}


@pytest.mark.parametrize("name", KEYS)
def test_a_metrics_file_holds_flat_numbers(smoke, name):
    metrics = json.loads((smoke.path / f"metrics/{name}.json").read_text())
    assert KEYS[name] <= metrics.keys()
    assert all(type(value) in (int, float) and math.isfinite(value) for value in metrics.values())


def test_git_gets_the_metrics_and_nothing_made_from_lyrics(smoke):
    tracked = set(smoke.run("git", "ls-files", "data", "models", "metrics").stdout.splitlines())
    assert {f"metrics/{name}.json" for name in KEYS} <= tracked
    kept = ("metrics/", "data/sample/", "models/README.md")
    assert [name for name in tracked if not name.startswith(kept)] == []


def test_a_finished_run_leaves_no_checkpoint(smoke):
    assert list(smoke.path.glob(".checkpoints/*")) == []


def test_a_second_run_does_nothing(repo):
    assert "Running stage" not in repo.run("dvc", "repro").stdout
    assert repo.run("git", "status", "--short").stdout == ""


def test_a_stage_runs_by_hand_and_repeats_its_result(smoke, repo):
    (repo.path / "data/prompts.json").unlink()
    repo.run("python", "src/run.py", "prompts")
    assert len({(each.path / "data/prompts.json").read_bytes() for each in (smoke, repo)}) == 1
