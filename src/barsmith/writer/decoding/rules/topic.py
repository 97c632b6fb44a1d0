"""Words near the topic, as the language model's own embeddings place them."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import torch
from torch.nn.functional import embedding_bag, normalize

from barsmith.writer.decoding.draft import Draft, Rule, Scores
from barsmith.writer.decoding.vocabulary import Vocabulary

COMMON_ZIPF = 5.5
UNRELATED, CLOSE = 0.15, 0.45  # cosines


@lru_cache(maxsize=1)
def _meanings(vocabulary: Vocabulary) -> np.ndarray:
    table = vocabulary.model.network.get_input_embeddings().weight.detach().float().cpu()
    tokens = torch.tensor([token for word in vocabulary.tokens for token in word])
    starts = torch.tensor([0, *map(len, vocabulary.tokens[:-1])]).cumsum(0)
    vectors = embedding_bag(tokens, table, starts)
    return normalize(vectors - vectors.mean(0)).numpy()


class Topic(Rule):
    def __init__(self, vocabulary: Vocabulary, topic: Sequence[str], weight: float) -> None:
        telling = ~vocabulary.is_weak & (vocabulary.zipf < COMMON_ZIPF)
        subjects = [word for word in vocabulary.numbers(topic) if telling[word]]
        meanings = _meanings(vocabulary)
        nearness = (meanings @ meanings[subjects].T).max(axis=1, initial=UNRELATED)
        worth = telling * np.interp(nearness, [UNRELATED, CLOSE], [0, weight])
        self.scores: np.ndarray = worth.astype(np.float32)

    def reward(self, drafts: Sequence[Draft]) -> Scores:
        return self.scores
