"""The commands of docs/experiments.md, under real DVC."""

import hashlib
import json
import subprocess
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

pytestmark = pytest.mark.slow

PRIVATE_WORD = "Private"[::-1].lower()  # not spelt out, since Git holds this file too


def experiments(repo):
    """What `dvc exp show` knows of each experiment on this commit, by name."""
    _, commit = json.loads(repo.run("dvc", "exp", "show", "--json").stdout)
    return {each["name"]: each["revs"][0]["data"] for each in commit["experiments"]}


def add_private_lyrics(repo):
    """Songs that Git has never seen: a part of the sample, with one more word in every line."""
    folder = repo.path / "data/raw"
    folder.mkdir(exist_ok=True)
    for number, song in enumerate(sorted(repo.path.glob("data/sample/rap/*.txt"))[:40]):
        lines = [
            line if line.startswith("[") else line.replace(" ", f" {PRIVATE_WORD} ", 1)
            for line in song.read_text().splitlines()
        ]
        (folder / f"{PRIVATE_WORD}-{number}.txt").write_text("\n".join(lines))


def test_a_temporary_experiment_runs_its_own_code_and_leaves_the_workspace_alone(repo):
    repo.edit("src/barsmith/stages/records.py", "fitted.cost", 'fitted.cost | {"edited": 1}')
    repo.commit("Edit the code")
    repo.run("dvc", "exp", "run", "--temp", "-n", "slow", "-S", "lr=1e-5", "train_gpt2@slurs")
    assert repo.run("git", "status", "--short").stdout == ""
    repo.run("dvc", "exp", "apply", "slow")
    assert "edited" in json.loads((repo.path / "data/timings/slurs.json").read_text())
    assert "metrics/curves/slurs.csv" in repo.run("git", "status", "--short").stdout


def test_a_queued_sweep_can_be_shown_and_plotted(repo):
    repo.run("dvc", "exp", "run", "--queue", "-n", "rate", "-S", "lr=1e-5,1e-4")
    repo.run("dvc", "exp", "run", "--run-all", "--jobs", "2")
    assert repo.run("git", "status", "--short").stdout == ""

    runs = experiments(repo)
    perplexity = {
        run["params"]["params.yaml"]["data"]["lr"]: (
            run["metrics"]["metrics/slurs.json"]["data"]["perplexity"]
        )
        for run in runs.values()
    }
    assert perplexity[1e-4] < perplexity[1e-5]

    repo.run("dvc", "plots", "diff", *runs)
    page = (repo.path / "dvc_plots/index.html").read_text()
    assert all(text in page for text in (*runs, "Fine-tuning", "minimax_loss"))
    assert repo.run("git", "status", "--short").stdout == ""


def test_your_own_lyrics_reach_a_remote_but_never_git(repo, tmp_path):
    add_private_lyrics(repo)
    own = "dvc", "exp", "run", "-S", "corpus.rap=data/raw"
    repo.run(*own, "--queue", "-C", "data/raw", "-n", "mine")
    repo.run("dvc", "exp", "run", "--run-all")
    assert experiments(repo)["mine"]["metrics"]["metrics/corpus.json"]["data"]["songs"] == 40
    repo.run("git", "switch", "--create", "mine")
    repo.run("dvc", "exp", "apply", "mine")
    repo.run(*own)
    repo.run("dvc", "remote", "add", "--local", "--default", "store", tmp_path / "store")
    repo.run("dvc", "push")
    repo.commit("Train on my own lyrics")
    assert "corpus.rap" in repo.run("barsmith", "diff", "main").stdout

    objects = ["git", "cat-file", "--batch-all-objects", "--batch"]
    everything = subprocess.check_output(objects, cwd=repo.path).lower()
    assert b"rap: data/raw" in everything
    assert PRIVATE_WORD.encode() not in everything

    repo.run("git", "clone", ".", tmp_path / "clone")
    clone = type(repo)(tmp_path / "clone")
    clone.run("dvc", "remote", "add", "--local", "--default", "store", tmp_path / "store")
    clone.run("dvc", "pull")
    assert PRIVATE_WORD in (clone.path / "data/prepared/train.jsonl").read_text()
    write = "barsmith", "write", "Steam on the window", "--model", "baseline", "--seed", "1"
    assert clone.run(*write, cwd=clone.path / "docs").stdout == repo.run(*write).stdout


def test_the_surge_list_is_one_setting_away(repo, tmp_path):
    served = b"text,category_1,severity_rating\nlaundromat,other / general insult,1\n"
    (tmp_path / "list.csv").write_bytes(served)
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    repo.environment |= {"XDG_CACHE_HOME": str(tmp_path / "cache"), "no_proxy": "127.0.0.1"}
    with HTTPServer(("127.0.0.1", 0), handler) as server:
        with (repo.path / "src/barsmith/profanity/surge.py").open("a") as code:
            code.write(f'URL = "http://127.0.0.1:{server.server_port}/list.csv"\n')
            code.write(f'SHA256 = "{hashlib.sha256(served).hexdigest()}"\n')
        threading.Thread(target=server.serve_forever, daemon=True).start()
        repo.run("dvc", "exp", "run", "-S", "lexicon=surge", "annotate")
        server.shutdown()
    _, row = (repo.path / "models/lexicon.csv").read_text().splitlines()
    assert row.startswith("laundromat,")
    repo.run("dvc", "status", "--quiet", "annotate")
