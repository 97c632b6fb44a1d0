"""The words and phrases that the finder offers, and the index of their sounds."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from barsmith.rhyme.finder.endings import Endings, encode, ways_to_say
from barsmith.rhyme.rimes import Accent, AccentedSyllable, Floats

ENTRIES = Path(__file__).with_name("entries.tsv")
INDEX = Path(__file__).with_name("index.npz")
ADJECTIVE, NOUN = "adjective", "noun"


@dataclass(frozen=True)
class Entries:
    """The columns of entries.tsv."""

    texts: list[str]
    usability: Floats
    """From about 0 for a rare word to 2 for one that many rappers end a line on."""
    flags: NDArray[np.str_]
    """Why an entry is offered only when explicit ones are asked for; empty for most."""
    roles: NDArray[np.str_]
    """ADJECTIVE or NOUN for a word that pairs freely with the other kind; empty for most."""


@dataclass(frozen=True)
class Index:
    """A row for each pronunciation of each entry."""

    entry: NDArray[np.int32]
    endings: Endings
    syllables: NDArray[np.int8]
    fewest_matched: NDArray[np.int8]
    """A phrase is offered only if the rhyme reaches its first stress."""


@cache
def load_entries() -> Entries:
    cells = ENTRIES.read_text(encoding="utf-8").replace("\n", "\t").split("\t")[:-1]
    usability = np.array(list(map(float, cells[1::4])), np.float32)
    return Entries(cells[::4], usability, np.array(cells[2::4]), np.array(cells[3::4]))


@cache
def load_index() -> Index:
    with np.load(INDEX) as stored:
        return Index(**stored)


def build_index(texts: Sequence[str]) -> Index:
    # The words before it leave a phrase's last word one pronunciation.
    rows = [
        (entry, accented, _from_first_stress(accented) if " " in text else 1)
        for entry, text in enumerate(texts)
        for accented in ways_to_say(text.split())[: 1 if " " in text else None]
    ]
    numbers, said, fewest = zip(*rows, strict=True)
    syllables = np.array(list(map(len, said)), np.int8)
    return Index(np.array(numbers, np.int32), encode(said), syllables, np.array(fewest, np.int8))


def _from_first_stress(accented: Sequence[AccentedSyllable]) -> int:
    stresses = [at for at, (_, accent) in enumerate(accented) if accent <= Accent.SECONDARY]
    first = stresses[0] if stresses else 0
    # "In the dark" must match more than "dark" does alone.
    return len(accented) - (first if len(stresses) > 1 or accented[0][1] != Accent.WEAK_WORD else 0)
