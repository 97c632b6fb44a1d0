"""Makes a language model quick to read and write with. It can then no longer be trained."""

from torch import Tensor, nn
from transformers.pytorch_utils import Conv1D

from barsmith.conf.hardware import Hardware
from barsmith.lm.decoding.kernels import can_prepack, prepacked_product
from barsmith.lm.network.head import centre_head
from barsmith.lm.network.loading import LanguageModel
from barsmith.utils.hardware import device_of, dtype_of


class PrepackedLinear(nn.Module):
    def __init__(self, weight: Tensor, bias: Tensor | None) -> None:
        super().__init__()
        self.multiply = prepacked_product(weight, None if bias is None else bias.data)

    def forward(self, states: Tensor) -> Tensor:
        return self.multiply(states)


def for_inference(model: LanguageModel, hardware: Hardware) -> LanguageModel:
    device, dtype = device_of(hardware), dtype_of(hardware)
    network = model.network.eval().requires_grad_(False)
    centre_head(network)
    # Weights alone are cast: buffers such as rotary frequencies need their full precision.
    for weight in network.parameters():
        weight.data = weight.data.to(device, dtype)
    network.to(device)
    if device.type == "cpu" and can_prepack(dtype):
        for name, layer in list(network.named_modules()):
            if type(layer) in (nn.Linear, Conv1D):
                weight = layer.weight.T if type(layer) is Conv1D else layer.weight
                network.set_submodule(name, PrepackedLinear(weight, layer.bias))
    return model
