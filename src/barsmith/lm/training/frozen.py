"""Freezes a network's lower layers, and runs them in int8 while the rest are trained."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import torch
from torch import Tensor, nn

from barsmith.kernels.int8 import int8_layers
from barsmith.lm.network.layers import decoder_layers


def freeze(network: Any, share: float) -> nn.ModuleList:
    """Freeze the embeddings and this share of the layers, which then need no backward pass."""
    layers = decoder_layers(network)
    count = int(share * len(layers))
    if share:
        network.requires_grad_(False)
        layers[count:].requires_grad_(True)
    return layers[:count]


@contextmanager
def in_int8(layers: nn.Module) -> Iterator[None]:
    """They keep their own weights too, so that they are saved as they came."""
    rounded = {layers.get_submodule(name): layer for name, layer in int8_layers(layers)}
    for layer, int8_layer in rounded.items():
        layer.forward = partial(_in_fp32, int8_layer)
    try:
        yield
    finally:
        for layer in rounded:
            del layer.forward


def _in_fp32(layer: nn.Module, states: Tensor) -> Tensor:
    with torch.autocast("cpu", enabled=False):
        outputs: Tensor = layer(states.float())
    return outputs
