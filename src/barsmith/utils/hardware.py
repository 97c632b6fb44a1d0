"""Turns `auto` settings into a device and a precision, by asking PyTorch what it can run."""

import re
from functools import cache
from typing import Protocol

import torch

from barsmith.utils.errors import UserError


class HardwareSettings(Protocol):
    @property
    def accelerator(self) -> str: ...
    @property
    def precision(self) -> str: ...


def device_of(hardware: HardwareSettings) -> torch.device:
    """`auto` takes the first that works of CUDA, MPS and the CPU."""
    if hardware.accelerator == "auto":
        return torch.device(next(kind for kind in ("cuda", "mps", "cpu") if not problem_with(kind)))
    if problem := problem_with(hardware.accelerator):
        raise UserError(
            f"hardware.accelerator is {hardware.accelerator}, but {problem}; "
            "install a build of PyTorch that suits the machine, or set it to auto"
        )
    return torch.device(hardware.accelerator)


def dtype_of(hardware: HardwareSettings) -> torch.dtype:
    """`auto` takes bf16 only where it is native: emulated, it is slower than fp32."""
    if hardware.precision == "fp32":
        return torch.float32
    kind = device_of(hardware).type
    if hardware.precision == "auto":
        return torch.bfloat16 if _has_native_bf16(kind) and runs_bf16(kind) else torch.float32
    if not runs_bf16(kind):
        raise UserError(
            f"hardware.precision is bf16, which PyTorch cannot run on this {kind.upper()} device; "
            "set it to auto or fp32"
        )
    return torch.bfloat16


def may_use_int8(hardware: HardwareSettings) -> bool:
    """On a CPU, unless the settings name a precision."""
    return hardware.precision == "auto" and device_of(hardware).type == "cpu"


@cache
def runs_bf16(kind: str) -> bool:
    """Tries the operation that is the first to be missing: a library may not use all of a chip."""
    if kind == "cuda":
        return bool(torch.cuda.is_bf16_supported())
    try:
        if kind == "mps":
            ones = torch.ones(2, 2, dtype=torch.bfloat16, device=kind)
            torch.mm(ones, ones)
        else:
            lstm = torch.nn.LSTM(2, 2, device="meta").to_empty(device=kind)  # draws no numbers
            with torch.no_grad(), torch.autocast(kind, torch.bfloat16):
                lstm(torch.ones(1, 1, 2))
    except (RuntimeError, TypeError):
        return False
    return True


def _has_native_bf16(kind: str) -> bool:
    if kind == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return kind == "mps" or bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def problem_with(kind: str) -> str | None:
    """Why this kind of device cannot be used, if it cannot."""
    if kind == "mps" and not torch.backends.mps.is_available():
        return "PyTorch finds no Apple GPU"
    if kind == "cuda" and not torch.cuda.is_available():
        return "PyTorch finds no GPU"
    if kind == "cuda" and not has_kernels_for(0):
        return f"this build of PyTorch has no kernels for the {torch.cuda.get_device_name(0)}"
    return None


def has_kernels_for(gpu: int) -> bool:
    """Machine code (sm) runs on later cards of its generation, PTX (compute) on all later ones."""
    major, minor = torch.cuda.get_device_capability(gpu)
    targets = re.findall(r"(sm|compute)_(\d+)(\d)", " ".join(torch.cuda.get_arch_list()))
    return not targets or any(  # a ROCm build names none
        (int(high), int(low)) <= (major, minor) and (form == "compute" or int(high) == major)
        for form, high, low in targets
    )
