"""The syllables on either side of each syllable, within its line."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from barsmith.rhyme.encoding import EncodedText
from barsmith.rhyme.rimes import IDS, Column, Floats, Ints, sound_tables

REACH = 4  # syllables


class Comparison(NamedTuple):
    """Two syllables' neighbours side by side, as direction × step × pair; backwards is first."""

    inside: NDArray[np.bool_]  # both lie in their lines, and neither has reached the other's start
    likeness: Floats  # of their vowels, from 0 to 1
    stresses: NDArray[np.int8]  # how many of the two are stressed
    other_word: NDArray[np.bool_]


class Neighbours(NamedTuple):
    """As direction × step × syllable."""

    steps: Ints
    vowel: NDArray[np.int16]  # 0 beyond the line
    stressed: NDArray[np.int8]
    word: NDArray[np.uint32]
    stress_offset: Ints  # direction × syllable: to the nearest stress within reach, or else 0

    def compare(self, x: Ints, y: Ints) -> Comparison:
        """For syllables `x` and later syllables `y`."""
        ours, theirs = self.vowel.take(x, 2), self.vowel.take(y, 2)
        return Comparison(
            inside=(ours * theirs > 0) & (np.abs(self.steps) < y - x),
            likeness=vowel_likeness().take(ours * IDS + theirs),
            stresses=self.stressed.take(x, 2) + self.stressed.take(y, 2),
            other_word=self.word.take(x, 2) != self.word.take(y, 2),
        )


def neighbours(text: EncodedText, reach: int = REACH) -> Neighbours:
    steps = np.outer([-1, 1], np.arange(1, reach + 1))[..., None]
    line = text.line[text.syllable_word]
    at = np.arange(len(line)) + steps
    inside = (at >= text.start[text.first_word[line]]) & (at < text.stop[text.last_word[line]])
    stressed, vowel = np.divmod(text.vowel_codes.astype(np.int16), IDS // 2)
    near_stressed = stressed.astype(np.int8).take(at, mode="clip") * inside
    return Neighbours(
        steps=steps,
        vowel=vowel.take(at, mode="clip") * inside,
        stressed=near_stressed,
        word=text.word.astype(np.uint32)[text.syllable_word].take(at, mode="clip"),
        stress_offset=(near_stressed.argmax(1) + 1) * near_stressed.any(1) * steps[:, 0],
    )


@cache
def vowel_likeness() -> Floats:
    """By pair of ids: 1 for the same vowel, down to 0 for vowels that do not rhyme."""
    likeness: Floats = np.clip(1 + sound_tables()[Column.VOWEL] / 4, 0, 1)
    return likeness
