"""Puts an adjective before a noun, to rhyme word by word with a long ending."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from barsmith.rhyme.finder.endings import LONGEST_MATCH, ways_to_say
from barsmith.rhyme.finder.entries import ADJECTIVE, NOUN, load_entries
from barsmith.rhyme.finder.matching import matches
from barsmith.rhyme.rimes import Accent, AccentedSyllable

_SHORTEST_MATCH = 4  # syllables; for fewer there are enough known phrases
_MOST_COST = 0.6  # of each word: a made-up phrase must earn its place by its sound


class Rhyme(NamedTuple):
    text: str
    length: int
    cost: float
    usability: float
    perfect: bool
    syllables: int


def pairs(spoken: Sequence[str]) -> Iterator[Rhyme]:
    """Such as "imperial soul" for "cereal bowl"."""
    if len(spoken) < 2:
        return
    first, last = (ways_to_say([word])[0] for word in spoken[-2:])
    starts = [
        next((at for at, (_, accent) in enumerate(word) if accent == Accent.PRIMARY), None)
        for word in (first, last)
    ]
    if None in starts:
        return
    length = len(first[starts[0] :]) + len(last)
    if not _SHORTEST_MATCH <= length <= LONGEST_MATCH:
        return
    nouns = [noun for noun in _rhyming(last, NOUN) if noun.syllables == len(last)]
    for adjective, noun in product(_rhyming(first[starts[0] :], ADJECTIVE), nouns):
        yield Rhyme(
            f"{adjective.text} {noun.text}",
            length,
            adjective.cost + noun.cost,
            (adjective.usability + noun.usability) / 2,
            noun.perfect,
            adjective.syllables + noun.syllables,
        )


def _rhyming(accented: Sequence[AccentedSyllable], role: str) -> Iterator[Rhyme]:
    entries = load_entries()
    for found in matches(accented, len(accented)):
        for at in np.flatnonzero((entries.roles[found.entry] == role) & (found.cost < _MOST_COST)):
            entry = found.entry[at]
            yield Rhyme(
                entries.texts[entry],
                found.length,
                float(found.cost[at]),
                float(entries.usability[entry]),
                bool(found.perfect[at]),
                int(found.syllables[at]),
            )
