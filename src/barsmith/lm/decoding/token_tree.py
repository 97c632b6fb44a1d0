"""Many continuations of shared text, decoded as one sequence.

Every token is a node that attends to its ancestors only. Candidates therefore share one KV cache:
a common prefix is computed once, and dropping or forking a candidate copies nothing.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from barsmith.lm.decoding.kv_cache import PreallocatedKVCache
from barsmith.lm.decoding.tree_attention import use_tree_attention
from barsmith.lm.network.layers import decoder_layers

TOKENS_A_PASS = 128  # more would be no faster, and take more memory
SPARE_TOKENS = 1500
# oneDNN keeps a compiled kernel for every shape that it meets, so passes come in few shapes.
ROW_COUNTS, COLUMN_STEP = (2, 4, 8, 12, 16, 18, 20, 24, 32, 40, 48, 64, 80, 96, 112, 128), 128


@dataclass(eq=False)
class Node:
    token: int
    parent: "Node | None"
    position: int
    slot: int  # in the KV cache
    logprobs: np.ndarray = field(init=False)  # of the next token, in float16
    state: np.ndarray = field(init=False)  # of the probed layer, at unit length

    def lineage(self) -> Iterator["Node"]:
        """This node and its ancestors, short of the root."""
        node = self
        while node.parent:
            yield node
            node = node.parent

    def logprob(self, tokens: Any) -> float:
        """That the next token is this one, or any of these."""
        return float(np.logaddexp.reduce(np.atleast_1d(self.logprobs[tokens]).astype(float)))

    def path_logprob(self) -> float:
        """Of all the tokens from the root to this one."""
        return sum(node.parent.logprob(node.token) for node in self.lineage() if node.parent)


Branch = tuple[Node, Sequence[int]]


class _EarlyExit(Exception):
    """Ends a forward pass at the probed layer."""


class TokenTree:
    """A prefix that all nodes see, and branches from its last token, the root.

    Each node also gets its hidden state after `probe` layers.
    """

    def __init__(self, network: Any, probe: int = 1, kv_dtype: torch.dtype | None = None) -> None:
        self._network, self._probed_layer = network, decoder_layers(network)[probe - 1]
        self._selects = use_tree_attention(network)
        self.kv_dtype = kv_dtype if self._selects else None
        self._cache = PreallocatedKVCache(SPARE_TOKENS, self.kv_dtype)
        self._prefix: list[int] = []
        self._nodes: dict[tuple[Node, int], Node] = {}  # by parent and token

    def start(self, prefix: Sequence[int]) -> Node:
        """Forget all branches and read a prefix, less the part that the last one shares with it."""
        pairs = zip(self._prefix, prefix[:-1], strict=False)
        shared = next((at for at, (old, new) in enumerate(pairs) if old != new), len(prefix) - 1)
        del self._prefix[shared:]
        self._nodes = {}
        for start in range(len(self._prefix), len(prefix), TOKENS_A_PASS):
            nodes = [Node(-1, None, start - 1, start - 1)]
            for at, token in enumerate(prefix[start : start + TOKENS_A_PASS], start):
                nodes.append(Node(token, nodes[-1], at, at))
            self._read(nodes[1:])
            self._prefix += [node.token for node in nodes[1:]]
        nodes[-1].parent = None
        return nodes[-1]

    def prefix_states(self) -> dict[str, Tensor]:
        return self._cache.state_dict(len(self._prefix))

    @torch.inference_mode()
    def load_prefix(self, prefix: Sequence[int], states: dict[str, Tensor]) -> None:
        """Take another tree's `prefix_states`, for `start` to go on from."""
        self._cache.load_state_dict(states)
        self._prefix = [*prefix]

    def extend(self, branches: Iterable[Branch], early_exit: bool = False) -> list[Node]:
        """The last node of each branch. Tokens that the tree has already are not read again.

        With `early_exit`, new nodes get a state but no log-probabilities, and cannot be extended.
        """
        tips, new = [], []
        known = self._nodes.copy() if early_exit else self._nodes
        for node, tokens in branches:
            for token in tokens:
                if (node, token) not in known:
                    slot = len(self._prefix) + len(known)
                    new.append(Node(token, node, node.position + 1, slot))
                    known[node, token] = new[-1]
                node = known[node, token]
            tips.append(node)
        for start in range(0, len(new), TOKENS_A_PASS):
            self._read(new[start : start + TOKENS_A_PASS], early_exit)
        return tips

    @torch.inference_mode()
    def _read(self, nodes: list[Node], early_exit: bool = False) -> None:
        """One forward pass."""
        network, device = self._network, self._network.device
        count = next(count for count in ROW_COUNTS if count >= len(nodes))
        rows = nodes + nodes[-1:] * (count - len(nodes))
        visible = np.zeros((len(rows), nodes[0].slot + len(rows)), dtype=bool)
        visible[:, : len(self._prefix)] = True
        for row, node in enumerate(rows):
            visible[row, [ancestor.slot for ancestor in node.lineage()]] = True
        self._cache.truncate(nodes[0].slot)
        if self._selects:  # most nodes are on branches that have been dropped
            seen = np.flatnonzero(visible.any(0))
            padding = -len(seen) % COLUMN_STEP
            visible = np.pad(visible[:, seen], ((0, 0), (0, padding)))
            self._cache.selected = torch.from_numpy(np.pad(seen, (0, padding))).to(device)
        mask = torch.where(torch.from_numpy(visible).contiguous(), 0, -torch.inf)

        def record(_layer: nn.Module, _inputs: Any, output: Any) -> None:
            states: Tensor = output[0] if isinstance(output, tuple) else output
            unit = nn.functional.normalize(states[0].float()).cpu().numpy()
            for node, state in zip(nodes, unit, strict=False):
                node.state = state
            if early_exit:
                raise _EarlyExit

        with self._probed_layer.register_forward_hook(record), suppress(_EarlyExit):
            logits = network(
                torch.tensor([[node.token for node in rows]], device=device),
                attention_mask=mask.to(device, network.dtype)[None, None],
                position_ids=torch.tensor([[node.position for node in rows]], device=device),
                cache=self._cache,
                use_cache=True,
            ).logits[0]
            logprobs = logits.log_softmax(1, dtype=torch.float32).half().cpu().numpy()
            for node, row_logprobs in zip(nodes, logprobs, strict=False):
                node.logprobs = row_logprobs
