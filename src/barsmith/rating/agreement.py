"""How far raters agree."""

from collections.abc import Iterable, Sequence
from statistics import variance


def krippendorff_alpha(units: Iterable[Sequence[float]]) -> float | None:
    """Alpha for interval data, from the marks that each unit got: 1 is full agreement, 0 chance.

    None if no unit has two marks, or if all of those are the same.
    """
    pairable = [marks for marks in units if len(marks) > 1]
    pooled = [mark for marks in pairable for mark in marks]
    if len(set(pooled)) < 2:
        return None
    # The mean squared difference of two marks is twice their sample variance.
    within = sum(len(marks) * variance(marks) for marks in pairable) / len(pooled)
    return 1 - within / variance(pooled)
