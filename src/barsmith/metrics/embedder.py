"""Embeds lines, so that a cosine says whether two are about the same thing."""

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
