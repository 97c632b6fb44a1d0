"""Where a score stands among human rap verses of about the same length."""

import json
import math
from bisect import bisect_left
from functools import cache
from pathlib import Path

TABLE = Path(__file__).with_name("percentiles.json")


def percentile(score: str, value: float, lines: int) -> int:
    """The percentage of human verses that score lower, from 0 to 99."""
    by_length = _table()[score]
    nearest = min(by_length, key=lambda length: abs(math.log(int(length) / lines)))
    return bisect_left(by_length[nearest], round(value, 3))


@cache
def _table() -> dict[str, dict[str, list[float]]]:
    """For each score and number of lines, the 1st to the 99th percentile."""
    table: dict[str, dict[str, list[float]]] = json.loads(TABLE.read_text(encoding="utf-8"))
    return table
