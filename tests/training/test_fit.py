import os
import resource
import shutil
import signal
from pathlib import Path

import pytest
import torch
from pytorch_lightning import LightningModule
from torch import nn

from barsmith.conf.hardware import Hardware
from barsmith.stages.records import save_records
from barsmith.training.batches import StepBatches
from barsmith.training.fit import Run, fit
from barsmith.utils.errors import UserError

STEPS = 12
INPUTS = torch.linspace(-1, 1, 40).view(10, 4)
EXAMPLES = INPUTS, INPUTS.sum(1, keepdim=True).sin()


class Killed(Exception):
    pass


def kill():
    raise Killed


class Regression(LightningModule):
    """Has all the state that a resume must restore: dropout, Adam's moments and a schedule."""

    def __init__(self, lr=0.01, start=0, events=None):
        super().__init__()
        self.save_hyperparameters("lr")
        torch.manual_seed(start)
        self.layers = nn.Sequential(nn.Linear(4, 16), nn.Dropout(0.5), nn.Linear(16, 1))
        self.events, self.steps_taken = events or {}, []

    def training_step(self, batch, step):
        if step in self.events:
            self.events[step]()
        self.steps_taken.append(step)
        loss = self.validate(batch)["validation_loss"]
        self.log("train_loss", loss)
        return loss

    def validate(self, batch):
        return {"validation_loss": nn.functional.mse_loss(self.layers(batch[0]), batch[1])}

    def configure_optimizers(self):
        optimizer = torch.optim.Adam(self.parameters(), self.hparams["lr"])
        schedule = torch.optim.lr_scheduler.ExponentialLR(optimizer, 0.9)
        return [optimizer], [{"scheduler": schedule, "interval": "step"}]


def train(examples=EXAMPLES, steps=STEPS, batch_size=4, seed=0, several=False, **options):
    module = Regression(**options)
    run = Run("toy", seed, Hardware(accelerator="cpu", precision="fp32"), several)
    return module, fit(module, examples, EXAMPLES, steps=steps, batch_size=batch_size, run=run)


def train_until(step, **options):
    with pytest.raises(Killed):
        train(events={step: kill}, **options)


def assert_same(one, other):
    torch.testing.assert_close(one[0].state_dict(), other[0].state_dict(), rtol=0, atol=0)
    assert one[1].curves == other[1].curves


def stored():
    return sorted(Path(".checkpoints").rglob("*"))


@pytest.fixture(autouse=True)
def workspace(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("BARSMITH_CHECKPOINT_SECONDS", "0")


@pytest.fixture
def unbroken(monkeypatch):
    """A run that never saves a checkpoint."""
    with monkeypatch.context() as patch:
        patch.delenv("BARSMITH_CHECKPOINT_SECONDS")
        result = train()
    assert not stored()
    return result


@pytest.mark.parametrize("kills", [[1], [5], [STEPS - 1], [3, 4, 8]])
def test_a_resumed_run_ends_as_an_unbroken_one(unbroken, kills, capsys):
    for step in kills:
        train_until(step)
    resumed = train()
    assert resumed[0].steps_taken == list(range(kills[-1], STEPS))
    assert_same(resumed, unbroken)
    assert "Resuming toy" in capsys.readouterr().err


def test_a_resume_between_two_curve_points_keeps_the_losses_in_between():
    unbroken = train(steps=100)
    shutil.rmtree(unbroken[1].checkpoints)
    train_until(31, steps=100)
    assert_same(train(steps=100), unbroken)
    assert [point["step"] for point in unbroken[1].curves] == list(range(2, 101, 2))


@pytest.mark.parametrize(
    "change",
    [
        {"lr": 0.02},
        {"start": 1},
        {"seed": 1},
        {"steps": STEPS + 1},
        {"batch_size": 2},
        {"examples": (INPUTS, -EXAMPLES[1])},
    ],
    ids=lambda change: next(iter(change)),
)
def test_a_changed_run_starts_afresh_and_names_the_old_checkpoint(change, capsys):
    train_until(5)
    old = stored()
    module, fitted = train(**change)
    shutil.rmtree(fitted.checkpoints)
    assert module.steps_taken[0] == 0
    assert stored() == old
    assert f"{old[0]} is an unfinished run" in capsys.readouterr().err


def test_a_finished_run_is_kept_until_its_stage_has_written_it(unbroken, monkeypatch):
    monkeypatch.delenv("BARSMITH_CHECKPOINT_SECONDS")
    _, first = train(several=True)
    for _ in range(2):
        again = train(several=True)
        assert again[0].steps_taken == []
        assert_same(again, unbroken)
        assert again[1].cost == first.cost
    save_records("toy", again[1])
    assert stored()[0].resolve() == again[1].checkpoints
    curves = Path("metrics/curves/toy.csv").read_text().splitlines()
    assert (curves[0], len(curves)) == ("step,train_loss,validation_loss", 1 + STEPS)


def test_a_full_disk_keeps_the_last_whole_checkpoint(unbroken, capsys):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    fill_disk = {5: lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, limits[1]))}
    with pytest.raises(UserError, match=r"cannot write .*disk has room"):
        try:
            train(events=fill_disk)
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert [path.name for path in stored()[1:]] == ["last.ckpt"]
    resumed = train()
    assert resumed[0].steps_taken[0] == 5
    assert_same(resumed, unbroken)


def test_a_terminated_run_does_not_report_success(unbroken):
    with pytest.raises(SystemExit) as ending:
        train(events={5: lambda: os.kill(os.getpid(), signal.SIGTERM)})
    assert ending.value.code == 143
    assert_same(train(), unbroken)


def test_a_checkpoint_runs_no_code():
    class Payload:
        def __reduce__(self):
            return os.mkdir, ("ran",)

    train_until(5)
    torch.save(Payload(), stored()[1])
    with pytest.raises(UserError, match="is damaged"):
        train()
    assert not Path("ran").exists()


@pytest.mark.parametrize("share", [0, 0.01, 0.5, 0.99])
def test_a_checkpoint_that_is_cut_short_is_named(share):
    train_until(5)
    path = stored()[1]
    os.truncate(path, int(share * path.stat().st_size))
    with pytest.raises(UserError, match=r"last\.ckpt is damaged; delete it"):
        train()


def test_training_leaves_the_callers_random_numbers_and_environment():
    module, run = Regression(), Run("toy", 0, Hardware())
    before = torch.get_rng_state().tolist(), dict(os.environ)
    fit(module, EXAMPLES, None, steps=2, batch_size=4, run=run)
    assert (torch.get_rng_state().tolist(), dict(os.environ)) == before


def test_a_temporary_experiment_keeps_its_checkpoint_in_the_workspace(tmp_path, monkeypatch):
    monkeypatch.setenv("DVC_ROOT", str(tmp_path / "workspace"))
    train_until(5)
    assert not stored()
    assert list(tmp_path.glob("workspace/.checkpoints/toy-*/last.ckpt"))


def test_a_batch_that_processes_cannot_share_is_refused():
    run = Run("toy", 0, Hardware(accelerator="cpu", devices=2))
    with pytest.raises(UserError, match="batch size of 3, which 2 processes"):
        fit(Regression(), EXAMPLES, None, steps=1, batch_size=3, run=run)


def test_processes_share_each_batch_and_an_epoch_has_every_example_once():
    def rows(rank, world):
        batches = StepBatches((torch.arange(10),), 5, 4, 0, rank, world)
        return [batch.tolist() for (batch,) in batches]

    whole = rows(0, 1)
    assert [rows(0, 2), rows(1, 2)] == [[batch[rank::2] for batch in whole] for rank in (0, 1)]
    order = [row for batch in whole for row in batch]
    assert sorted(order[:10]) == sorted(order[10:]) == list(range(10))
    assert order[:10] != order[10:]
