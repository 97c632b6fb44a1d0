"""Attention for many new tokens under a mask, without a copy of the keys for each query head."""

from typing import Any

import torch
from torch import Tensor, nn
from transformers import AttentionInterface, AttentionMaskInterface
from transformers.masking_utils import eager_mask

NAME = "tree_attention"


def _attend(
    module: nn.Module,
    query: Tensor,
    key: Tensor,
    value: Tensor,
    attention_mask: Tensor,
    scaling: float | None = None,
    **_: Any,
) -> tuple[Tensor, None]:
    rows, heads, tokens, size = query.shape
    stacked = (query * (scaling or size**-0.5)).to(key.dtype).reshape(rows, key.shape[1], -1, size)
    mask = attention_mask.to(key.dtype)
    if key.dtype == torch.bfloat16 and key.is_cpu:  # the fused kernel is no faster than in fp32
        scores = (stacked @ key.mT).view(rows, heads, tokens, -1).add_(mask)
        mixed = scores.softmax(-1).view(*stacked.shape[:3], -1) @ value
    else:
        mask = mask.repeat(1, 1, heads // key.shape[1], 1)
        mixed = nn.functional.scaled_dot_product_attention(stacked, key, value, mask, scale=1)
    return mixed.to(query.dtype).reshape(rows, heads, tokens, -1).transpose(1, 2), None


AttentionInterface.register(NAME, _attend)
AttentionMaskInterface.register(NAME, eager_mask)


def use_tree_attention(network: Any) -> bool:
    """Whether the network took it. One with an attention of its own keeps that."""
    if network.config._attn_implementation == "sdpa":
        network.set_attn_implementation(NAME)
    return bool(network.config._attn_implementation == NAME)
