"""Where in a line rappers tend to put each common word, counted in unlabelled rap."""

from enum import IntEnum
from functools import cache

import numpy as np

from barsmith.rhyme.rimes import WEIGHTS, Floats

USAGE = WEIGHTS / "usage.tsv"


class Usage(IntEnum):
    """The log of a word's uses in a million words, and the logs of the shares of these that:"""

    FREQUENCY = 0
    ENDS_LINE = 1
    STARTS_LINE = 2
    PRECEDES_END = 3
    PRECEDES_COMMA = 4


def usage_row(letters: str) -> int:
    """A word's row in `usage_table`. Row 0 stands for all the rarer words."""
    return _stored()[0].get(letters, 0)


def usage_table() -> Floats:
    return _stored()[1]


@cache
def _stored() -> tuple[dict[str, int], Floats]:
    rows = [row.split("\t") for row in USAGE.read_text(encoding="utf-8").splitlines()]
    numbers = {row[0]: number for number, row in enumerate(rows)}
    return numbers, np.array([row[1:] for row in rows], dtype=np.float32)
