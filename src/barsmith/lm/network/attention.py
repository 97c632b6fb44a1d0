"""Attention as two matrix products, which on a CPU beat PyTorch's fused kernel."""

from typing import Any

import torch
from torch import Tensor, nn
from transformers import AttentionInterface, AttentionMaskInterface
from transformers.masking_utils import eager_mask

_NAME = "matrix_products"
# Others may cap their scores, or add sinks or biases to them, which _attend does not.
PLAIN_ATTENTION = frozenset({"gpt2", "granite", "llama", "mistral", "qwen2", "qwen3"})


def _attend(
    module: nn.Module,
    query: Tensor,
    key: Tensor,
    value: Tensor,
    attention_mask: Tensor,
    scaling: float,
    dropout: float = 0.0,
    **_: Any,
) -> tuple[Tensor, None]:
    rows, heads, tokens, size = query.shape
    # Heads that share their keys are stacked, so that the keys are not copied for each.
    stacked = rows, key.shape[1], -1
    scores = (query.reshape(*stacked, size) @ key.mT).view(rows, heads, tokens, -1)
    weights = torch.add(attention_mask.to(scores.dtype), scores, alpha=scaling).softmax(-1)
    weights = nn.functional.dropout(weights, dropout) if dropout else weights
    output = weights.view(*stacked, key.shape[2]) @ value
    return output.view(rows, heads, tokens, -1).transpose(1, 2), None


AttentionInterface.register(_NAME, _attend)
AttentionMaskInterface.register(_NAME, eager_mask)


def choose_attention(network: Any, device: torch.device) -> None:
    if device.type == "cpu" and network.config.model_type in PLAIN_ATTENTION:
        network.set_attn_implementation(_NAME)
