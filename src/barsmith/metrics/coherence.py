"""Whether neighbouring lines are about the same thing, by the cosine of their embeddings."""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from transformers import PreTrainedModel, PreTrainedTokenizerBase

from barsmith.text.words import words

Vectors = NDArray[np.float32]
MAX_TOKENS = 128
_WORDLESS = "."


class Embedder:
    """A sentence-transformers encoder: the mean of a line's token states, at unit length."""

    def __init__(self, model: PreTrainedModel, tokenizer: PreTrainedTokenizerBase) -> None:
        self._model = model.eval()
        self._tokenizer = tokenizer

    @torch.inference_mode()
    def embed(self, lines: Sequence[str]) -> Vectors:
        """One row a line. A line with no words is like no other, so its row is zero."""
        texts = [" ".join(words(line)) or _WORDLESS for line in lines]
        batch = self._tokenizer(
            texts, padding=True, truncation=True, max_length=MAX_TOKENS, return_tensors="pt"
        ).to(self._model.device)
        states = self._model(**batch).last_hidden_state.float()
        sums = (states * batch["attention_mask"].unsqueeze(-1)).sum(dim=1).cpu()
        sums[[text == _WORDLESS for text in texts]] = 0
        return torch.nn.functional.normalize(sums).numpy()


def neighbour_similarity(verse: Vectors) -> tuple[float, int]:
    """The summed cosines of each line and the next, and how many such pairs there are."""
    return float((verse[:-1] * verse[1:]).sum()), len(verse) - 1


def shuffled_similarity(verses: Sequence[Vectors]) -> list[tuple[float, int]]:
    """The same for each verse's lines beside every line of the other verses.

    This is the mean over all shuffles across verses, so it carries no noise from drawing one.
    """
    sums = np.array([verse.sum(axis=0) for verse in verses], dtype=np.float64)
    total, lines = sums.sum(axis=0), sum(map(len, verses))
    return [
        (float(own @ (total - own)), len(verse) * (lines - len(verse)))
        for own, verse in zip(sums, verses, strict=True)
    ]
