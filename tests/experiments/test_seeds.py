import csv
import json
from statistics import fmean, stdev

import pytest

import barsmith


def test_the_table_has_the_mean_and_spread_of_what_the_runs_made(lab):
    for seed, gain in enumerate((0, 1, 5), 1):
        lab.experiment(f"mine-{seed}", seed=seed, gain=gain)
    lab.score("outside/theirs")
    lab.score("outside/old", judge="another")
    summary = barsmith.summarize_seeds(["mine"])
    assert [each.model for each in summary.systems] == ["human", "slurs", "outside/theirs"]
    assert summary.left_out == ["old"]

    refs = lab.git("for-each-ref", "--format=%(refname)", "refs/exps").split()
    files = (json.loads(lab.git("show", f"{ref}:metrics/slurs.json")) for ref in refs)
    values = [file["rhyme_density"] for file in files]
    show = "seeds", "mine", "--show", "--format"
    row = f"| Raply (Slurs), mine | **{fmean(values):.2f}** (±{stdev(values):.2f}) |"
    assert row in lab.command(*show, "markdown").out
    _, record, *_ = csv.DictReader(lab.command(*show, "csv").out.splitlines())
    assert [float(record[key]) for key in ("mean", "sd")] == [fmean(values), stdev(values)]


def test_a_failed_run_counts_in_no_mean_until_it_is_run_again(lab):
    lab.experiment("mine-1", seed=1)
    lab.experiment("mine-2", "failed", seed=2, gain=100)
    lab.experiment("mine-3", "stash", seed=3, gain=100)
    out, err = lab.command("seeds", "mine", "--show", status=2)
    assert "1 of 3" in out
    assert "mine-2 (failed)" in " ".join(out.split())
    assert all(text in err for text in ("mine-2 failed", "mine-3 queued", "dvc queue"))
    lab.experiment("mine-2", seed=2)
    summary = barsmith.summarize_seeds(["mine"])
    assert [run.state for run in summary.runs] == ["finished", "finished", "queued"]
    assert summary.systems[1].scores["rhyme_density"].sd < 0.1


def test_a_control_is_named_as_one_and_is_never_best(lab):
    lab.score("retrieval", gain=5)
    lab.git("add", "--all")
    lab.git("commit", "-qm", "Control")
    lab.group("mine")
    table = lab.command("seeds", "mine", "--show", "--format", "markdown").out
    [row] = (line for line in table.splitlines() if line.startswith("| Retrieval (control), mine"))
    assert "**" not in row


def test_a_group_outlives_its_commit_and_a_newer_one_takes_its_name(lab):
    lab.group("mine")
    lab.git("commit", "-qm", "Later", "--allow-empty")
    assert len(barsmith.summarize_seeds(["mine"]).runs) == 3
    lab.experiment("mine-7", seed=7)
    assert [run.seed for run in barsmith.summarize_seeds(["mine"]).runs] == [7]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["taken"], "taken-2 is already finished"),
        (["slurs"], "uses the name slurs"),
        (["retrieval"], "uses the name retrieval"),
        (["a/b"], "will not do as a name"),
        (["a", "b"], "add --show"),
        (["a", "--show"], "no revision or experiment a"),
        (["a", "--show", "-S", "lr=1"], "runs nothing"),
        (["a", "--seeds", "1,1"], "different numbers"),
        (["a", "--seeds", "one"], "--seeds"),
        (["a", "-S", "seed=4"], "--seeds"),
        (["a", "-S", "lr=1,2"], "several values"),
        (["a", "-S", "lr"], "KEY=VALUE"),
        (["a", "--model", "chat"], "no model 'chat'"),
        (["a", "--measure", "rd"], "no measure"),
        (["a", "--jobs", "0"], "1 or more"),
    ],
)
def test_mistakes_get_one_line_before_anything_is_queued(lab, arguments, cause):
    lab.experiment("taken-2", seed=2)
    assert cause in lab.refusal("seeds", *arguments)
    assert lab.git("for-each-ref", "refs/exps/celery") == ""
