"""How each token of a line sounds, as rows of numbers.

Those of common words are precomputed: after a change to what this module or `pronounce` returns,
run scripts/precompute_words.py.
"""

import re
from array import array
from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import cache, lru_cache
from itertools import chain
from typing import NamedTuple
from zlib import crc32

import numpy as np

from barsmith.phonetics.pronounce import SHIFTING_WORDS, pronounce
from barsmith.phonetics.reading import read_tokens
from barsmith.phonetics.stress import WEAK_RANKS
from barsmith.phonetics.syllables import Syllable
from barsmith.rhyme.rimes import (
    CONSONANT_IDS,
    WEIGHTS,
    Accent,
    AccentedSyllable,
    Column,
    Ints,
    pronunciations,
    rime,
    rime_starts,
    vowel_code,
)
from barsmith.rhyme.usage import usage_row

PRECOMPUTED_TOKENS = WEIGHTS / "tokens.npz"
NUMBER_SIZE = array("I").itemsize  # in packed rows
RIME_WIDTH = len(Column) + 3  # then come the syllable's number, its onset and its rhyming sounds
_OLD_SPELLING = str.maketrans("yvw", "iuu", "'")
_DOUBLED = re.compile(r"(.)(?=\1)")
_SILENT_E = re.compile(r"(?:(?<=[aeiou].)|(?<=[aeiou]..))e(?=[sd]?$)")
_LAST_LETTERS = re.compile(r"([aeiou]*)([^aeiou]*)$")
_PLURAL = re.compile("(?<=[ptkfθ])s$|(?<=[bdɡvðmnŋl])z$")
_LONGEST_KEPT_LINE = 300  # characters
_STRESS_DIGITS = {Accent.PRIMARY: 1, Accent.SECONDARY: 2}


class SyllableColumn(IntEnum):
    STRESS = 0  # 0 none, 1 primary, 2 secondary
    VOWEL_CODE = 1  # as in a rime's VOWEL_BEFORE column
    ONSET = 2  # the id of its first sound
    CODA = 3
    WHOLE_CODA = 4  # a checksum
    CODA_LENGTH = 5


SYLLABLE_WIDTH = len(SyllableColumn)


class PackedRows(NamedTuple):
    """As bytes, which join into a text's arrays far faster than tuples or small arrays do."""

    syllables: bytes  # see SyllableColumn
    rimes: bytes  # see RIME_WIDTH
    spelling: bytes  # checksums of its spelt endings


class EncodedToken(NamedTuple):
    """What is the same wherever a token, one piece of `line.split()`, occurs."""

    stresses: str  # a digit a syllable: 0 none, 1 primary, 2 secondary
    weak_rank: int  # 0 unless it is a weak word
    word: int  # a checksum of its letters
    usage: int  # its row in the table of usage
    unread: tuple[str, ...]  # its words that have no pronunciation
    syllables: bytes  # this and the rest are its PackedRows
    rimes: bytes
    spelling: bytes


def encode_line(line: str) -> tuple[EncodedToken, ...]:
    """The sound of each piece of `line.split()`."""
    return (_encode_short_line if len(line) <= _LONGEST_KEPT_LINE else _encode_line)(line)


def _encode_line(line: str) -> tuple[EncodedToken, ...]:
    tokens = read_tokens(line)
    if SHIFTING_WORDS.isdisjoint(chain.from_iterable(tokens)):
        return tuple(map(_encode, tokens))
    return tuple(
        _encode(said, before[-1])
        if before and said and said[0] in SHIFTING_WORDS
        else _encode(said)
        for before, said in zip([(), *tokens], tokens, strict=False)
    )


_encode_short_line = lru_cache(maxsize=4096)(_encode_line)  # rhyme, stress and flow all ask


@lru_cache(maxsize=200_000)
def _encode(said: tuple[str, ...], before: str = "") -> EncodedToken:
    if len(said) == 1 and not before and (rows := precomputed_rows(said[0])):
        unread: tuple[str, ...] = ()
    else:
        rows = compute_rows(said, before)
        unread = tuple(word for word, phones in pronounce(said).items() if not phones)
    letters = plain_letters(said)
    return EncodedToken(
        _stress_digits(rows.syllables),
        WEAK_RANKS.get("".join(said).strip("'"), 0),
        _checksum(letters),
        usage_row(letters),
        unread,
        *rows,
    )


def _stress_digits(syllables: bytes) -> str:
    stresses = numbers(syllables)[SyllableColumn.STRESS :: SYLLABLE_WIDTH]
    return "".join(["012"[stress] for stress in stresses])


def compute_rows(said: Sequence[str], before: str = "") -> PackedRows:
    variants = pronunciations(said, before)
    accented = variants[0]
    rimes = dict.fromkeys(
        (
            *rime(variant, at),
            max(0, at + len(accented) - len(variant)),
            _checksum("".join(variant[at][0].onset)),
            _checksum(_rhyming_sounds(variant[at:])),
        )
        for variant in variants
        for at in rime_starts(variant)
    )
    syllables = (
        (_STRESS_DIGITS.get(part[1], 0), vowel_code(part), *_consonants(part[0]))
        for part in accented
    )
    spelling = map(_checksum, _spelt_endings(plain_letters(said)))
    return PackedRows(_packed(syllables), _packed(rimes), _packed([spelling]))


def precomputed_rows(word: str) -> PackedRows | None:
    first_cut, cuts, rows = _precomputed()
    if (at := first_cut.get(word)) is None:
        return None
    start, second, third, end = cuts[at : at + 4]
    return PackedRows(rows[start:second], rows[second:third], rows[third:end])


@cache
def _precomputed() -> tuple[dict[str, int], tuple[int, ...], bytes]:
    """All words' rows end to end, where to cut these, and each word's first cut."""
    with np.load(PRECOMPUTED_TOKENS) as stored:
        words = stored["words"].tobytes().decode().split("\n")
        cuts = (0, *stored["sizes"].cumsum().tolist())
        first_cuts = range(0, len(cuts) - 1, len(PackedRows._fields))
        return dict(zip(words, first_cuts, strict=True)), cuts, stored["rows"].tobytes()


def _packed(rows: Iterable[Iterable[int]]) -> bytes:
    return array("I", list(chain.from_iterable(rows))).tobytes()


def numbers(rows: bytes) -> Sequence[int]:
    return memoryview(rows).cast("I")


def unpacked(tokens: Iterable[bytes], width: int) -> Ints:
    return np.frombuffer(b"".join(tokens), np.uintc).astype(np.intp).reshape(-1, width)


def plain_letters(said: Sequence[str]) -> str:
    return "".join(said).replace("'", "").replace(".", "")


def _consonants(syllable: Syllable) -> tuple[int, ...]:
    """The ids of the onset's first sound and the coda's, and the coda's checksum and length."""
    onset, _, coda, _ = syllable
    firsts = (CONSONANT_IDS[sounds[0]] if sounds else 0 for sounds in (onset, coda))
    return (*firsts, _checksum("".join(coda)), len(coda))


def _rhyming_sounds(accented: Sequence[AccentedSyllable]) -> str:
    """What a perfect rhyme shares, less any plural: "bowl" and "goals" have the same."""
    sounds = "".join("".join((*part.onset, part.vowel, *part.coda)) for part, _ in accented)
    return _PLURAL.sub("", sounds[len("".join(accented[0][0].onset)) :])


def _spelt_endings(letters: str) -> tuple[str, ...]:
    """Endings that eye rhymes (love, move) share, even in old spelling (loue, moove)."""
    plain = _SILENT_E.sub("", _DOUBLED.sub("", letters[-12:].translate(_OLD_SPELLING)))
    vowels, consonants = _LAST_LETTERS.findall(plain)[0]
    return (
        letters[-2:],
        letters[-3:],
        letters[-4:],
        vowels + consonants,
        vowels[-1:] + consonants,
        vowels[:1] + consonants,
        consonants,
    )


def _checksum(text: str) -> int:
    return crc32(text.encode())
