"""Stanzas as arrays: how each syllable sounds, and where it stands."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, chain, pairwise
from typing import NamedTuple

import numpy as np

from barsmith.rhyme.rimes import Column, Ints
from barsmith.rhyme.tokens import (
    NUMBER_SIZE,
    RIME_WIDTH,
    SYLLABLE_WIDTH,
    SyllableColumn,
    encode_line,
    unpacked,
)

_PAUSE_MARKS = tuple(",.;:!?…—–")
_CLOSING_MARKS = ")\"'”’"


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
        self.sounds = Sounds(*np.concatenate(lines).T)
        self.line_lengths = np.array(list(map(len, lines)))
        self.line_ends = self.line_lengths.cumsum() - 1
        self.lines_in_stanza = Places.of(np.array(list(map(len, stanzas))))
        self.in_line = Places.of(self.line_lengths)
        self.in_stanza = Places.of(np.bincount(self.lines_in_stanza.group[self.in_line.group]))


def sound_rows(lines: Sequence[str]) -> list[Ints]:
    """For each line: a row for each syllable, with the fields of `Sounds`."""
    encoded = list(map(encode_line, lines))
    tokens = list(chain.from_iterable(encoded))
    counts = _ints([len(one.stresses) for one in tokens])
    syllables = unpacked([one.syllables for one in tokens], SYLLABLE_WIDTH)
    token, before, after = Places.of(counts)
    written = " ".join(lines).split()
    first_rimes = [one.rimes[: RIME_WIDTH * NUMBER_SIZE] for one in tokens]
    rimes = unpacked(first_rimes, RIME_WIDTH).repeat(counts[counts > 0], 0)
    ends_word = after == 0
    sounds = Sounds(
        stress=syllables[:, SyllableColumn.STRESS],
        vowel=syllables[:, SyllableColumn.VOWEL_CODE],
        word=_ints([one.word for one in tokens])[token] + before,
        weak_rank=_ints([one.weak_rank for one in tokens])[token],
        starts_word=1 * (before == 0),
        ends_word=1 * ends_word,
        letters=(_ints(map(_letters, written)) * (counts == 1))[token],
        coda=(1 + rimes[:, Column.LAST_CONSONANT]) * ends_word,
        accent=(1 + rimes[:, Column.ACCENT]) * ends_word,
        pause=_ints(map(_pauses, written))[token] * ends_word,
    )
    rows = np.array(sounds).T
    cuts = np.append(0, counts.cumsum())[[0, *accumulate(map(len, encoded))]]
    return [rows[start:stop] for start, stop in pairwise(cuts.tolist())]


def _ints(values: Iterable[int]) -> Ints:
    return np.fromiter(values, np.intp)


def _letters(token: str) -> int:
    return len(token) if token.isalnum() else sum(map(str.isalnum, token))


def _pauses(token: str) -> bool:
    return token.rstrip(_CLOSING_MARKS).endswith(_PAUSE_MARKS)


def earlier(values: Ints, places: Places, back: int) -> Ints:
    """The value `back` places earlier in the same group, or later if negative; else 0."""
    inside = places.before >= back if back > 0 else places.after >= -back
    return values.take(np.arange(len(values)) - back, mode="clip") * inside
