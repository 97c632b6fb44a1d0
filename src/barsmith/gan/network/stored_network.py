"""A network whose one file holds both its shape and its weights."""

import json
from pathlib import Path
from typing import Any, Self

import torch
from safetensors import safe_open
from safetensors.torch import load_file, save_file
from torch import nn


class Network(nn.Module):
    def __init__(self, **shape: Any) -> None:
        """`shape` holds the subclass's own arguments."""
        super().__init__()
        self.shape = shape

    def save(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        save_file(self.state_dict(), path, metadata={"shape": json.dumps(self.shape)})

    @classmethod
    def load(cls, path: Path) -> Self:
        # Building a network draws its first weights, from a stream that is the caller's.
        with safe_open(path, "pt") as file, torch.random.fork_rng(devices=[]):
            network = cls(**json.loads(file.metadata()["shape"]))
        network.load_state_dict(load_file(path))
        return network
