"""Unrelated texts, decoded side by side, one token each at a time."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from barsmith.lm.decoding.kv_cache import PreallocatedKVCache


class TextBatch:
    def __init__(self, network: Any, texts: Sequence[Sequence[int]]) -> None:
        self.network, self.cache = network, PreallocatedKVCache()
        width = max(map(len, texts))
        self.visible = torch.arange(width, 0, -1) <= torch.tensor([[len(text)] for text in texts])
        self.logits = self._read([[0] * (width - len(text)) + [*text] for text in texts])
        """For the token after each text."""

    @property
    def width(self) -> int:
        return self.visible.shape[1]

    def extend(self, tokens: Sequence[int]) -> None:
        self.visible = torch.nn.functional.pad(self.visible, (0, 1), value=True)
        self.logits = self._read([[token] for token in tokens])

    def take_back(self, row: int, tokens: int) -> None:
        self.visible[row, self.visible[row].nonzero()[-tokens:]] = False

    @torch.inference_mode()
    def drop(self, row: int) -> None:
        """The last row takes its place."""
        self.cache.drop_row(row)
        self.visible[row] = self.visible[-1]
        self.visible = self.visible[:-1]

    @torch.inference_mode()
    def _read(self, tokens: list[list[int]]) -> Tensor:
        device, new = self.network.device, len(tokens[0])
        logits: Tensor = self.network(
            torch.tensor(tokens, device=device),
            attention_mask=self.visible.to(device),
            position_ids=(self.visible.cumsum(1)[:, -new:] - 1).clip(0).to(device),
            cache=self.cache,
            use_cache=True,
            logits_to_keep=1,
        ).logits
        return logits[:, 0]
