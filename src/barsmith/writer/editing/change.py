"""One edited line."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Change:
    line: int
    before: str
    after: str
