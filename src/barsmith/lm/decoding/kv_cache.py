"""A KV cache that is allocated ahead: transformers' own is copied at every token."""

from typing import Any

import torch
from torch import Tensor
from transformers import Cache, DynamicLayer


class _Layer(DynamicLayer):
    keys: Tensor
    values: Tensor

    def __init__(self, spare: int, dtype: torch.dtype | None) -> None:
        super().__init__()
        self.spare, self.stored_dtype = spare, dtype

    def lazy_initialization(self, key_states: Tensor, value_states: Tensor) -> None:
        keys, values = (each[:, :, :0].to(self.stored_dtype) for each in (key_states, value_states))
        self.keys, self.values = self.stores = keys, values
        self.is_initialized = True

    def update(
        self, key_states: Tensor, value_states: Tensor, *_: Any, **__: Any
    ) -> tuple[Tensor, Tensor]:
        if not self.is_initialized:
            self.lazy_initialization(key_states, value_states)
        rows, start = len(key_states), self.keys.shape[2]
        end = start + key_states.shape[2]
        if end > self.stores[0].shape[2]:
            size = end + self.spare
            self.stores = _enlarged(self.keys, size), _enlarged(self.values, size)
        self.keys, self.values = (store[:rows, :, :end] for store in self.stores)
        self.keys[:, :, start:], self.values[:, :, start:] = key_states, value_states
        return self.keys, self.values


def _enlarged(states: Tensor, tokens: int) -> Tensor:
    rows, heads, used, size = states.shape
    store = states.new_empty(rows, heads, tokens, size)
    store[:, :, :used] = states
    return store


class PreallocatedKVCache(Cache):
    """It grows by `spare` tokens at a time, and stores them as `dtype`, or else as they come."""

    def __init__(self, spare: int = 56, dtype: torch.dtype | None = None) -> None:
        super().__init__(layer_class_to_replicate=lambda: _Layer(spare, dtype))  # type: ignore[arg-type]
        self.selected: Tensor | None = None
        """The only tokens that attention is given, if it needs no others."""

    def update(self, *args: Any, **options: Any) -> tuple[Tensor, Tensor]:
        keys, values = super().update(*args, **options)
        if self.selected is None:
            return keys, values
        return keys.index_select(2, self.selected), values.index_select(2, self.selected)

    def state_dict(self, tokens: int) -> dict[str, Tensor]:
        """The first tokens' keys and values, each stacked by layer."""
        return {
            name: torch.stack([getattr(layer, name)[:, :, :tokens] for layer in self.layers])
            for name in ("keys", "values")
        }

    def load_state_dict(self, states: dict[str, Tensor]) -> None:
        self.truncate(0)
        for layer, pair in enumerate(zip(states["keys"], states["values"], strict=True)):
            super().update(*pair, layer)

    def drop_row(self, row: int) -> None:
        """The last row takes its place, so that only one row is copied."""
        layer: Any
        for layer in self.layers:
            layer.keys[row], layer.values[row] = layer.keys[-1], layer.values[-1]
            layer.keys, layer.values = layer.keys[:-1], layer.values[:-1]

    def truncate(self, tokens: int) -> None:
        layer: Any
        for layer in self.layers:
            layer.keys, layer.values = layer.keys[:, :, :tokens], layer.values[:, :, :tokens]
