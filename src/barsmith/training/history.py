"""What a run leaves besides its weights: curves and time, carried across a resume."""

import time
from collections import defaultdict
from typing import Any

import torch
from pytorch_lightning import Callback, LightningModule, Trainer
from tqdm import tqdm

from barsmith.training.batches import Examples

CURVE_POINTS = 50
VALIDATIONS = 5


class History(Callback):
    """Averages what the module logs into curve points, validates, and shows progress.

    Validation happens here, at fixed steps, because Lightning's own loop repeats or skips one
    around a resume.
    """

    def __init__(self, name: str, steps: int, validation: list[Examples]) -> None:
        self.name, self.steps, self.validation = name, steps, validation
        self.curves: list[dict[str, float]] = []
        self.pending: list[dict[str, float]] = []
        self.seconds = self.cpu_seconds = 0.0
        self.step = 0
        self.progress: Any = None

    def state_dict(self) -> dict[str, Any]:
        kept = ("curves", "pending", "seconds", "cpu_seconds", "step")
        return {name: getattr(self, name) for name in kept}

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        vars(self).update(state_dict)

    def on_train_start(self, trainer: Trainer, pl_module: LightningModule) -> None:
        self.clocks = time.perf_counter(), time.process_time()
        self.progress = tqdm(
            desc=self.name,
            total=self.steps,
            initial=self.step,
            unit="step",
            mininterval=1,
            smoothing=0.05,
            disable=not trainer.is_global_zero,
        )

    def on_train_batch_end(self, trainer: Trainer, pl_module: LightningModule, *_: Any) -> None:
        self.step += 1
        logged = trainer.callback_metrics.items()
        mean = trainer.strategy.reduce  # over the processes, which each see a share of the batch
        self.pending.append({key: float(mean(value.clone())) for key, value in logged})
        validating = self.validation and self._reached(VALIDATIONS)
        if validating or self._reached(CURVE_POINTS):
            point = _means(self.pending, [1] * len(self.pending))
            if validating:
                point |= self._validate(trainer, pl_module)
            self.curves.append({"step": self.step, **point})
            self.pending = []
            self.progress.set_postfix(point, refresh=False)
        self.progress.update()
        before, self.clocks = self.clocks, (time.perf_counter(), time.process_time())
        self.seconds += self.clocks[0] - before[0]
        self.cpu_seconds += self.clocks[1] - before[1]

    def on_train_end(self, trainer: Trainer, pl_module: LightningModule) -> None:
        self.progress.close()

    def on_exception(self, trainer: Trainer, pl_module: LightningModule, _: BaseException) -> None:
        if self.progress is not None:
            self.progress.close()

    def _reached(self, parts: int) -> bool:
        return self.step * parts // self.steps > (self.step - 1) * parts // self.steps

    def _validate(self, trainer: Trainer, module: Any) -> dict[str, float]:
        module.eval()
        with torch.no_grad(), trainer.precision_plugin.forward_context():
            scores = [
                module.validate(tuple(tensor.to(module.device) for tensor in batch))
                for batch in self.validation
            ]
        module.train()
        return _means(scores, [len(batch[0]) for batch in self.validation])


def _means(rows: list[dict[str, Any]], weights: list[int]) -> dict[str, float]:
    means: dict[str, float] = defaultdict(float)
    for row, weight in zip(rows, weights, strict=True):
        for name, value in row.items():
            means[name] += float(value) * weight / sum(weights)
    return dict(means)
