"""Training batches as a function of the step, so that a resumed run sees the same ones."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from torch import Tensor

Examples = tuple[Tensor, ...]
"""Tensors that share their first dimension: one row an example."""


def count_steps(examples: Examples, batch_size: int, epochs: float, cap: int | None) -> int:
    steps = max(1, round(epochs * len(examples[0]) / batch_size))
    return steps if cap is None else min(steps, cap)


@lru_cache(maxsize=2)
def _order(size: int, seed: int, epoch: int) -> np.ndarray:
    return np.random.default_rng([seed, epoch]).permutation(size)


class StepBatches:
    """`steps` batches through reshuffled epochs, of which each process takes its own share."""

    def __init__(
        self, examples: Examples, steps: int, batch_size: int, seed: int, rank: int, world: int
    ) -> None:
        self.examples, self.steps, self.batch_size = examples, steps, batch_size
        self.seed, self.rank, self.world = seed, rank, world
        self.step = 0

    def __len__(self) -> int:
        return self.steps

    def __iter__(self) -> Iterator[Examples]:
        size = len(self.examples[0])
        while self.step < self.steps:
            start = self.step * self.batch_size
            places = range(start, start + self.batch_size)[self.rank :: self.world]
            rows = [int(_order(size, self.seed, place // size)[place % size]) for place in places]
            self.step += 1
            yield tuple(tensor[rows] for tensor in self.examples)

    def state_dict(self) -> dict[str, int]:
        return {"step": self.step}

    def load_state_dict(self, state: dict[str, int]) -> None:
        self.step = state["step"]
