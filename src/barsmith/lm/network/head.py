"""GPT-2's logits lie near -100, where bf16 counts in halves. Centring changes no probability."""

from typing import Any

from torch import nn


def centre_head(network: Any) -> None:
    """The output layer gets weights of its own, so that tied embeddings stay as they are."""
    head = network.get_output_embeddings()
    head.weight = nn.Parameter(head.weight - head.weight.mean(0), requires_grad=False)
