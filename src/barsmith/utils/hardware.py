"""Turns `auto` settings into a device and a precision."""

import torch

from barsmith.conf.hardware import Hardware
from barsmith.utils.errors import UserError


def device_of(hardware: Hardware) -> torch.device:
    if hardware.accelerator == "cuda" and not torch.cuda.is_available():
        raise UserError("hardware.accelerator is cuda, but PyTorch finds no GPU; set it to auto")
    use_gpu = hardware.accelerator != "cpu" and torch.cuda.is_available()
    return torch.device("cuda" if use_gpu else "cpu")


def dtype_of(hardware: Hardware) -> torch.dtype:
    """bf16 only where the hardware has instructions for it: emulated, it is slower than fp32."""
    if hardware.precision != "auto":
        use_bf16 = hardware.precision == "bf16"
    elif device_of(hardware).type == "cuda":
        use_bf16 = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        use_bf16 = torch.cpu._is_avx512_bf16_supported() and onednn_takes(torch.bfloat16)
    return torch.bfloat16 if use_bf16 else torch.float32


def onednn_takes(dtype: torch.dtype) -> bool:
    """Whether PyTorch's fast CPU kernels are there for this type."""
    return bool(
        torch.backends.mkldnn.is_available()
        and (dtype == torch.float32 or torch.ops.mkldnn._is_mkldnn_bf16_supported())
    )
