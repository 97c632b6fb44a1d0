"""Rhyme density: Malmi's measure, as Raplyzer computes it."""

import re
from array import array
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Self

import numpy as np
from numpy.typing import NDArray

from barsmith.phonetics.espeak import Phones, word_phones
from barsmith.text.words import words
from barsmith.utils.errors import UserError

LOOKBACK = 15
_MOST_PAIRS = 2**18  # of words compared at a time, which keeps memory flat

# One letter a class of vowels. Schwa has none, and a diphthong is two.
_CLASSES = {
    **{"ɑːɹ": "R", "əl": "L", "ɪɹ": "iɜ", "æ": "a", "ɐ": "a", "a": "a", "ɑ": "o", "ɔ": "o"},
    **{"o": "o", "ɛ": "e", "e": "e", "ɪ": "i", "i": "i", "ᵻ": "i", "ɚ": "ɜ", "ɜ": "ɜ"},
    **{"ʌ": "ʌ", "u": "u", "ʊ": "ʊ"},
}
_ENDS_WORD = 1 << 16  # this bit of a vowel's code lies above its letter, and below its word
_VOWEL = re.compile("|".join(_CLASSES))


def vowel_classes(phones: Phones) -> str:
    return "".join(map(_phone_classes, phones))


@lru_cache(maxsize=200_000)
def _phone_classes(phone: str) -> str:
    return "".join(_CLASSES[vowel] for vowel in _VOWEL.findall(phone))


@lru_cache(maxsize=200_000)
def _word_classes(word: str) -> str:
    return vowel_classes(word_phones(word))


@lru_cache(maxsize=200_000)
def _vowel_codes(word: str) -> bytes:
    """For each vowel, a number that holds its letter and its word's hash.

    A word without vowels has one with no letter, so that the codes also tell lines apart.
    """
    owner = hash(word) & -2 * _ENDS_WORD
    codes = array("q", [owner | ord(vowel) for vowel in vowel_classes(word_phones(word)) or "\0"])
    codes[-1] |= _ENDS_WORD
    return codes.tobytes()


@dataclass
class VowelStream:
    """A text as one stream of vowels, to which a search adds words one by one.

    For a whole text, `rhyme_runs` gives the same runs several times faster.
    """

    lookback: int = LOOKBACK
    vowels: str = ""
    owners: list[str] = field(default_factory=list)  # the word that each vowel is in
    ends: list[int] = field(default_factory=list)  # where the last `lookback` words end,
    pairs: list[str] = field(default_factory=list)  # and the last two vowels at each of these

    def copy(self) -> Self:
        return type(self)(self.lookback, self.vowels, self.owners[:], self.ends[:], self.pairs[:])

    def add(self, word: str, vowels: str) -> int:
        """Append a word that has vowels. Returns its longest run, or 0 for less than two."""
        self.vowels = stream = self.vowels + vowels
        owners, ends, pairs = self.owners, self.ends, self.pairs
        owners += [word] * len(vowels)
        last, pair = len(stream) - 1, stream[-2:]
        longest, at = 0, -1
        for _ in range(pairs.count(pair)):
            at = pairs.index(pair, at + 1)
            end = theirs = ends[at]
            ours = last
            while (
                ours > end
                and theirs >= 0
                and stream[theirs] == stream[ours]
                and owners[theirs] != owners[ours]
            ):
                ours, theirs = ours - 1, theirs - 1
            if last - ours > longest:
                longest = last - ours
        ends.append(last)
        pairs.append(pair)
        if len(ends) > self.lookback:
            del ends[0], pairs[0]
            if last > 4096:
                self._forget()
        return longest if longest > 1 else 0

    def _forget(self) -> None:
        """Drop what no run can reach. Runs do not overlap, so none is longer than the window."""
        unreachable = max(0, 2 * self.ends[0] - len(self.vowels) - 1024)
        self.vowels = self.vowels[unreachable:]
        del self.owners[:unreachable]
        self.ends = [end - unreachable for end in self.ends]

    def extend(self, spoken: Sequence[str]) -> list[int]:
        """Append words. Returns the run of each one that counts."""
        return [self.add(word, vowels) for word in spoken if (vowels := _word_classes(word))]


def rhyme_runs(lines: Iterable[str], lookback: int = LOOKBACK) -> list[int]:
    """The longest vowel run of each counted word. Repeated lines are dropped first."""
    runs: list[int] = _runs(lines, lookback).tolist()
    return runs


def _runs(lines: Iterable[str], lookback: int) -> NDArray[np.intp]:
    if lookback < 1:
        raise UserError(f"lookback is {lookback}; give a number from 1 up")
    distinct = dict.fromkeys([b"".join(map(_vowel_codes, words(line))) for line in lines])
    codes = np.frombuffer(b"".join(distinct), np.int64)
    codes = codes[codes.astype(np.uint16) > 0]
    ends = (codes & _ENDS_WORD).nonzero()[0]
    return _longest_runs(codes.astype(np.uint16), codes // (2 * _ENDS_WORD), ends, lookback)


def _longest_runs(
    stream: NDArray[np.uint16], owners: NDArray[np.int64], ends: NDArray[np.intp], lookback: int
) -> NDArray[np.intp]:
    """For each word's end, the longest run that it shares with one of the ends before it."""
    last_two = stream[ends].astype(np.int32) << 16 | stream[ends - 1]
    padded = np.concatenate([np.zeros(lookback, np.int32), last_two])
    # Row k holds, for each word, the last two vowels of the word `lookback - k` before it.
    before = np.ndarray((lookback, len(ends)), np.int32, padded, strides=padded.strides * 2)
    longest = np.zeros(len(ends), np.intp)
    block = max(1, _MOST_PAIRS // lookback)
    for start in range(0, len(ends), block):
        alike = before[:, start : start + block] == last_two[start : start + block]
        row, word = np.divmod(alike.ravel().nonzero()[0], alike.shape[1])
        word += start
        ours, theirs = ends[word], ends[word + row - lookback]
        room = np.minimum(ours - theirs, theirs + 1)  # runs do not overlap
        run = 0
        while len(word):
            goes_on = (stream[ours] == stream[theirs]) & (owners[ours] != owners[theirs])
            kept = (goes_on & (room > run)).nonzero()[0]
            word, room, ours, theirs = word[kept], room[kept], ours[kept] - 1, theirs[kept] - 1
            run += 1
            longest[word] = run
    return longest * (longest > 1)


def rhyme_density(lines: Iterable[str], lookback: int = LOOKBACK) -> float:
    runs = _runs(lines, lookback)
    return int(runs.sum()) / max(len(runs), 1)


def signature(lookback: int = LOOKBACK) -> str:
    return f"phonemes:espeak-ng-1.52|lookback:{lookback}|shortest:2|version:1"
