"""Holds a line to the stresses of another."""

from dataclasses import dataclass
from typing import Self

from barsmith.flow.stress import stress_pattern

LEAST_MATCH = 0.85


@dataclass(frozen=True)
class Stresses:
    pattern: tuple[bool, ...]

    @classmethod
    def of(cls, line: str) -> Self:
        return cls(tuple(digit != "0" for digit in stress_pattern(line)))

    def misses(self, text: str) -> int:
        """The syllables of a line, or of its beginning, that are stressed the other way."""
        return sum(a != b for a, b in zip(self.of(text).pattern, self.pattern, strict=False))

    def allows(self, text: str) -> bool:
        return len(self.pattern) - self.misses(text) >= LEAST_MATCH * len(self.pattern)

    def __str__(self) -> str:
        return "-".join("DUM" if stressed else "da" for stressed in self.pattern)
