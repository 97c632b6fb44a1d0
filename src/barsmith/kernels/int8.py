"""Linear layers in int8, without the loss of plain quantisation.

A few inputs of a large model are far greater than the rest, and would take all 8 bits. A Hadamard
rotation spreads them over their block. The weights are rotated alike, so the product is the same.
"""

import math
import random
from collections.abc import Iterator
from functools import cache

import torch
from torch import Tensor, nn

from barsmith.kernels.operators import int8_product
from barsmith.kernels.prepacked import linear_layers

BLOCK = 64
_LARGEST = 127


@cache
def _rotation() -> Tensor:
    """Stored weights depend on this matrix, so its signs come from a stream that never changes."""
    hadamard = torch.ones(1, 1)
    while len(hadamard) < BLOCK:
        hadamard = torch.kron(torch.tensor([[1.0, 1.0], [1.0, -1.0]]), hadamard)
    draws = random.Random(0)
    signs = torch.tensor([[1.0 if draws.random() < 0.5 else -1.0] for _ in range(BLOCK)])
    return signs * hadamard / math.sqrt(BLOCK)


def _rotate_and_scale(rows: Tensor) -> tuple[Tensor, Tensor]:
    """Rotated rows that just fill int8's range, and what to multiply each by to undo that."""
    rotated = (rows.reshape(-1, BLOCK) @ _rotation()).view(-1, rows.shape[-1])
    scales = rotated.abs().amax(1, keepdim=True).clamp_(min=1e-20).div_(_LARGEST)
    return rotated.div_(scales), scales


def quantize(weight: Tensor) -> tuple[Tensor, Tensor]:
    """A linear layer's weights in int8, and each row's scale."""
    rotated, scales = _rotate_and_scale(weight.float())
    return rotated.round_().to(torch.int8), scales[:, 0]


class Int8Linear(nn.Module):
    def __init__(self, weight: Tensor, scales: Tensor, bias: Tensor | None) -> None:
        super().__init__()
        self.multiply, self.offset = int8_product(weight, scales), bias

    def forward(self, states: Tensor) -> Tensor:
        inputs, scales = _rotate_and_scale(states)
        outputs = self.multiply(inputs).mul_(scales).view(*states.shape[:-1], -1)
        return outputs if self.offset is None else outputs.add_(self.offset)


def int8_layers(network: nn.Module) -> Iterator[tuple[str, Int8Linear]]:
    """A twin for each linear layer whose inputs come in whole blocks, under that layer's name."""
    for name, weight, bias in linear_layers(network):
        if weight.shape[1] % BLOCK == 0:
            yield name, Int8Linear(*quantize(weight), bias)
