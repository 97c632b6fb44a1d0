"""Puts a small model's linear layers in int8, in memory. int8_store.py does so for a large one."""

import torch
from torch import Tensor, nn
from transformers.activations import GELUTanh

from barsmith.kernels.int8 import int8_layers
from barsmith.lm.network.loading import LanguageModel

_CALIBRATION = "I left the light on in the hall for you to see\nThen took the bus, and lost my key"


@torch.no_grad()
def to_int8(model: LanguageModel) -> None:
    """The network must be in fp32, on the CPU."""
    network = model.network
    head = network.get_output_embeddings()
    factors = _smoothing_factors(model)
    head.weight = nn.Parameter(head.weight * factors, requires_grad=False)
    for name, layer in int8_layers(network):
        network.set_submodule(name, layer)
    network.get_output_embeddings().register_forward_pre_hook(lambda _, inputs: inputs[0] / factors)
    for name, layer in list(network.named_modules()):
        if type(layer) is GELUTanh:  # differs by less than the rounding, and is four times as fast
            network.set_submodule(name, nn.GELU())


def _smoothing_factors(model: LanguageModel) -> Tensor:
    """As in SmoothQuant. A few inputs of GPT-2's output layer are too great even for a rotation."""
    head, seen = model.network.get_output_embeddings(), []
    with head.register_forward_pre_hook(lambda _, inputs: seen.append(inputs[0])):
        model.network(torch.tensor([model.opening + model.encode(_CALIBRATION)]), use_cache=False)
    inputs, weights = seen[0][0].square().mean(0), head.weight.square().mean(0)
    factors: Tensor = ((inputs + inputs.mean() / 10) / weights.clamp(min=1e-12)) ** 0.25
    return factors
