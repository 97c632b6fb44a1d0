"""Finds a network's stack of layers, which each family names in its own way."""

from typing import Any

from torch import nn


def decoder_layers(network: Any) -> nn.ModuleList:
    depth = network.config.num_hidden_layers
    return next(m for m in network.modules() if isinstance(m, nn.ModuleList) and len(m) == depth)
