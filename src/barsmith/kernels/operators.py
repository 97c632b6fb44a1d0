"""PyTorch's private CPU operators. Each is tried, and used only where its sum is right."""

import warnings
from collections.abc import Callable
from functools import cache, partial

import torch
from torch import Tensor

Product = Callable[[Tensor], Tensor]
"""Multiplies rows of inputs by weights that it has already packed."""

_USUAL_ROWS = 32
_MISSING = (AttributeError, RuntimeError, TypeError)


def prepacked_product(weight: Tensor, bias: Tensor | None) -> Product:
    """With weights in oneDNN's own layout. nn.Linear rearranges them anew for every token."""
    packed = torch.ops.mkldnn._reorder_linear_weight(weight.contiguous(), _USUAL_ROWS)
    linear = torch.ops.mkldnn._linear_pointwise.default
    return lambda inputs: linear(inputs, packed, bias, "none", [], "")


@cache
def can_prepack(dtype: torch.dtype) -> bool:
    ones = torch.ones(4, 4, dtype=dtype)
    try:
        return bool((prepacked_product(ones, None)(ones) == 4).all())
    except _MISSING:
        return False


def int8_product(weight: Tensor, scales: Tensor) -> Product:
    """For int8 weights with a scale a row, and inputs that lie within ±127."""
    return int8_kernel()(weight, scales)


def _onednn(weight: Tensor, scales: Tensor) -> Product:
    """The fastest with VNNI. Without it, its 16-bit sums overflow, which the trial finds."""
    if not torch.backends.cpu.get_cpu_capability().startswith("AVX"):
        raise RuntimeError("oneDNN's int8 kernels are fast only on x86")
    packed = torch.ops.onednn.qlinear_prepack(weight, None)
    zeros = torch.zeros(len(weight), dtype=torch.long)
    linear = torch.ops.onednn.qlinear_pointwise.default

    def multiply(inputs: Tensor) -> Tensor:
        unsigned = (inputs + 128.5).to(torch.uint8)  # the half rounds to the nearest
        product: Tensor = linear(
            unsigned, 1.0, 128, packed, scales, zeros, None, 1.0, 0, torch.float32, "none", [], ""
        )
        return product

    return multiply


def _dynamic(weight: Tensor, scales: Tensor) -> Product:
    """FBGEMM on x86 and QNNPACK on ARM. Inputs keep 7 bits on x86, so that no sum overflows."""
    quantized = torch._make_per_tensor_quantized_tensor(weight, 1.0, 0)
    packed = torch.ops.quantized.linear_prepack(quantized, None)
    seven_bits = torch.backends.quantized.engine != "qnnpack"
    linear = partial(torch.ops.quantized.linear_dynamic, W_prepack=packed, reduce_range=seven_bits)
    return lambda inputs: linear(inputs).mul_(scales)


def _plain(weight: Tensor, scales: Tensor) -> Product:
    return lambda inputs: (inputs @ weight.float().T).mul_(scales)


@cache
def int8_kernel() -> Callable[[Tensor, Tensor], Product]:
    """The fastest that works here."""
    weight, inputs = torch.full((64, 256), 127, dtype=torch.int8), torch.full((16, 256), 127.0)
    expected = _plain(weight, torch.ones(64))(inputs)
    for kernel in (_onednn, _dynamic):
        try:
            # PyTorch says, the first time only, that its quantised types are deprecated.
            with warnings.catch_warnings(action="ignore"):
                found = kernel(weight, torch.ones(64))(inputs)
            if torch.allclose(found, expected, rtol=0.02):
                return kernel
        except _MISSING:
            continue
    return _plain
