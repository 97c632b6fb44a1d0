"""Vivid words: left alone, a search for likely lines finds only the blandest."""

from collections.abc import Sequence

import numpy as np

from barsmith.writer.draft import Draft, Rule, Scores
from barsmith.writer.vocabulary import Vocabulary

RARE_ZIPF, OBSCURE_ZIPF, TYPICAL_ZIPF = 4.0, 2.5, 5.8
FURTHER_RARE_WORD = 0.3  # one rare word colours a line; a string of them is noise
LIST_COST = 1.5  # three big words in a row are on their way to a list, not a sentence


class Diction(Rule):
    def __init__(self, vocabulary: Vocabulary, specific: float, rare: float) -> None:
        zipf = vocabulary.zipf
        # Dividing out some of a word's plain frequency favours what the context itself calls for.
        self.specific = specific * np.log(np.float32(10)) * (TYPICAL_ZIPF - zipf.clip(3.5, 6.5))
        is_name = vocabulary.table(lambda word: word in vocabulary.counts.spellings) > 0
        self.is_rare = (zipf < RARE_ZIPF) & (zipf > OBSCURE_ZIPF) & ~is_name
        self.rare = np.float32(rare) * self.is_rare
        self.is_big = ~vocabulary.is_small
        self.listing = np.float32(LIST_COST) * self.is_big

    def reward(self, drafts: Sequence[Draft]) -> Scores:
        return np.stack([self._after(list(draft.words)) for draft in drafts])

    def _after(self, line: list[int]) -> np.ndarray:
        scores: np.ndarray = (
            self.specific + FURTHER_RARE_WORD ** int(self.is_rare[line].sum()) * self.rare
        )
        return scores - self.listing if self.is_big[line[-2:]].sum() == 2 else scores
