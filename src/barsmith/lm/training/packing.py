"""Packs texts end to end into blocks, so that no step is spent on padding."""

import random
from collections.abc import Sequence
from typing import Any

import torch

from barsmith.training.batches import Examples

IGNORED = -100
_TEXTS_AT_ONCE = 500


def pack(
    texts: Sequence[str],
    tokenizer: Any,
    block: int,
    limit: int | None,
    seed: int,
    start_token: int | None = None,
) -> Examples:
    """Inputs and next-token labels for up to `limit` blocks, from shuffled texts.

    A `start_token` other than the end-of-text token opens every text and every block.
    """
    shuffled = random.Random(seed).sample(texts, len(texts))
    end = tokenizer.eos_token_id
    opening = [] if start_token is None or start_token == end else [start_token]
    stream = [] if opening else [end]
    for start in range(0, len(shuffled), _TEXTS_AT_ONCE):
        if limit is not None and len(stream) > limit * block:
            break
        batch = shuffled[start : start + _TEXTS_AT_ONCE]
        for ids in tokenizer(batch, add_special_tokens=False, split_special_tokens=True).input_ids:
            stream += [*opening, *ids, end]
    # Padding is masked by position, so the real end-of-text tokens are still learnt.
    padding = -len(stream[1:]) % block
    inputs = torch.tensor(stream[:-1] + [end] * padding, dtype=torch.long).view(-1, block)
    labels = torch.tensor(stream[1:] + [IGNORED] * padding, dtype=torch.long).view(-1, block)
    if opening:
        # Such a model expects it at position 0, and never has to predict it.
        labels[inputs[:, 0] != opening[0], 0] = IGNORED
        labels[labels == opening[0]] = IGNORED
        inputs[:, 0] = opening[0]
    learnt = (labels != IGNORED).any(1)
    inputs, labels = inputs[learnt], labels[learnt]
    return inputs[:limit], labels[:limit]
