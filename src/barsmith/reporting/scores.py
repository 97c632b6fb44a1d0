"""A score as a metrics file holds it, and the verdict on two of them."""

import math
from collections.abc import Mapping
from typing import Literal, NamedTuple, Self

from barsmith.metrics.metric import Direction


class Score(NamedTuple):
    value: float
    interval: tuple[float, float] | None = None

    @classmethod
    def find(cls, numbers: Mapping[str, float], key: str) -> Self | None:
        if key not in numbers:
            return None
        low, high = numbers.get(f"{key}_low"), numbers.get(f"{key}_high")
        return cls(numbers[key], None if low is None or high is None else (low, high))


Verdict = Literal["better", "worse", "within noise", "higher", "lower"]


def verdict(old: Score, new: Score, direction: Direction) -> Verdict:
    """Whether a change is more than the two intervals explain, and if so, which way it goes.

    The margins that face each other add in quadrature (Newcombe's interval for a difference).
    Asking that the intervals do not overlap would hide many real changes.
    """
    lower, upper = sorted((old, new), key=lambda score: score.value)
    above = lower.interval[1] - lower.value if lower.interval else 0.0
    below = upper.value - upper.interval[0] if upper.interval else 0.0
    if upper.value - lower.value <= math.hypot(above, below):
        return "within noise"
    rose = new.value > old.value
    if direction is Direction.NEITHER:
        return "higher" if rose else "lower"
    return "better" if rose == (direction is Direction.HIGHER) else "worse"
