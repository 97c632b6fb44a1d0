"""How well two line ends rhyme."""

import math
from collections.abc import Sequence
from functools import cache, lru_cache

from barsmith.rhyme.rimes import (
    PRECEDING_VOWELS,
    Accent,
    Column,
    Floats,
    Ints,
    look_up,
    rimes,
    sound_tables,
)

RHYME_THRESHOLD = 0.5  # the score from which two endings rhyme
END_WORDS = 5  # words of a line that can matter to its end rhyme

CLOSENESS_THRESHOLD = (
    -4.0
)  # the closeness from which most neighbouring rap lines are heard to rhyme
_SOFTNESS = 1.5
_NEVER = -30.0


def end_rhyme(a: Sequence[str], b: Sequence[str]) -> float:
    """How well two lines' last words rhyme, from 0 to 1; 0.5 and above is a rhyme.

    Repetition is no rhyme, so shared last words are skipped: "hold you" against "told you" is
    "hold" against "told".
    """
    shared = 0
    while shared < min(len(a), len(b)) and a[-1 - shared] == b[-1 - shared]:
        shared += 1
    ours, theirs = (_rimes(tuple(side[: len(side) - shared][-END_WORDS:])) for side in (a, b))
    if not (len(ours) and len(theirs)):
        return 0.0
    best = float(closeness(ours[:, None], theirs).max())
    return 1 / (1 + math.exp((CLOSENESS_THRESHOLD - best) / _SOFTNESS))


def closeness(a: Ints, b: Ints) -> Floats:
    """Log-odds that rimes are heard to rhyme: 0 for cat and hat, more for longer rhymes."""
    total: Floats = look_up(strict_tables(), a, b).sum(-1)
    return total


_rimes = lru_cache(maxsize=100_000)(rimes)


@cache
def strict_tables() -> Floats:
    """The learnt tables, less the pairs that rhyme only when a rapper bends them."""
    tables = sound_tables().copy()
    accents, vowels = tables[Column.ACCENT], tables[Column.VOWEL]
    accents[Accent.UNSTRESSED, :] = accents[:, Accent.UNSTRESSED] = (
        CLOSENESS_THRESHOLD - 0.5
    )  # money, me
    for accent in (Accent.WEAK_WORD, Accent.PROMOTED, Accent.UNSTRESSED):  # money, happy
        accents[Accent.UNSTRESSED, accent] = accents[accent, Accent.UNSTRESSED] = _NEVER
    # A match further back strengthens a rhyme, but cannot make one out of unlike vowels.
    vowels *= 1.5
    vowels[vowels < CLOSENESS_THRESHOLD + 0.5] = _NEVER
    tables[PRECEDING_VOWELS] *= 0.5
    return tables
