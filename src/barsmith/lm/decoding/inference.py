"""Makes a language model quick to read and write with. It can then no longer be trained."""

import torch
from torch import Tensor, nn
from transformers.pytorch_utils import Conv1D

from barsmith.conf.hardware import Hardware
from barsmith.lm.network.head import centre_head
from barsmith.lm.network.loading import LanguageModel
from barsmith.utils.hardware import device_of, dtype_of, onednn_takes
from barsmith.utils.process import reuse_freed_memory

_USUAL_ROWS = 32


class PrepackedLinear(nn.Module):
    """Weights in oneDNN's own layout. nn.Linear rearranges them anew for every token."""

    def __init__(self, weight: Tensor, bias: Tensor | None) -> None:
        super().__init__()
        self.laid_out = torch.ops.mkldnn._reorder_linear_weight(weight.contiguous(), _USUAL_ROWS)
        self.offset = None if bias is None else bias.data

    def forward(self, states: Tensor) -> Tensor:
        product: Tensor = torch.ops.mkldnn._linear_pointwise.default(
            states, self.laid_out, self.offset, "none", [], ""
        )
        return product


def for_inference(model: LanguageModel, hardware: Hardware) -> LanguageModel:
    device, dtype = device_of(hardware), dtype_of(hardware)
    network = model.network.eval().requires_grad_(False).to(device)
    centre_head(network)
    # Weights alone are cast: buffers such as rotary frequencies need their full precision.
    for weight in network.parameters():
        weight.data = weight.data.to(dtype)
    reuse_freed_memory()
    if device.type == "cpu" and onednn_takes(dtype):
        for name, layer in list(network.named_modules()):
            if type(layer) in (nn.Linear, Conv1D):
                weight = layer.weight.T if type(layer) is Conv1D else layer.weight
                network.set_submodule(name, PrepackedLinear(weight, layer.bias))
    return model
