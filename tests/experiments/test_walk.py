"""Follows docs/experiments.md from a question to a table, through DVC's queue."""

import json
import re
from pathlib import Path
from statistics import fmean, stdev

import pytest

pytestmark = pytest.mark.slow

PAGE = Path(__file__).parents[2] / "docs/experiments.md"


def in_experiment(repo, name, path):
    ref = repo.run("git", "for-each-ref", "--format=%(refname)", f"refs/exps/*/*/{name}").stdout
    return repo.run("git", "show", f"{ref.strip()}:{path}").stdout


def test_the_walk_ends_in_a_table_of_three_seeds_and_an_outside_system(repo):
    walk = PAGE.read_text().split("## From a question to a table")[1].split("\n## ")[0]
    printed = []
    for language, block in re.findall(r"^```(\w+)\n(.*?)^```", walk, re.M | re.S):
        if language == "python":
            (repo.path / "data/shuffler.py").write_text(block)
        else:
            printed.append(repo.run("bash", "-e", "-o", "pipefail", "-c", block).stdout)
    _, seeds, compared, _ = printed

    table = (repo.path / "table.tex").read_text()
    rows = re.findall(r"^(Human|N-gram baseline, \w+|shuffler|Raply.*?) & (\S+)", table, re.M)
    labels = ["Human", "N-gram baseline, bigram", "N-gram baseline, trigram", "shuffler"]
    assert [label for label, _ in rows] == labels  # Raply's inherited scores are no seeds' mean
    files = [in_experiment(repo, f"bigram-{seed}", "metrics/baseline.json") for seed in (1, 2, 3)]
    densities = [json.loads(file)["rhyme_density"] for file in files]
    assert len(set(densities)) == 3
    assert rows[1][1] == f"{fmean(densities):.2f}"
    assert rf"$\pm${stdev(densities):.2f}" in table
    assert f"{fmean(densities):.2f} ±{stdev(densities):.2f}" in seeds
    assert all(text in table for text in (r"\toprule", "Random models", "Signatures"))
    assert re.search(r"Other-word cost.*too few verses", compared)
    assert re.search(r"Copied lines.* 8 +within noise", compared)

    human = (repo.path / "metrics/human.json").read_text()
    assert in_experiment(repo, "bigram-2", "metrics/human.json") == human
    seeds_only = json.loads(repo.run("barsmith", "diff", "bigram-1", "bigram-2", "--json").stdout)
    assert seeds_only["only_seed_differs"]
    assert {each["model"] for each in seeds_only["metrics"]} == {"baseline"}
    assert "counts" not in repo.run("dvc", "metrics", "diff", "bigram-1").stdout
    untracked = repo.run("git", "status", "--short").stdout.splitlines()
    assert [line for line in untracked if "?? metrics/outside/" not in line] == ["?? table.tex"]

    assert "shuffler" in repo.run("dvc", "repro").stdout
    assert "shuffler" in (repo.path / "data/report/index.html").read_text()


def test_a_failed_run_shows_as_failed_and_can_be_run_again(repo):
    command = "barsmith", "seeds", "mine", "--seeds", "4", "--model", "baseline"
    failed = repo.run(*command, "-S", "baseline.order=0", status=2)
    assert failed.stdout == ""
    assert re.search(r"mine-4 failed \(.*baseline.order is 0", failed.stderr.splitlines()[-1])
    assert "mine-4 failed" in repo.run("barsmith", "diff", "mine-4", status=2).stderr

    # Git ignores this corpus, so the run has it only because it is copied in.
    repo.run("cp", "-r", "data/sample/songs", "data/own")
    again = repo.run(*command, "-S", "corpus.songs=data/own", "--json")
    assert [(run["seed"], run["state"]) for run in json.loads(again.stdout)["runs"]] == [
        (4, "finished")
    ]
    assert "already finished" in repo.run(*command, status=2).stderr
