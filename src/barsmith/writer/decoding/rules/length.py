"""Syllables a line."""

from collections.abc import Sequence

import numpy as np

from barsmith.phonetics.syllables import count_syllables
from barsmith.writer.decoding.draft import Draft, Rule, Scores, forbid
from barsmith.writer.decoding.vocabulary import Vocabulary

SHORTEST, USUAL, LONGEST, LEEWAY = 9, 11, 13, 2


def range_near(lines: Sequence[str]) -> tuple[int, int]:
    """The range for lines that go with these, kept to what a bar can hold."""
    mean = round(sum(map(count_syllables, lines)) / len(lines)) if lines else USUAL
    middle = min(max(mean, SHORTEST), LONGEST)
    return middle - LEEWAY, middle + LEEWAY


class Length(Rule):
    def __init__(self, vocabulary: Vocabulary, syllables: tuple[int, int]) -> None:
        self.fewest, self.most = syllables
        after = np.arange(self.most + 1)[:, None] + vocabulary.syllables
        self._going_on = forbid(after >= self.most)
        self._ending = forbid((after < self.fewest) | (after > self.most))

    def going_on(self, drafts: Sequence[Draft]) -> Scores:
        return self._going_on[[draft.syllables for draft in drafts]]

    def ending(self, drafts: Sequence[Draft]) -> Scores:
        return self._ending[[draft.syllables for draft in drafts]]

    def accepts(self, line: str) -> bool:
        return self.fewest <= count_syllables(line) <= self.most
