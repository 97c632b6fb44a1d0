"""Scores with seeded 95% bootstrap intervals."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

RESAMPLES = 1000
DECIMALS = 6
_DRAWS_AT_ONCE = 100_000


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    def flat(self, name: str) -> dict[str, float]:
        """The three numbers as a metrics file holds them."""
        keys = (name, f"{name}_low", f"{name}_high")
        return {key: round(number, DECIMALS) for key, number in zip(keys, self, strict=True)}


def flatten(estimates: Mapping[str, Estimate]) -> dict[str, float]:
    return {key: n for name, each in estimates.items() for key, n in each.flat(name).items()}


def ratio(part: float, whole: float) -> float:
    return part / whole if whole else 0.0


def bootstrap(counts: ArrayLike, formula: Callable[..., float], seed: int) -> Estimate:
    """Score items, and resamples of them, by one formula.

    `counts` has one row an item. `formula` takes the sum of each column as an argument.
    """
    rows = np.asarray(counts, dtype=np.float64)
    draws = np.random.default_rng(seed)
    at_once = max(1, _DRAWS_AT_ONCE // len(rows))
    scores: list[float] = []
    while len(scores) < RESAMPLES:
        picks = draws.integers(len(rows), size=(min(at_once, RESAMPLES - len(scores)), len(rows)))
        sums = [column[picks].sum(axis=1).tolist() for column in rows.T]
        scores += map(formula, *sums)
    low, high = np.percentile(scores, [2.5, 97.5])
    return Estimate(float(formula(*rows.sum(axis=0).tolist())), float(low), float(high))
