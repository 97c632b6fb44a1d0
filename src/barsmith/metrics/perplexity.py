"""Perplexity and bits per byte on held-out verses."""

import math
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from barsmith.lm.network.loading import LanguageModel

MAX_TOKENS = 256
# The models that have a perplexity, each named after its corpus. All are tested on the first.
CORPORA = ("slurs", "mitislurs")


def verse_counts(model: "LanguageModel", text: str) -> tuple[float, int, int]:
    """The nats, tokens and bytes of a verse's first MAX_TOKENS tokens."""
    import torch  # the formulas below are read without it

    ids = model.encode(text)[:MAX_TOKENS]
    tokens = torch.tensor([model.start_token, *ids], device=model.network.device)
    with torch.inference_mode():
        logits = model.network(tokens[None, :-1], use_cache=False).logits[0]
    nats = torch.nn.functional.cross_entropy(logits.float(), tokens[1:], reduction="sum").item()
    return nats, len(ids), len(model.tokenizer.decode(ids).encode())


def perplexity(nats: float, tokens: float, size: float) -> float:
    return math.exp(nats / tokens)


def bits_per_byte(nats: float, tokens: float, size: float) -> float:
    return nats / math.log(2) / size
