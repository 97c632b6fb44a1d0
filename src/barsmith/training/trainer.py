"""Builds the Lightning Trainer for the machine at hand, or says why the settings do not fit it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

import torch
from lightning_fabric.plugins.environments.lightning import LightningEnvironment
from pytorch_lightning import Callback, Trainer

from barsmith.conf.hardware import Hardware
from barsmith.training.checkpoints import AtomicCheckpointIO
from barsmith.utils.errors import UserError
from barsmith.utils.hardware import device_of, dtype_of, has_kernels_for


def for_training(hardware: Hardware) -> Hardware:
    """The settings with no `auto` left. MPS is not deterministic, so it trains only on request."""
    kind = device_of(hardware).type
    if kind == "mps" and hardware.accelerator == "auto":
        kind = "cpu"
    hardware = hardware.model_copy(update={"accelerator": kind})
    _check_devices(hardware)
    precision = "bf16" if dtype_of(hardware) == torch.bfloat16 else "fp32"
    return hardware.model_copy(update={"precision": precision})


def _check_devices(hardware: Hardware) -> None:
    if hardware.processes == 1:
        return
    if hardware.accelerator == "mps":
        raise UserError("MPS is one device; set hardware.devices and hardware.nodes to 1")
    if hardware.accelerator == "cuda":
        found = torch.cuda.device_count()
        if hardware.devices > found:
            raise UserError(
                f"hardware.devices is {hardware.devices}, but PyTorch finds {found} "
                f"GPU{'s' * (found != 1)}; lower it, or set hardware.accelerator to cpu"
            )
        for gpu in range(hardware.devices):
            if not has_kernels_for(gpu):
                raise UserError(
                    f"this build of PyTorch has no kernels for GPU {gpu}, the "
                    f"{torch.cuda.get_device_name(gpu)}; leave it out of CUDA_VISIBLE_DEVICES"
                )
    tasks = int(os.environ.get("SLURM_STEP_NUM_TASKS", 1))
    if tasks > hardware.nodes:
        raise UserError(
            f"srun started {tasks} tasks, but hardware.nodes is {hardware.nodes} and a stage "
            "starts its own process for each device; ask srun for one task a node"
        )


def build_trainer(hardware: Hardware, callbacks: list[Callback]) -> Trainer:
    """`hardware` comes from `for_training`."""
    return Trainer(
        accelerator=hardware.accelerator,
        devices=hardware.devices,
        num_nodes=hardware.nodes,
        # The GAN's steps each leave one of its networks unused.
        strategy="ddp_find_unused_parameters_true" if hardware.processes > 1 else "auto",
        precision="bf16-mixed" if hardware.precision == "bf16" else "32-true",
        max_epochs=1,  # StepBatches runs through the data's epochs itself
        limit_val_batches=0,
        callbacks=callbacks,
        # DVC starts one process. Under SLURM, Lightning would leave the others to srun.
        plugins=[AtomicCheckpointIO(), LightningEnvironment()],
        logger=False,
        enable_checkpointing=False,
        enable_model_summary=False,
        enable_progress_bar=False,
    )


@contextmanager
def reproducibly(trainer: Trainer) -> Iterator[None]:
    """Deterministic CUDA kernels, and random streams that the block may seed. Both are undone."""
    device = trainer.strategy.root_device
    mode = torch.get_deterministic_debug_mode()
    if device.type == "cuda":
        # With "warn", attention keeps its non-deterministic backward pass.
        torch.set_deterministic_debug_mode("error")
    gpus = [] if device.type == "cpu" else [device]
    try:
        with torch.random.fork_rng(gpus, device_type=device.type):
            yield
    finally:
        torch.set_deterministic_debug_mode(mode)
