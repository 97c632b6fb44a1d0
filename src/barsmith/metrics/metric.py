"""What a measure is: all that the scorer, the report and the diff know about one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Generic, NamedTuple, TypeVar

from barsmith.metrics.bootstrap import ratio
from barsmith.metrics.inputs import Resources

Input = TypeVar("Input")
Rows = Sequence[Sequence[float]]


class Direction(Enum):
    """Which way a score is better."""

    HIGHER = "higher"
    LOWER = "lower"
    NEITHER = "neither"


class Signature(NamedTuple):
    """What a score depends on. Those with one `key` are joined in signatures.json."""

    key: str
    text: Callable[[Resources], str]


@dataclass(frozen=True, kw_only=True)
class Metric(Generic[Input]):
    name: str
    """Its key in a metrics file."""
    label: str
    definition: str
    direction: Direction
    number_format: str
    reads: type[Input]
    """A class of `barsmith.metrics.inputs`. The measure is taken wherever there is such input."""
    counts: Callable[[Input], Rows]
    """One row a verse, which the bootstrap resamples. With no rows, there is no score."""
    formula: Callable[..., float] = ratio
    """The score, from the sum of each column of the counts."""
    signature: Signature | None = None
    ranks_models: bool = True
    """False where models are not measured on equal terms, so that none is marked as best."""
    gated: bool = False
    """True where the gate refuses what this counts, by a classifier that can be wrong."""
    across_verses: bool = False
    """True where a verse's row depends on the other verses, so that rows understate the noise."""
