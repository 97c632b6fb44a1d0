"""The rhyme scheme, from the families that the lines' ends belong to."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from operator import getitem
from string import ascii_uppercase

from barsmith.rhyme.encoding import SpokenWord
from barsmith.rhyme.pairs import WINDOW_LINES
from barsmith.rhyme.rimes import PRECEDING_VOWELS
from barsmith.rhyme.similarity import CLOSENESS_THRESHOLD, strict_tables
from barsmith.rhyme.tokens import NUMBER_SIZE, RIME_WIDTH, numbers

_CLEARLY_LOOSER = 1.5  # in log-odds
_PERFECT = _CLEARLY_LOOSER  # so that two different perfect rhymes never share a letter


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
        word.line: group[0].line
        for members in by_family.values()
        for group in _lettered(members)
        for word in group
    }
    labels: dict[int, int] = {}
    return [
        _label(labels.setdefault(first_line.get(line, line), len(labels))) if line in ends else ""
        for line in range(lines)
    ]


def _lettered(ends: Sequence[SpokenWord]) -> list[list[SpokenWord]]:
    """Split a family's line ends where they pair off: rain, pain, late, gate is AABB.

    Each end joins its closest neighbour. Two groups so made join only if they are about as close
    to each other as they are within.
    """
    if len(ends) < 4:
        return [list(ends)]
    rimes = [end.sound.rimes for end in ends]
    for at, ways in enumerate(rimes):
        near = rimes[max(0, at - WINDOW_LINES) : at] + rimes[at + 1 : at + 1 + WINDOW_LINES]
        rimes[at] = _one_way(ways, near)
    links = [
        (_closeness(rimes[a], rimes[b]), a - b, a, b)
        for b in range(len(ends))
        for a in range(max(0, b - WINDOW_LINES), b)
    ]
    group = [[at] for at in range(len(ends))]
    loosest = [_PERFECT] * len(ends)  # at each group's first member: the link that formed it
    for fit, _, a, b in sorted(links, reverse=True):
        smaller, larger = sorted((group[a], group[b]), key=len)
        within = min(loosest[smaller[0]], loosest[larger[0]])
        if smaller is not larger and (len(smaller) == 1 or fit > within - _CLEARLY_LOOSER):
            if len(larger) == 1:
                loosest[larger[0]] = fit
            larger += smaller
            for member in smaller:
                group[member] = larger
    return [[ends[at] for at in sorted(one)] for first, one in enumerate(group) if one[0] == first]


def _one_way(ways: bytes, near: Sequence[bytes]) -> bytes:
    """The rime that pairs off best, so that "live" does not join "five" to "give"."""

    def fit(rime: bytes) -> tuple[float, int]:
        fits = [_closeness(rime, other) for other in near if other != ways] or [0.0]
        return max(fits), -fits.count(max(fits))

    rimes = _each_rime(ways)
    return max(rimes, key=fit) if len(rimes) > 1 else ways


def _each_rime(ways: bytes) -> list[bytes]:
    size = RIME_WIDTH * NUMBER_SIZE
    return [ways[at : at + size] for at in range(0, len(ways), size)]


@lru_cache(maxsize=2**16)
def _closeness(a: bytes, b: bytes) -> float:
    """Of the rhyming sounds alone: a match further back earns no letter of its own."""
    fits = []
    for table_rows, sounds in _table_rows(a):
        for theirs in map(numbers, _each_rime(b)):
            fit: float = sum(map(getitem, table_rows, theirs))
            fits.append(_PERFECT if sounds == theirs[-1] and fit > CLOSENESS_THRESHOLD else fit)
    return round(max(fits), 4)  # so that equal rhymes tie


@lru_cache(maxsize=2**14)
def _table_rows(ways: bytes) -> list[tuple[list[list[float]], int]]:
    """For each rime: the row that it picks in each column's table, and its rhyming sounds."""
    found = []
    for rime in map(numbers, _each_rime(ways)):
        ids = list(rime)
        for column in PRECEDING_VOWELS:
            ids[column] = 0
        found.append((list(map(getitem, _tables(), ids)), rime[-1]))
    return found


@cache
def _tables() -> list[list[list[float]]]:
    """As lists, which are many times faster than arrays for one pair."""
    tables: list[list[list[float]]] = strict_tables().tolist()
    return tables


def _label(number: int) -> str:
    """A to Z, then A2 to Z2, and so on."""
    lap, letter = divmod(number, len(ascii_uppercase))
    return ascii_uppercase[letter] + (str(lap + 1) if lap else "")
