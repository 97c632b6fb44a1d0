"""Vivid words: left alone, a search for likely lines finds only the blandest."""

from collections.abc import Sequence

import numpy as np

from barsmith.writer.draft import Draft, Rule, Scores
from barsmith.writer.vocabulary import Vocabulary

RARE_ZIPF, OBSCURE_ZIPF, TYPICAL_ZIPF = 4.0, 2.5, 5.8


class Diction(Rule):
    def __init__(self, vocabulary: Vocabulary, specific: float, rare: float) -> None:
        zipf = vocabulary.zipf
        # Dividing out some of a word's plain frequency favours what the context itself calls for.
        self.specific = specific * np.log(np.float32(10)) * (TYPICAL_ZIPF - zipf.clip(3.5, 6.5))
        is_name = vocabulary.table(lambda word: word in vocabulary.counts.spellings) > 0
        self.is_rare = (zipf < RARE_ZIPF) & (zipf > OBSCURE_ZIPF) & ~is_name
        self.rare = np.float32(rare) * self.is_rare

    def reward(self, drafts: Sequence[Draft]) -> Scores:
        # One rare word colours a line; a string of them is noise.
        so_far = np.array([self.is_rare[list(draft.words)].sum() for draft in drafts])
        scores: np.ndarray = (
            self.specific + np.float32(0.4) ** so_far[:, None].astype(np.float32) * self.rare
        )
        return scores
