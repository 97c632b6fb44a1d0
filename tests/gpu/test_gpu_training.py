"""Each training stage, on the device and on the CPU, from the same inputs."""

import csv
import json
from pathlib import Path

import pytest
import yaml

from barsmith.conf import paths
from barsmith.registry import MODELS
from barsmith.stages.launch import launch
from barsmith.training.checkpoints import Checkpoints

pytestmark = pytest.mark.gpu

FOLDERS = [*{name: 0 for spec in MODELS.values() for name in spec.folders}, "pretrained", "bert"]
LAST_STEP_BEFORE_THE_KILL = 1


class Killed(Exception):
    pass


class TrainingStage:
    """The stage that writes one folder of models/, as dvc.lock has it."""

    def __init__(self, folder):
        self.folder = paths.MODELS_FOLDER / folder
        for stage in yaml.safe_load(Path("dvc.lock").read_text())["stages"].values():
            outputs = [Path(output["path"]) for output in stage.get("outs", [])]
            if self.folder in outputs:
                self.arguments = stage["cmd"].split()[2:]
                self.runs = [path.stem for path in outputs if path.parent == paths.CURVES]

    def run(self):
        launch(*self.arguments)

    def costs(self):
        return [json.loads((paths.TIMINGS / f"{run}.json").read_text()) for run in self.runs]

    def losses(self):
        tables = [(paths.CURVES / f"{run}.csv").read_text().splitlines() for run in self.runs]
        cells = [cell for table in tables for row in csv.DictReader(table) for cell in row.items()]
        return [float(value) for column, value in cells if value and column.endswith("_loss")]

    def weights(self):
        return {path.name: hash(path.read_bytes()) for path in self.folder.glob("*.safetensors")}


@pytest.fixture(params=FOLDERS)
def stage(request, use_hardware):
    found = TrainingStage(request.param)
    if not found.losses():
        pytest.skip(f"{found.folder} is not made by gradient descent")
    return found


def test_training_learns_what_the_cpu_learns(stage, device, use_hardware):
    use_hardware("cpu", "fp32")
    stage.run()
    on_cpu = stage.losses()
    for precision in ("fp32", "auto"):
        use_hardware(device, precision)
        stage.run()
        assert {cost["device"] == "cpu" for cost in stage.costs()} == {device == "cpu"}
        # Each device has its own dropout masks, and bf16 keeps three digits.
        assert stage.losses() == pytest.approx(on_cpu, rel=0.05)


def test_a_killed_stage_resumes_to_the_unbroken_result(
    stage, device, use_hardware, monkeypatch, capsys
):
    use_hardware(device, "auto")
    stage.run()
    weights, losses = stage.weights(), stage.losses()
    save = Checkpoints.on_train_batch_end

    def save_and_die(*arguments):
        save(*arguments)
        if arguments[-1] == LAST_STEP_BEFORE_THE_KILL:
            raise Killed

    monkeypatch.setenv("BARSMITH_CHECKPOINT_SECONDS", "0")
    for _ in stage.runs:
        with monkeypatch.context() as patch, pytest.raises(Killed):
            patch.setattr(Checkpoints, "on_train_batch_end", save_and_die)
            stage.run()
    stage.run()

    messages = capsys.readouterr().err
    assert all(f"Resuming {run}" in messages for run in stage.runs)
    assert stage.losses() == pytest.approx(losses, rel=0.01)
    if device != "mps":  # which has no deterministic mode
        assert weights
        assert stage.weights() == weights
