"""The one way to build and run a Trainer."""

import signal
import warnings
from dataclasses import dataclass
from pathlib import Path

import torch
from pytorch_lightning import LightningDataModule, LightningModule, Trainer
from pytorch_lightning.utilities.exceptions import SIGTERMException

from barsmith.conf.hardware import Hardware
from barsmith.training.batches import Examples, StepBatches
from barsmith.training.checkpoints import Checkpoints, WholeFiles, checkpoint_path
from barsmith.training.history import History
from barsmith.utils.errors import UserError
from barsmith.utils.hardware import device_of, dtype_of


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
    hardware = run.hardware
    processes = hardware.devices * hardware.nodes
    if batch_size % processes:
        raise UserError(
            f"{run.name} has a batch size of {batch_size}, which {processes} processes cannot "
            "share evenly; make it a multiple of hardware.devices × hardware.nodes"
        )
    device, bf16 = device_of(hardware).type, dtype_of(hardware) == torch.bfloat16
    held_out = validation or ()
    job = (steps, batch_size, run.seed, processes, device, bf16)
    checkpoint = checkpoint_path(run.name, module, (*train, *held_out), job)
    batches = zip(*(tensor.split(batch_size) for tensor in held_out if len(tensor)), strict=True)
    history = History(run.name, steps, list(batches))

    trainer = Trainer(
        accelerator=device,
        devices=hardware.devices,
        num_nodes=hardware.nodes,
        # The GAN's steps each leave one of its networks unused.
        strategy="ddp_find_unused_parameters_true" if processes > 1 else "auto",
        precision="bf16-mixed" if bf16 else "32-true",
        deterministic="warn" if device == "cuda" else None,
        max_epochs=1,  # StepBatches runs through the data's epochs itself
        limit_val_batches=0,
        callbacks=[history, Checkpoints(checkpoint, run.seed)],
        plugins=[WholeFiles()],
        logger=False,
        enable_checkpointing=False,
        enable_model_summary=False,
        enable_progress_bar=False,
    )
    try:
        with warnings.catch_warnings():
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
    cost = _cost(history, hardware, device, bf16)
    return Fitted(history.curves, cost, trainer.is_global_zero, checkpoint.parent)


def _cost(history: History, hardware: Hardware, device: str, bf16: bool) -> dict[str, float | str]:
    watts = hardware.nodes * (
        hardware.gpu_watts * hardware.devices if device == "cuda" else hardware.cpu_watts
    )
    return {
        "seconds": round(history.seconds, 1),
        "cpu_seconds": round(history.cpu_seconds, 1),
        "watts": watts,
        "kwh": round(watts * history.seconds / 3.6e6, 6),
        "steps": history.steps,
        "device": torch.cuda.get_device_name() if device == "cuda" else "cpu",
        "precision": "bf16" if bf16 else "fp32",
        "threads": torch.get_num_threads(),
    }
