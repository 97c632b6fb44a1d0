"""Stanzas as arrays: how each syllable sounds, and where it stands."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from barsmith.rhyme.rimes import Column, Ints
from barsmith.rhyme.tokens import EncodedToken, SyllableColumn, encode_line, numbers, packed

_PAUSE = re.compile(r"""[,.;:!?…—–][)"'”’]*$""")


class Sounds(NamedTuple):
    """One entry a syllable."""

    stress: Ints  # 0 none, 1 primary, 2 secondary
    vowel: Ints
    word: Ints  # the same for the same syllable of the same word
    weak_rank: Ints
    starts_word: Ints
    ends_word: Ints
    letters: Ints  # this and the rest are 0 unless the syllable ends a word
    coda: Ints
    accent: Ints
    pause: Ints  # whether punctuation follows


class Places(NamedTuple):
    """For each member of some groups: its group, and how many of that come before and after it."""

    group: Ints
    before: Ints
    after: Ints

    @classmethod
    def of(cls, lengths: Ints) -> "Places":
        group = np.repeat(np.arange(len(lengths)), lengths)
        after = lengths.cumsum()[group] - 1 - np.arange(len(group))
        return cls(group, lengths[group] - 1 - after, after)


class Stanzas:
    """Made from each line's `sound_rows`. No stanza or line may be empty."""

    def __init__(self, stanzas: Sequence[Sequence[Ints]]) -> None:
        lines = list(chain.from_iterable(stanzas))
        self.sounds = Sounds(*np.concatenate(lines).T.astype(np.intp, order="C"))
        self.line_lengths = np.array(list(map(len, lines)))
        self.line_ends = self.line_lengths.cumsum() - 1
        self.lines_in_stanza = Places.of(np.array(list(map(len, stanzas))))
        self.in_line = Places.of(self.line_lengths)
        self.in_stanza = Places.of(np.bincount(self.lines_in_stanza.group[self.in_line.group]))


def sound_rows(line: str) -> Ints:
    """A row for each syllable, with the fields of `Sounds`."""
    rows = b"".join(map(_token_rows, line.split(), encode_line(line)))
    return np.frombuffer(rows, np.uintc).reshape(-1, len(Sounds._fields))


@lru_cache(maxsize=50_000)
def _token_rows(token: str, sound: EncodedToken) -> bytes:
    vowels = numbers(sound.syllables)[SyllableColumn.VOWEL_CODE :: len(SyllableColumn)]
    rime, last = numbers(sound.rimes), len(vowels) - 1
    rows = []
    for at, (stress, vowel) in enumerate(zip(sound.stresses, vowels, strict=True)):
        ending = (0, 0, 0, 0)
        if at == last:
            letters = 0 if at else sum(map(str.isalnum, token))
            coda, accent = 1 + rime[Column.LAST_CONSONANT], 1 + rime[Column.ACCENT]
            ending = (letters, coda, accent, bool(_PAUSE.search(token)))
        word = (sound.word + at) % 2**32
        rows.append((int(stress), vowel, word, sound.weak_rank, at == 0, at == last, *ending))
    return packed(rows)


def earlier(values: Ints, places: Places, back: int) -> Ints:
    """The value `back` places earlier in the same group, or later if negative; else 0."""
    inside = places.before >= back if back > 0 else places.after >= -back
    return values.take(np.arange(len(values)) - back, mode="clip") * inside
