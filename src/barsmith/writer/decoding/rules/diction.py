"""Vivid words: left alone, a search for likely lines finds only the blandest."""

from collections.abc import Sequence

import numpy as np

from barsmith.conf.writer import Search
from barsmith.writer.decoding.draft import Draft, Rule, Scores
from barsmith.writer.decoding.vocabulary import Vocabulary

RARE_ZIPF, OBSCURE_ZIPF, TYPICAL_ZIPF = 4.0, 2.5, 5.8
FURTHER_RARE_WORD = 0.3  # one rare word colours a line; a string of them is noise
LIST_COST = 1.5  # three big words in a row are on their way to a list, not a sentence
PRIOR_USES = 2


class Diction(Rule):
    def __init__(self, vocabulary: Vocabulary, settings: Search) -> None:
        zipf, uses = vocabulary.zipf, vocabulary.uses
        # Unless rap's own words are favoured, the model drifts back to the prose it knows best.
        expected = uses.sum() * 10 ** (vocabulary.english_zipf - 9)
        in_rap = np.log((uses + PRIOR_USES) / (expected + PRIOR_USES)).clip(-2, 0.7)
        self.register: np.ndarray = settings.rap_word * in_rap * ~vocabulary.is_weak
        # Dividing out some of a word's plain frequency favours what the context itself calls for.
        rarity = np.log(np.float32(10)) * (TYPICAL_ZIPF - zipf.clip(3.5, 6.5))
        self.usual = self.register + settings.specific_word * rarity
        is_name = vocabulary.table(lambda word: word in vocabulary.counts.spellings) > 0
        self.is_rare = (zipf < RARE_ZIPF) & (zipf > OBSCURE_ZIPF) & ~is_name
        self.rare = np.float32(settings.rare_word) * self.is_rare
        self.is_big = ~vocabulary.is_small
        self.listing = np.float32(LIST_COST) * self.is_big

    def reward(self, drafts: Sequence[Draft]) -> Scores:
        return np.stack([self._after(list(draft.words)) for draft in drafts])

    def _after(self, line: list[int]) -> np.ndarray:
        if not line:  # a reward here would have every line drop its subject
            return self.register
        rare_so_far = int(self.is_rare[line].sum())
        scores: np.ndarray = self.usual + FURTHER_RARE_WORD**rare_so_far * self.rare
        return scores - self.listing if self.is_big[line[-2:]].sum() == 2 else scores
