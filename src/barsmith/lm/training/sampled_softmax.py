"""Sampled softmax: a step scores the tokens that matter, and a sample that stands for the rest.

GPT-2's output layer is otherwise a third of a step's work, even when it is frozen.
"""

import math
from typing import Any

import torch
from torch import Tensor
from torch.func import functional_call

COMMON_TOKENS, SAMPLED_TOKENS = 4096, 3072


class SampledSoftmax:
    def __init__(self, network: Any, labels: Tensor) -> None:
        """`labels` are those of all the training text."""
        self.network, self.head = network, network.get_output_embeddings()
        self.head_name = next(name for name, each in network.named_modules() if each is self.head)
        counts = labels[labels >= 0].bincount(minlength=len(self.head.weight))
        # Among tokens that the text lacks, a tokenizer's earliest are the commonest.
        self.common = counts.argsort(descending=True, stable=True)[:COMMON_TOKENS]

    def __call__(self, inputs: Tensor, labels: Tensor) -> tuple[Tensor, Tensor]:
        """The logits of this step's tokens, and the labels as places among them."""
        is_exact = torch.zeros(len(self.head.weight), dtype=torch.bool)
        is_exact[self.common] = is_exact[labels[labels >= 0].cpu()] = True
        exact, others = is_exact.nonzero()[:, 0], (~is_exact).nonzero()[:, 0]
        # The total never changes, since oneDNN compiles a kernel for each shape.
        room = COMMON_TOKENS + SAMPLED_TOKENS + labels.numel() - len(exact)
        sampled = others[torch.randperm(len(others))[:room]]
        tokens = torch.cat([exact, sampled]).to(labels.device)
        rows = {
            f"{self.head_name}.{key}": each[tokens] for key, each in self.head.named_parameters()
        }
        logits = functional_call(
            self.network, rows, (inputs,), {"use_cache": False}, tie_weights=False
        ).logits
        offsets = logits.new_zeros(len(tokens))
        offsets[len(exact) :] = math.log(max(1, len(others) / room))
        places = torch.searchsorted(tokens[: len(exact)], labels)
        return logits + offsets, places.where(labels >= 0, labels)
