"""What a radio edit reports."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Change:
    line: int
    before: str
    after: str
    options: list[str]
    """Up to three versions of the whole line. The first is `after`."""


@dataclass(frozen=True)
class Flag:
    """A line that no change of words makes fit to play."""

    line: int
    category: str
