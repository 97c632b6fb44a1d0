import json
import subprocess

import numpy as np
import pytest
import yaml

from barsmith.cli.main import main
from barsmith.metrics.evaluation import MetricsFile

SIGNATURES = {"corpus": "c", "prompts": "p", "judge": "real"}


class Lab:
    """A Git repo with runs as the pipeline records them, of made-up scores."""

    def __init__(self, path, capsys):
        self.path, self.capsys = path, capsys
        (path / ".dvc").mkdir()
        self.git("init", "-q", "--initial-branch=main")
        stages = {model: {"cmd": "true"} for model in ("slurs", "gan")}
        (path / "dvc.yaml").write_text(yaml.safe_dump({"stages": stages}))
        (path / "src.txt").write_text("code")
        self.lock = {}
        self.score("human", gain=1)
        self.run(["slurs", "gan"])
        self.git("add", "--all")
        self.git("commit", "-qm", "Run")

    def git(self, *arguments):
        author = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
        command = ["git", *author, *arguments]
        return subprocess.check_output(command, cwd=self.path, text=True).strip()

    def score(self, system, gain=0.0, seed=0, prompts=40, **signatures):
        """Prompts differ far more than systems do, so only a paired test sees a gain."""
        difficulty = np.random.default_rng(0).uniform(0, 20, 40)[:prompts]
        noise = np.random.default_rng([seed, len(system)]).normal(0, 0.1, (2, prompts))
        scores = MetricsFile({"couplets": prompts, "verses": prompts})
        scores.add(
            {
                "rhyme_density": [(n, 1) for n in difficulty + noise[0] + gain],
                "end_word_cost": [(n, 1) for n in difficulty + noise[1]],
                "perplexity": [(n, 10, 40) for n in 30 + noise[1]],
            }
        )
        scores.save(self.path / f"metrics/{system}.json")
        own = system.replace("/", "/signatures/") if "/" in system else "signatures"
        file = self.path / f"metrics/{own}.json"
        file.parent.mkdir(exist_ok=True)
        file.write_text(json.dumps(SIGNATURES | signatures))

    def run(self, models, seed=0, lr="5e-04", code="first", **scores):
        (self.path / "params.yaml").write_text(f"budget: quick\nseed: {seed}\nlr: {lr}\n")
        for model in models:
            self.score(model, seed=seed, **scores)
            self.lock[model] = {
                "cmd": "true",
                "params": {"params.yaml": {"seed": seed, "lr": float(lr)}},
                "deps": [{"path": "src.txt", "md5": code}],
                "outs": [{"path": f"metrics/{model}.json"}],
            }
        (self.path / "dvc.lock").write_text(yaml.safe_dump({"schema": "2.0", "stages": self.lock}))

    def experiment(self, name, state="finished", **run):
        """Stored as DVC stores one. tests/experiments/test_walk.py has DVC do it."""
        head, lock = self.git("rev-parse", "HEAD"), dict(self.lock)
        self.run(["slurs"], **run)
        commit = self.git("stash", "create")
        self.git("restore", ".")
        self.lock = lock
        if state == "finished":
            self.git("update-ref", f"refs/exps/{head[:2]}/{head[2:]}/{name}", commit)
        else:
            entry = "--create-reflog", "-m", f"commit: dvc-exp:{head}:{head}:{name}"
            self.git("update-ref", *entry, f"refs/exps/celery/{state}", commit)

    def group(self, name, **run):
        for seed in (1, 2, 3):
            self.experiment(f"{name}-{seed}", seed=seed, **run)

    def command(self, *arguments, status=0):
        assert main(arguments) == status
        return self.capsys.readouterr()

    def refusal(self, *arguments):
        [line] = self.command(*arguments, status=2).err.splitlines()
        return line


@pytest.fixture
def lab(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    return Lab(tmp_path, capsys)
