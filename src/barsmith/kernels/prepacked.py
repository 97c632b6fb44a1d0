"""Linear layers whose weights are laid out once for oneDNN, with no change to their results."""

from collections.abc import Iterator

from torch import Tensor, nn
from transformers.pytorch_utils import Conv1D

from barsmith.kernels.operators import can_prepack, prepacked_product


class PrepackedLinear(nn.Module):
    def __init__(self, weight: Tensor, bias: Tensor | None) -> None:
        super().__init__()
        self.multiply = prepacked_product(weight, bias)

    def forward(self, states: Tensor) -> Tensor:
        return self.multiply(states)


def linear_layers(network: nn.Module) -> Iterator[tuple[str, Tensor, Tensor | None]]:
    """Each one's name, weights by output and input, and bias. GPT-2 stores its own transposed."""
    for name, layer in list(network.named_modules()):
        if type(layer) in (nn.Linear, Conv1D):
            weight, bias = layer.get_parameter("weight").data, getattr(layer, "bias", None)
            yield (
                name,
                weight.T if type(layer) is Conv1D else weight,
                bias if bias is None else bias.data,
            )


def prepack(network: nn.Module) -> None:
    """The network can then no longer be trained or saved."""
    for name, weight, bias in linear_layers(network):
        if weight.is_cpu and can_prepack(weight.dtype):
            network.set_submodule(name, PrepackedLinear(weight, bias))
