"""A cache of keys and values with room to grow: transformers' own is copied at every token."""

from typing import Any

from torch import Tensor
from transformers import Cache, DynamicLayer

_ROOM = 128  # tokens


class _Layer(DynamicLayer):
    keys: Tensor
    values: Tensor

    def lazy_initialization(self, key_states: Tensor, value_states: Tensor) -> None:
        self.keys, self.values = self.stores = key_states[:, :, :0], value_states[:, :, :0]
        self.is_initialized = True

    def update(
        self, key_states: Tensor, value_states: Tensor, *_: Any, **__: Any
    ) -> tuple[Tensor, Tensor]:
        if not self.is_initialized:
            self.lazy_initialization(key_states, value_states)
        rows, start = len(key_states), self.keys.shape[2]
        end = start + key_states.shape[2]
        if end > self.stores[0].shape[2]:
            self.stores = _roomier(self.keys, end + _ROOM), _roomier(self.values, end + _ROOM)
        self.keys, self.values = (store[:rows, :, :end] for store in self.stores)
        self.keys[:, :, start:], self.values[:, :, start:] = key_states, value_states
        return self.keys, self.values


def _roomier(states: Tensor, tokens: int) -> Tensor:
    rows, heads, used, size = states.shape
    store = states.new_empty(rows, heads, tokens, size)
    store[:, :, :used] = states
    return store


class PreallocatedKVCache(Cache):
    def __init__(self) -> None:
        super().__init__(layer_class_to_replicate=_Layer)

    def drop_row(self, row: int) -> None:
        """The last row takes its place, so that only one row is copied."""
        layer: Any
        for layer in self.layers:
            layer.keys[row], layer.values[row] = layer.keys[-1], layer.values[-1]
            layer.keys, layer.values = layer.keys[:-1], layer.values[:-1]
