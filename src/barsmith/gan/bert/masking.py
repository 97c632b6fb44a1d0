"""How BERT reads a line, in training and in enhancement alike."""

from collections.abc import Sequence
from typing import Any

from torch import Tensor

MOST_TOKENS = 32
CLOSING_TOKENS = 2  # the full stop and [SEP]


def tokenize(tokenizer: Any, lines: Sequence[Sequence[str]]) -> Tensor:
    """Padded token ids for lines of words. A long line loses its start, never its end."""
    tokenizer.truncation_side = "left"
    # Without the full stop, BERT takes a mask at the end for punctuation.
    texts = [f"{' '.join(line)} ." for line in lines]
    ids: Tensor = tokenizer(
        texts, padding=True, truncation=True, max_length=MOST_TOKENS, return_tensors="pt"
    )["input_ids"]
    return ids


def logits_at(bert: Any, ids: Tensor, wanted: Tensor) -> Tensor:
    """Logits at the `wanted` places only: the output layer costs a quarter of the model."""
    real = ids != bert.config.pad_token_id
    width = int(real.sum(1).max())
    states = bert.bert(ids[:, :width], attention_mask=real[:, :width]).last_hidden_state
    logits: Tensor = bert.cls(states[wanted[:, :width]])
    return logits
