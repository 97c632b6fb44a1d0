"""Makes a language model quick to read and write with. It can then no longer be trained."""

import torch

from barsmith.conf.hardware import Hardware
from barsmith.kernels.prepacked import prepack
from barsmith.lm.decoding.quantization import to_int8
from barsmith.lm.network.head import centre_head
from barsmith.lm.network.loading import LanguageModel
from barsmith.utils.hardware import device_of, dtype_of, may_use_int8


def for_inference(model: LanguageModel, hardware: Hardware, int8: bool = False) -> LanguageModel:
    """`int8` is for sampling: what is measured stays in floating point."""
    int8 = int8 and may_use_int8(hardware)
    device, dtype = device_of(hardware), torch.float32 if int8 else dtype_of(hardware)
    network = model.network.eval().requires_grad_(False)
    centre_head(network)
    # Weights alone are cast: buffers such as rotary frequencies need their full precision.
    for weight in network.parameters():
        weight.data = weight.data.to(device, dtype)
    network.to(device)
    if int8:
        to_int8(model)
    else:
        prepack(network)
    return model
