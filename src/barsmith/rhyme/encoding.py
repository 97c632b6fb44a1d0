"""Lyrics as arrays: where each spoken word stands, and how it sounds."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from typing import NamedTuple
from zlib import crc32

import numpy as np

from barsmith.phonetics.pronounce import pronounce, shifts_stress
from barsmith.phonetics.reading import read_aloud, read_token, read_tokens
from barsmith.phonetics.stress import WEAK_RANKS
from barsmith.rhyme.rimes import (
    PRECEDING_VOWELS,
    Accent,
    Column,
    Ints,
    pronunciations,
    rime,
    rime_starts,
    vowel_code,
)
from barsmith.text.words import AD_LIB, words

_OLD_SPELLING = str.maketrans("yvw", "iuu", "'")
_DOUBLED = re.compile(r"(.)(?=\1)")
_SILENT_E = re.compile(r"(?:(?<=[aeiou].)|(?<=[aeiou]..))e(?=[sd]?$)")
_LAST_LETTERS = re.compile(r"([aeiou]*)([^aeiou]*)$")
_STRESS_DIGITS = {Accent.PRIMARY: "1", Accent.SECONDARY: "2"}


class EncodedToken(NamedTuple):
    """What is the same wherever a token, one piece of `line.split()`, occurs."""

    stresses: str  # a digit a syllable: 0 none, 1 primary, 2 secondary
    vowel_codes: tuple[int, ...]  # a syllable each, as in the VOWEL_BEFORE column
    rimes: tuple[tuple[int, ...], ...]  # the columns, then the syllable's number and its onset
    weak_rank: int  # 0 unless it is a weak word
    word: int  # a checksum of its letters
    spelling: tuple[int, ...]  # checksums of its spelt endings


def encode_line(line: str) -> list[EncodedToken]:
    """The sound of each piece of `line.split()`."""
    encoded, before = [], ""
    for said in read_tokens(line):
        encoded.append(_encode(said, before if said and shifts_stress(said[0]) else ""))
        before = said[-1] if said else ""
    return encoded


def encode_token(token: str) -> EncodedToken:
    """The sound of a token that stands alone."""
    return _encode(read_token(token), "")


@lru_cache(maxsize=200_000)
def _encode(parts: tuple[str, ...], before: str) -> EncodedToken:
    variants = pronunciations(parts, before)
    accented = variants[0]
    rimes = dict.fromkeys(
        (
            *rime(variant, at),
            max(0, at + len(accented) - len(variant)),
            _checksum("".join(variant[at][0].onset)),
        )
        for variant in variants
        for at in rime_starts(variant)
    )
    letters = "".join(parts).replace("'", "").replace(".", "")
    return EncodedToken(
        "".join(_STRESS_DIGITS.get(accent, "0") for _, accent in accented),
        tuple(map(vowel_code, accented)),
        tuple(rimes),
        WEAK_RANKS.get("".join(parts).strip("'"), 0),
        _checksum(letters),
        tuple(map(_checksum, _spelt_endings(letters))),
    )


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


class SpokenWord(NamedTuple):
    """A token that can rhyme."""

    line: int
    word: int
    sound: EncodedToken


def mask_words(text: str) -> str:
    """Take out the words, but leave every token and character in its place."""
    return re.sub(r"\S", "-", text)


def spoken_words(lines: Sequence[str]) -> list[SpokenWord]:
    """The tokens that have a syllable, less the bracketed ad-libs of a line."""
    pronounce(read_aloud(" ".join({token for line in lines for token in line.split()})))
    found = []
    for number, line in enumerate(lines):
        if "(" in line and words(AD_LIB.sub("", line)):
            line = AD_LIB.sub(lambda ad_lib: mask_words(ad_lib[0]), line)
        sounds = enumerate(encode_line(line))
        found += [SpokenWord(number, word, sound) for word, sound in sounds if sound.stresses]
    return found


def _matrix(rows: Sequence[tuple[int, ...]]) -> Ints:
    return np.fromiter(chain.from_iterable(rows), np.intp).reshape(len(rows), -1)


@dataclass(frozen=True)
class EncodedText:
    # One entry a word.
    line: Ints  # counting only lines that have a spoken word
    start: Ints  # the number of its first syllable in the text
    stop: Ints
    weak_rank: Ints
    word: Ints
    spelling: Ints
    # One entry a line.
    first_word: Ints
    last_word: Ints
    # One entry a syllable.
    vowel_codes: Ints
    # One entry a rime.
    rimes: Ints
    rime_word: Ints
    rime_syllable: Ints
    onset: Ints

    @classmethod
    def of(cls, spoken: Sequence[SpokenWord]) -> "EncodedText":
        numbers, _, sounds = zip(*spoken, strict=True)
        _, vowel_codes, rimes, weak_rank, word, spelling = zip(*sounds, strict=True)
        _, first_word, line = np.unique(numbers, return_index=True, return_inverse=True)
        lengths = np.array(list(map(len, vowel_codes)))
        start = lengths.cumsum() - lengths
        stream = np.fromiter(chain.from_iterable(vowel_codes), np.intp)
        rows = _matrix(list(chain.from_iterable(rimes)))
        rime_word = np.repeat(np.arange(len(spoken)), list(map(len, rimes)))
        rime_syllable = start[rime_word] + rows[:, -2]
        for back, column in enumerate(
            PRECEDING_VOWELS, start=1
        ):  # across words, but not across lines
            inside = rime_syllable - back >= start[first_word[line[rime_word]]]
            rows[:, column] = stream.take(rime_syllable - back, mode="clip") * inside
        return cls(
            line=line,
            start=start,
            stop=start + lengths,
            weak_rank=np.array(weak_rank),
            word=np.array(word),
            spelling=_matrix(spelling),
            first_word=first_word,
            last_word=np.append(first_word[1:], len(spoken)) - 1,
            vowel_codes=stream,
            rimes=np.ascontiguousarray(rows[:, : len(Column)]),
            rime_word=rime_word,
            rime_syllable=rime_syllable,
            onset=rows[:, -1],
        )
