"""The sound of an ending, and how close two such sounds are.

A rime is a syllable on which a rhyme can fall, with what follows and precedes it, as a row of
small numbers. Each column has a table of log-odds, learnt from the line ends of unlabelled rap.
"""

import json
from collections.abc import Sequence
from enum import IntEnum
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from barsmith.phonetics.pronounce import Phones, pronunciations_after
from barsmith.phonetics.stress import WEAK_RANKS
from barsmith.phonetics.syllables import CONSONANTS, VOWELS, Syllable, syllabify

Ints = NDArray[np.intp]
Floats = NDArray[np.float32]

WEIGHTS = Path(__file__).with_name("weights")
LONGEST_TAIL = 3  # syllables after the one that carries the rhyme
VOWEL_IDS = {vowel: number for number, vowel in enumerate(VOWELS, start=1)}  # 0 is none
CONSONANT_IDS = {sound: number for number, sound in enumerate(CONSONANTS, start=1)}
IDS = 2 * (len(CONSONANTS) + 1)  # no column holds a larger number


class Column(IntEnum):
    ACCENT = 0
    VOWEL = 1
    NEXT_CONSONANT = 2  # both consonants have a second set of ids for rimes with a tail
    LAST_CONSONANT = 3
    LAST_VOWEL = 4  # of the tail
    MIDDLE_VOWEL = 5
    VOWEL_BEFORE = 6  # these two have a second set of ids for stressed vowels
    SECOND_VOWEL_BEFORE = 7


PRECEDING_VOWELS = [Column.VOWEL_BEFORE, Column.SECOND_VOWEL_BEFORE]
_TABLE_STARTS = np.arange(len(Column)) * IDS * IDS


class Accent(IntEnum):
    PRIMARY = 0
    SECONDARY = 1
    WEAK_WORD = 2
    PROMOTED = 3  # unstressed, but so is the syllable before it: memo-RY
    UNSTRESSED = 4


AccentedSyllable = tuple[Syllable, Accent]
_ACCENTS = (Accent.UNSTRESSED, Accent.PRIMARY, Accent.SECONDARY)


def pronunciations(words: Sequence[str], before: str = "") -> list[list[AccentedSyllable]]:
    """The words' syllables with their accents, once for each pronunciation of the last word."""
    if not words:
        return [[]]
    *earlier, last = map(pronunciations_after, [before, *words], words)
    start = [
        part
        for word, ways in zip(words, earlier, strict=False)
        for part in _with_accents(word, ways[0])
    ]
    return [start + _with_accents(words[-1], phones) for phones in last]


@lru_cache(maxsize=200_000)
def _with_accents(word: str, phones: Phones) -> list[AccentedSyllable]:
    parts = syllabify(phones)
    if word.strip("'") in WEAK_RANKS and len(parts) == 1:
        return [(parts[0], Accent.WEAK_WORD)]
    accents = [_ACCENTS[part.stress] for part in parts]
    if parts and Accent.PRIMARY not in accents:
        accents[max(range(len(parts)), key=lambda at: parts[at].stress)] = Accent.PRIMARY
    if accents[-2:] == [Accent.UNSTRESSED] * 2:
        accents[-1] = Accent.PROMOTED
    return list(zip(parts, accents, strict=True))


def rime_starts(accented: Sequence[AccentedSyllable]) -> list[int]:
    """Where a rhyme on the end can fall: the last syllable, and stresses back to a primary one."""
    found: list[int] = []
    for at in reversed(range(len(accented))[-1 - LONGEST_TAIL :]):
        accent = accented[at][1]
        if not found or accent < Accent.PROMOTED:
            found.append(at)
        if accent == Accent.PRIMARY:
            break
    return found


def rime(accented: Sequence[AccentedSyllable], at: int) -> tuple[int, ...]:
    syllable, accent = accented[at]
    tail = [part for part, _ in accented[at + 1 :]]
    after = syllable.coda + (tail[0].onset if tail else ())
    ending = accented[-1][0].coda
    shift = IDS // 2 if tail else 0
    return (
        accent,
        VOWEL_IDS[syllable.vowel],
        shift + (CONSONANT_IDS[after[0]] if after else 0),
        shift + (CONSONANT_IDS[ending[-1]] if ending else 0),
        VOWEL_IDS[tail[-1].vowel] if tail else 0,
        VOWEL_IDS[tail[-2].vowel] if len(tail) > 1 else 0,
        vowel_code(accented[at - 1]) if at > 0 else 0,
        vowel_code(accented[at - 2]) if at > 1 else 0,
    )


def vowel_code(syllable: AccentedSyllable) -> int:
    """The id of a syllable's vowel, from the second set if it is stressed."""
    return VOWEL_IDS[syllable[0].vowel] + (IDS // 2 if syllable[1] <= Accent.SECONDARY else 0)


def rimes(words: Sequence[str]) -> Ints:
    """Every rime that the end of these words offers, one a row."""
    rows = dict.fromkeys(
        rime(accented, at) for accented in pronunciations(words) for at in rime_starts(accented)
    )
    return np.array(list(rows), dtype=np.intp).reshape(-1, len(Column))


@cache
def sound_tables() -> Floats:
    """Log-odds by column and pair of ids, relative to a perfect rhyme of one syllable."""
    stored = json.loads((WEIGHTS / "sounds.json").read_text(encoding="utf-8"))
    tables = np.zeros((len(Column), IDS, IDS), dtype=np.float32)
    for column in Column:
        table = stored[column.name.lower()]
        tables[column, : len(table), : len(table)] = table
    return tables


def look_up(tables: Floats, a: Ints, b: Ints) -> Floats:
    """What each column's table says about two rimes, or two arrays of them."""
    return tables.take(a * IDS + _TABLE_STARTS + b)
