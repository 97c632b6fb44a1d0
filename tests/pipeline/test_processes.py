"""Training stages that are killed, or spread over several processes."""

import csv
import os
import signal
import socket
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from omegaconf import OmegaConf

pytestmark = pytest.mark.slow

BUDGET = "src/barsmith/conf/budget/smoke.yaml"


def change(repo, name, *settings):
    path = repo.path / name
    OmegaConf.save(OmegaConf.merge(OmegaConf.load(path), OmegaConf.from_dotlist(settings)), path)


def results(repo):
    paths = *repo.path.glob("models/*/*.safetensors"), *repo.path.glob("metrics/curves/*")
    return {path.relative_to(repo.path): hash(path.read_bytes()) for path in paths}


def curve(repo, name):
    with (repo.path / f"metrics/curves/{name}.csv").open() as file:
        return [float(cell) for row in csv.DictReader(file) for cell in row.values() if cell]


def kill_at_checkpoint(repo, stage, run):
    job = subprocess.Popen(
        ["dvc", "repro", "--single-item", stage],
        cwd=repo.path,
        env=repo.environment | {"BARSMITH_CHECKPOINT_SECONDS": "0"},
        start_new_session=True,
    )
    while not any(repo.path.glob(f".checkpoints/{run}-*/last.ckpt")):
        assert job.poll() is None
        time.sleep(0.01)
    os.killpg(job.pid, signal.SIGKILL)
    job.wait()


@pytest.mark.parametrize(
    ("stage", "setting", "longer", "runs", "model"),
    [
        ("train_gpt2@slurs", "gpt2.dropout=true", "gpt2.max_steps=40", ["slurs"], "slurs"),
        (
            "pretrain",
            "hardware.devices=2",
            "gan.pretrain.max_steps.softmax=60",
            ["discriminator", "generator_mse", "generator_softmax"],
            "pretrained",
        ),
    ],
    ids=["one run in one process", "three runs in two processes"],
)
def test_a_killed_stage_resumes_to_the_unbroken_result(repo, stage, setting, longer, runs, model):
    change(repo, "params.yaml", setting)
    change(repo, BUDGET, longer)
    repo.run("python", "src/run.py", *stage.split("@"))
    unbroken = results(repo)

    kill_at_checkpoint(repo, stage, runs[-1])
    assert not (repo.path / "models" / model).exists()
    resumed = repo.run("dvc", "repro", "--single-item", stage)
    assert all(f"Resuming {run}" in resumed.stderr for run in runs)
    assert results(repo) == unbroken
    assert list(repo.path.glob(".checkpoints/*")) == []


@pytest.mark.parametrize(
    ("stage", "runs", "tolerance"),
    [
        ("train_gpt2@mitislurs", ["mitislurs"], 0.001),
        ("pretrain", ["discriminator", "generator_mse", "generator_softmax"], 0.001),
        # These draw random numbers as they train, and each process draws its own.
        ("train_gan", ["adversarial_mse", "adversarial_softmax"], 0.02),
        ("train_bert", ["bert"], 0.02),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_two_processes_learn_what_one_does(smoke, repo, stage, runs, tolerance):
    change(repo, "params.yaml", "hardware.devices=2")
    assert "Running stage" in repo.run("dvc", "repro", "--single-item", stage).stdout
    for run in runs:
        assert curve(repo, run) == pytest.approx(curve(smoke, run), rel=tolerance)


def test_two_processes_tune_the_writer_as_one_does(repo):
    curves = []
    for devices in 1, 2:
        change(repo, "params.yaml", "writer.tune=true", f"hardware.devices={devices}")
        repo.run("dvc", "repro", "train_writer")
        curves.append(curve(repo, "writer"))
    assert curves[0]
    assert curves[1] == pytest.approx(curves[0], rel=0.001)


def test_two_nodes_learn_what_one_does(smoke, repo):
    change(repo, "params.yaml", "hardware.nodes=2")
    with socket.create_server(("127.0.0.1", 0)) as free:
        meeting = {"MASTER_ADDR": "127.0.0.1", "MASTER_PORT": str(free.getsockname()[1])}

    def node(rank, *command):
        environment = repo.environment | meeting | {"NODE_RANK": str(rank)}
        return repo.run(*command, env=environment, timeout=600)

    with ThreadPoolExecutor() as pool:
        second = pool.submit(node, 1, "python", "src/run.py", "train_gpt2", "slurs")
        first = node(0, "dvc", "repro", "--single-item", "train_gpt2@slurs")
    assert "6/6" in first.stderr
    assert "6/6" not in second.result().stderr
    assert curve(repo, "slurs") == pytest.approx(curve(smoke, "slurs"), rel=0.001)
