"""Rhyme density: Malmi's measure, as Raplyzer computes it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Self

from barsmith.phonetics.espeak import Phones, espeak_phones
from barsmith.text.words import words

LOOKBACK = 15

# One letter a class of vowels. Schwa has none, and a diphthong is two.
_CLASSES = {
    **{"ɑːɹ": "R", "əl": "L", "ɪɹ": "iɜ", "æ": "a", "ɐ": "a", "a": "a", "ɑ": "o", "ɔ": "o"},
    **{"o": "o", "ɛ": "e", "e": "e", "ɪ": "i", "i": "i", "ᵻ": "i", "ɚ": "ɜ", "ɜ": "ɜ"},
    **{"ʌ": "ʌ", "u": "u", "ʊ": "ʊ"},
}
_VOWEL = re.compile("|".join(_CLASSES))


@lru_cache(maxsize=200_000)
def vowel_classes(phones: Phones) -> str:
    return "".join(_CLASSES[vowel] for phone in phones for vowel in _VOWEL.findall(phone))


@dataclass
class VowelStream:
    """A text as one stream of vowels, to which words are added one by one."""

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
        vowels = {word: vowel_classes(phones) for word, phones in espeak_phones(spoken).items()}
        return [self.add(word, vowels[word]) for word in spoken if vowels[word]]


def rhyme_runs(lines: Iterable[str], lookback: int = LOOKBACK) -> list[int]:
    """The longest vowel run of each counted word. Repeated lines are dropped first."""
    distinct = dict.fromkeys(tuple(words(line)) for line in lines)
    return VowelStream(lookback).extend([word for line in distinct for word in line])


def rhyme_density(lines: Iterable[str], lookback: int = LOOKBACK) -> float:
    runs = rhyme_runs(lines, lookback)
    return sum(runs) / len(runs) if runs else 0.0


def signature(lookback: int = LOOKBACK) -> str:
    return f"phonemes:espeak-ng-1.52|lookback:{lookback}|shortest:2|version:1"
