"""Centring the output layer. GPT-2's logits lie near -100, where bf16 counts in halves."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from torch import nn

# Each family names it differently: final_logit_softcapping, logits_soft_cap, softcap.
_SOFT_CAP = re.compile(r"soft_?cap")


def centre_head(network: Any) -> None:
    """Shift all of a token's logits alike, unless a soft cap would turn that into other odds.

    The output layer gets weights of its own, so that tied embeddings stay as they are.
    """
    settings = network.config.get_text_config().to_dict()
    if any(value and _SOFT_CAP.search(name) for name, value in settings.items()):
        return
    head = network.get_output_embeddings()
    head.weight = nn.Parameter(head.weight - head.weight.mean(0), requires_grad=False)


@contextmanager
def centred_if_frozen(network: Any) -> Iterator[None]:
    """For training. The layer gets its old weights back, so that it is saved as it came."""
    head = network.get_output_embeddings()
    weight = head.weight
    if not weight.requires_grad:
        centre_head(network)
    try:
        yield
    finally:
        head.weight = weight
