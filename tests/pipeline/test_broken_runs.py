"""Runs that are interrupted, or that lack their corpus."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

EXPERIMENTS_PAGE = Path(__file__).parents[2] / "docs/experiments.md"
OWN_LYRICS = "-S", "corpus.rap=data/raw"


def our_lines(output):
    return [line for line in output.splitlines() if line.startswith("barsmith: ")]


def made_files(repo):
    files = *repo.path.glob("data/**/*"), *repo.path.glob("models/**/*")
    return {file: file.read_bytes() for file in files if file.is_file()}


def add_own_lyrics(repo):
    """The sample again, so that only `prepare` has to run."""
    shutil.copytree(repo.path / "data/sample/rap", repo.path / "data/raw")


@pytest.mark.parametrize("setting", ["corpus.rap", "corpus.news", "lexicon"])
def test_a_mistyped_path_is_named_and_nothing_is_deleted(repo, setting):
    before = made_files(repo)
    (line,) = our_lines(repo.run("dvc", "exp", "run", "-S", f"{setting}=typo", status=255).stderr)
    assert line.startswith(f"barsmith: {setting} is typo, which does not exist")
    del before[repo.path / "data/sources_found"]
    assert made_files(repo) == before


def test_git_restores_a_setting_after_an_interrupted_experiment(repo):
    with (repo.path / "src/barsmith/stages/train_baseline.py").open("a") as code:
        code.write("raise KeyboardInterrupt\n")
    repo.commit("Interrupt a stage")
    for order in "24":  # Git misses the edit only when it falls in one second with the last
        repo.run("git", "update-index", "--refresh")
        override = "-S", f"baseline.order={order}"
        repo.run("dvc", "exp", "run", *override, "--single-item", "train_baseline", status=255)
        assert f"order: {order}" in (repo.path / "params.yaml").read_text()
        repo.run("git", "restore", "params.yaml")
        assert "order: 3" in (repo.path / "params.yaml").read_text()


@pytest.mark.slow
def test_a_clone_without_the_corpus_keeps_what_it_pulled_and_can_decode_again(repo, tmp_path):
    add_own_lyrics(repo)
    repo.run("dvc", "exp", "run", *OWN_LYRICS)
    repo.run("dvc", "remote", "add", "--default", "store", tmp_path / "store")
    repo.run("dvc", "push")
    repo.commit("Train on my own lyrics")
    repo.run("git", "clone", ".", tmp_path / "clone")
    clone = type(repo)(tmp_path / "clone")
    clone.run("dvc", "pull")

    pulled = made_files(clone)
    command = "dvc", "exp", "run", "-S", "search.density=1"
    (line,) = our_lines(clone.run(*command, status=255).stderr)
    assert line.startswith("barsmith: corpus.rap is data/raw, which does not exist")
    assert "--allow-missing" in line
    assert made_files(clone) == pulled

    ran = re.findall(r"Running stage '(.+)'", clone.run(*command, "--allow-missing").stdout)
    assert set(ran) == {
        *("generate_writer", "evaluate@writer", "generate_controls", "evaluate@untrained", "report")
    }


@pytest.mark.slow
def test_the_prepared_corpus_outlasts_its_source(repo):
    add_own_lyrics(repo)
    repo.run("dvc", "exp", "run", *OWN_LYRICS, "prepare")
    shutil.rmtree(repo.path / "data/raw")
    before = made_files(repo)
    assert "data/raw" in repo.run("dvc", "repro", status=255).stderr
    assert made_files(repo) == before


@pytest.mark.slow
def test_a_queued_run_without_its_corpus_shows_as_failed_and_says_why(repo):
    add_own_lyrics(repo)
    repo.run("dvc", "exp", "run", "--queue", "-n", "forgot", *OWN_LYRICS)
    repo.run("dvc", "exp", "run", "--run-all", status=None)

    (recipe,) = re.findall(r"^dvc exp show .*", EXPERIMENTS_PAGE.read_text(), re.M)
    table = repo.run(*shlex.split(recipe), "--md").stdout
    (row,) = (row for row in table.splitlines() if "forgot" in row)
    assert "Failed" in row
    (line,) = our_lines(repo.run("dvc", "queue", "logs", "forgot").stdout)
    assert line.endswith("run it again with `-C data/raw`")
