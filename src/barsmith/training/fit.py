"""The one way to train a module."""

import signal
import warnings
from dataclasses import dataclass
from pathlib import Path

import torch
from pytorch_lightning import LightningDataModule, LightningModule
from pytorch_lightning.utilities.exceptions import SIGTERMException

from barsmith.conf.hardware import Hardware
from barsmith.training.batches import Examples, StepBatches
from barsmith.training.checkpoints import Checkpoints, checkpoint_path
from barsmith.training.history import History
from barsmith.training.trainer import build_trainer, for_training, reproducibly
from barsmith.utils.errors import UserError


@dataclass(frozen=True)
class Run:
    name: str
    seed: int
    hardware: Hardware
    one_of_several: bool = False
    """Checkpoint the finished run too, since a kill may come while its stage trains the next."""


@dataclass(frozen=True)
class Fitted:
    curves: list[dict[str, float]]
    cost: dict[str, float | str]
    is_main: bool
    """With several processes, only the main one may write outputs."""
    checkpoints: Path
    """The folder to remove once the outputs are written. A short run never makes it."""


class _Data(LightningDataModule):
    def __init__(self, examples: Examples, steps: int, batch_size: int, seed: int) -> None:
        super().__init__()
        self.plan = examples, steps, batch_size, seed

    def train_dataloader(self) -> StepBatches:
        assert self.trainer
        return StepBatches(*self.plan, self.trainer.global_rank, self.trainer.world_size)


def fit(
    module: LightningModule,
    train: Examples,
    validation: Examples | None,
    *,
    steps: int,
    batch_size: int,
    run: Run,
) -> Fitted:
    """Train `module` in place on `steps` batches, resuming a killed run of the same job.

    What `training_step` passes to `self.log` becomes the curves, together with the dictionary
    that `module.validate(batch)` returns for `validation`. The module must keep its settings in
    `hparams`, as plain values. `batch_size` is the total over all processes.
    """
    hardware = for_training(run.hardware)
    if batch_size % hardware.processes:
        raise UserError(
            f"{run.name} has a batch size of {batch_size}, which {hardware.processes} processes "
            "cannot share evenly; make it a multiple of hardware.devices × hardware.nodes"
        )
    held_out = validation or ()
    job = steps, batch_size, run.seed, hardware.processes, hardware.accelerator, hardware.precision
    checkpoint = checkpoint_path(run.name, module, (*train, *held_out), job)
    batches = zip(*(tensor.split(batch_size) for tensor in held_out if len(tensor)), strict=True)
    history = History(run.name, steps, list(batches))
    trainer = build_trainer(hardware, [history, Checkpoints(checkpoint, run.seed)])
    try:
        with reproducibly(trainer), warnings.catch_warnings():
            warnings.simplefilter("ignore", FutureWarning)  # between Lightning and torch
            trainer.fit(
                module.train(),
                datamodule=_Data(train, steps, batch_size, run.seed),
                ckpt_path=checkpoint if checkpoint.exists() else None,
                weights_only=True,  # a checkpoint runs no code on loading
            )
    except SIGTERMException:
        raise SystemExit(128 + signal.SIGTERM) from None  # Lightning's own status is 0, success
    if run.one_of_several:
        trainer.save_checkpoint(checkpoint, weights_only=False)
    module.eval()
    cost = training_cost(hardware, history.steps, history.seconds, history.cpu_seconds)
    return Fitted(history.curves, cost, trainer.is_global_zero, checkpoint.parent)


def training_cost(
    hardware: Hardware, steps: int = 0, seconds: float = 0, cpu_seconds: float = 0
) -> dict[str, float | str]:
    """What was measured, and on what. Energy follows from this and the assumed watts."""
    hardware = for_training(hardware)
    kind = hardware.accelerator
    return {
        "seconds": round(seconds, 1),
        "cpu_seconds": round(cpu_seconds, 1),
        "steps": steps,
        "device": torch.cuda.get_device_name() if kind == "cuda" else kind,
        "devices": hardware.devices,
        "nodes": hardware.nodes,
        "precision": hardware.precision,
        "threads": torch.get_num_threads(),
    }
