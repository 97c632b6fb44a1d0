"""A sentence encoder, adapted by LoRA, with a head that scores a line for each category."""

from collections.abc import Sequence
from pathlib import Path
from typing import Self

import numpy as np
import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer

from barsmith.kernels.prepacked import prepack
from barsmith.safety.categories import CATEGORIES
from barsmith.safety.features import Pair
from barsmith.utils.hub import pretrained

BASE = "sentence-transformers/all-mpnet-base-v2"
WEIGHTS = Path(__file__).with_name("weights") / "encoder.safetensors"
LAYERS = 11  # the last is given over to sentence similarity
HIDDEN, BATCH = 128, 32


class ContentEncoder(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.tokenizer = pretrained(AutoTokenizer, BASE)
        with torch.random.fork_rng(devices=[]):  # new layers draw random weights
            self.base = pretrained(AutoModel, BASE, dtype=torch.float32)
            self.token_head = nn.Linear(self.base.config.hidden_size, HIDDEN)
            self.line_head = nn.Linear(2 * HIDDEN, len(CATEGORIES))
        del self.base.encoder.layer[LAYERS:]

    @classmethod
    def load(cls) -> Self:
        """`NAME.down` and `NAME.up` are the two factors of a change to the base's layer NAME."""
        encoder = cls().eval().requires_grad_(False)
        stored = {name: tensor.float() for name, tensor in load_file(WEIGHTS).items()}
        for name, tensor in stored.items():
            layer, _, kind = name.rpartition(".")
            if kind == "up":
                encoder.get_parameter(f"{layer}.weight").addmm_(tensor, stored[f"{layer}.down"])
            elif kind != "down":
                encoder.get_parameter(name).copy_(tensor)
        prepack(encoder)
        return encoder

    def forward(self, pairs: Sequence[Pair]) -> Tensor:
        """Logits by pair and category. Both lines are read, but only the second is pooled."""
        openings = [f"{previous}, " if previous else "" for previous, _ in pairs]
        batch = self.tokenizer(
            [opening + line for opening, (_, line) in zip(openings, pairs, strict=True)],
            padding=True,
            pad_to_multiple_of=4,
            truncation=True,
            return_offsets_mapping=True,
            return_tensors="pt",
        )
        ends = batch.pop("offset_mapping")[..., 1:]
        own = ends > torch.tensor([len(opening) for opening in openings])[:, None, None]
        states = nn.functional.layer_norm(
            self.base(**batch).last_hidden_state, [self.base.config.hidden_size]
        )
        found = self.token_head(states).float().relu() * own
        pooled = torch.cat([found.amax(1), found.sum(1) / own.sum(1).clamp(min=1)], 1)
        logits: Tensor = self.line_head(nn.functional.dropout(pooled, 0.2, self.training))
        return logits.float()

    @torch.inference_mode()
    def logits(self, pairs: Sequence[Pair]) -> np.ndarray:
        """In batches of like lengths, which need little padding."""
        order = np.argsort([len(previous + line) for previous, line in pairs], kind="stable")
        found = np.empty((len(pairs), len(CATEGORIES)), np.float32)
        for start in range(0, len(pairs), BATCH):
            batch = order[start : start + BATCH]
            found[batch] = self([pairs[at] for at in batch]).numpy()
        return found
