"""A score as a metrics file holds it."""

from collections.abc import Mapping
from typing import NamedTuple, Self


class Score(NamedTuple):
    value: float
    interval: tuple[float, float] | None = None

    @classmethod
    def find(cls, numbers: Mapping[str, float], key: str) -> Self | None:
        if key not in numbers:
            return None
        low, high = numbers.get(f"{key}_low"), numbers.get(f"{key}_high")
        return cls(numbers[key], None if low is None or high is None else (low, high))
