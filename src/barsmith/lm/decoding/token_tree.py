"""Many continuations of shared text, decoded as one sequence.

Every token is a node that attends to its ancestors only. Candidates therefore share one cache:
a common prefix is computed once, and dropping or forking a candidate copies nothing.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor

from barsmith.lm.decoding.kv_cache import PreallocatedKVCache

ROOT = -1
"""The parent of a text's first token."""


class TokenTree:
    def __init__(self, network: Any) -> None:
        self.network = network
        self.cache = PreallocatedKVCache()
        self.ancestors: dict[int, list[int]] = {ROOT: []}

    def __len__(self) -> int:
        return len(self.ancestors) - 1

    @torch.inference_mode()
    def grow(
        self, branches: Sequence[tuple[int, Sequence[int]]], *, every_token: bool = False
    ) -> tuple[list[int], Tensor]:
        """Add each (parent, tokens) branch in one forward pass.

        Returns the branches' last nodes, and the logits after each of them or, with
        `every_token`, after every new token in order.
        """
        start, tips = len(self), []
        for node, tokens in branches:
            for _ in tokens:
                parent, node = node, len(self)
                self.ancestors[node] = [*self.ancestors[parent], node]
            tips.append(node)
        paths = [self.ancestors[node] for node in range(start, len(self))]
        mask = np.full((len(paths), len(self)), -np.inf, dtype=np.float32)
        for row, path in enumerate(paths):
            mask[row, path] = 0
        device = self.network.device
        logits: Tensor = self.network(
            torch.tensor([[token for _, tokens in branches for token in tokens]], device=device),
            attention_mask=torch.from_numpy(mask).to(device, self.network.dtype)[None, None],
            position_ids=torch.tensor([[len(path) - 1 for path in paths]], device=device),
            cache=self.cache,
            use_cache=True,
            logits_to_keep=0 if every_token else torch.tensor(tips, device=device) - start,
        ).logits
        return tips, logits[0]

    def cut_back(self, size: int) -> None:
        """Forget every node but the first `size`."""
        if size < len(self):
            self.cache.crop(size - len(self))
        for node in range(size, len(self)):
            del self.ancestors[node]
