"""The rhyme scheme, from the families that the lines' ends belong to."""

from collections import defaultdict
from collections.abc import Sequence
from string import ascii_uppercase

import numpy as np

from barsmith.rhyme.encoding import SpokenWord
from barsmith.rhyme.rimes import Column
from barsmith.rhyme.similarity import CLOSENESS_THRESHOLD, closeness

_NEARLY_PERFECT = -1.5


def scheme(lines: int, spoken: Sequence[SpokenWord], families: Sequence[int | None]) -> list[str]:
    """A label a line. `families` names each spoken word's family, if it has one."""
    ends: dict[int, tuple[SpokenWord, int | None]] = {}
    for word, family in zip(spoken, families, strict=True):
        # In "stopper / got her", the rhyme can fall before the weak word.
        if family is not None or not word.sound.weak_rank or word.line not in ends:
            ends[word.line] = word, family
    by_family = defaultdict(list)
    for word, family in ends.values():
        if family is not None:
            by_family[family].append(word)
    first_line = {
        word.line: run[0].line
        for members in by_family.values()
        for run in _runs(members)
        for word in run
    }
    numbers: dict[int, int] = {}
    return [
        _label(numbers.setdefault(first_line.get(line, line), len(numbers))) if line in ends else ""
        for line in range(lines)
    ]


def _runs(ends: Sequence[SpokenWord]) -> list[list[SpokenWord]]:
    """Split ends that share only a vowel: real, deal, street, heat is one family, but AABB."""
    if len(ends) < 4:
        return [list(ends)]
    runs = [[ends[0]]]
    for at, end in enumerate(ends[1:], start=1):
        recent = runs[-2:]
        fits = [_closeness(end, run[-1]) for run in recent]
        ahead = (_closeness(end, later) for later in ends[at + 1 : at + 3])
        if max(fits) < CLOSENESS_THRESHOLD and any(fit > _NEARLY_PERFECT for fit in ahead):
            runs.append([end])
        else:
            recent[fits.index(max(fits))].append(end)
    return runs


def _closeness(a: SpokenWord, b: SpokenWord) -> float:
    ours, theirs = (np.array(end.sound.rimes)[:, : len(Column)] for end in (a, b))
    return float(closeness(ours[:, None], theirs).max())


def _label(number: int) -> str:
    """A to Z, then A2 to Z2, and so on."""
    lap, letter = divmod(number, len(ascii_uppercase))
    return ascii_uppercase[letter] + (str(lap + 1) if lap else "")
