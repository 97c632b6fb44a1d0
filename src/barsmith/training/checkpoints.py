"""Checkpoints that only the very same run can resume."""

import hashlib
import inspect
import os
import sys
import time
from collections.abc import Iterable
from pathlib import Path
from pickle import UnpicklingError
from typing import Any

import torch
from pytorch_lightning import Callback, LightningModule, Trainer
from pytorch_lightning.plugins import TorchCheckpointIO

from barsmith.conf.paths import CHECKPOINTS
from barsmith.utils.errors import UserError
from barsmith.utils.files import replacing

SECONDS_BETWEEN = 240


def checkpoint_path(
    name: str, module: LightningModule, data: Iterable[torch.Tensor], settings: object
) -> Path:
    """A file in a folder that is named by the run's settings, data, starting weights and code."""
    digest = hashlib.sha256(repr((settings, module.hparams, module)).encode())
    for tensor in (*data, *module.state_dict().values()):
        digest.update(repr((tensor.shape, tensor.dtype)).encode())
        digest.update(tensor.detach().cpu().flatten().view(torch.uint8).numpy().data)
    for source in sorted({*Path(__file__).parent.glob("*.py"), *_sources(type(module), set())}):
        digest.update(source.read_bytes())
    # DVC_ROOT is the real workspace even in a temporary experiment, whose folder does not last.
    folder = Path(os.environ.get("DVC_ROOT", "."), CHECKPOINTS)
    return folder.resolve() / f"{name}-{digest.hexdigest()[:20]}" / "last.ckpt"


def _sources(code: Any, found: set[Path]) -> set[Path]:
    """The file that defines some code, and all the project's files that this one uses."""
    source = inspect.getmodule(code)
    if source and source.__name__.startswith("barsmith."):
        path = Path(inspect.getfile(source))
        if path not in found:
            found.add(path)
            for member in vars(source).values():
                _sources(member, found)
    return found


class AtomicCheckpointIO(TorchCheckpointIO):
    """A kill or a full disk while saving leaves the previous checkpoint in place."""

    def save_checkpoint(self, checkpoint: Any, path: Any, storage_options: Any = None) -> None:
        try:
            with replacing(Path(path)) as draft:
                torch.save(checkpoint, draft)
        except (OSError, RuntimeError) as error:  # torch reports a failed write as the latter
            raise UserError(
                f"cannot write {path} ({str(error).splitlines()[0]}); "
                "check that the disk has room, then run again to resume"
            ) from error

    def load_checkpoint(self, path: Any, *args: Any, **kwargs: Any) -> dict[str, Any]:
        try:
            return super().load_checkpoint(path, *args, **kwargs)
        except (EOFError, OSError, RuntimeError, UnpicklingError) as error:
            raise UserError(
                f"the checkpoint {path} is damaged; delete it to train from the start"
            ) from error


class Checkpoints(Callback):
    """Saves every few minutes. Each step is seeded afresh, so no random state needs saving."""

    def __init__(self, path: Path, seed: int) -> None:
        self.path, self.seed = path, seed
        self.interval = float(os.environ.get("BARSMITH_CHECKPOINT_SECONDS", SECONDS_BETWEEN))
        self.saved_at = time.monotonic()

    def on_fit_start(self, trainer: Trainer, _: LightningModule) -> None:
        """Only the user knows whether another unfinished run is abandoned, so it is named."""
        if not trainer.is_global_zero:
            return
        own = self.path.parent
        name = own.name.rpartition("-")[0]
        if self.path.exists():
            print(f"Resuming {name} from {own}", file=sys.stderr)
        for other in sorted(set(own.parent.glob(f"{name}-*")) - {own}):
            print(
                f"Note: {other} is an unfinished run with other settings, data or code."
                " Delete it unless you will return to that run.",
                file=sys.stderr,
            )

    def on_train_batch_start(
        self, trainer: Trainer, _: LightningModule, __: Any, step: int
    ) -> None:
        torch.manual_seed(hash((self.seed, step, trainer.global_rank)))

    def on_train_batch_end(
        self, trainer: Trainer, _: LightningModule, __: Any, ___: Any, step: int
    ) -> None:
        due = time.monotonic() - self.saved_at >= self.interval
        if trainer.strategy.broadcast(due) and step + 1 < trainer.num_training_batches:
            trainer.save_checkpoint(self.path, weights_only=False)
            self.saved_at = time.monotonic()
