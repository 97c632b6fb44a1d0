"""Converts a model to int8 once, a layer at a time, and keeps the result in the user's cache."""

import hashlib
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import torch
from platformdirs import user_cache_path
from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from tqdm import tqdm
from transformers import AutoConfig, AutoModelForCausalLM

from barsmith.kernels.int8 import BLOCK, Int8Linear, quantize
from barsmith.kernels.operators import int8_kernel
from barsmith.utils.errors import UserError
from barsmith.utils.hub import pretrained
from barsmith.utils.model_files import ModelFileError, loading_model, saving_model

_VERSION = 1  # of the stored form


class Checkpoint:
    """A Hugging Face folder, whose weights are read one tensor at a time."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.files = {
            name: file
            for file in sorted(folder.glob("model*.safetensors"))
            for name in _names(file)
        }
        with torch.device("meta"):
            config = pretrained(AutoConfig, folder)
            self.network: Any = AutoModelForCausalLM.from_config(config, dtype=torch.float32)
        first_names = {id(weight): name for name, weight in self.network.named_parameters()}
        self.stored_names = {  # tied weights are stored once
            name: first_names[id(weight)]
            for name, weight in self.network.named_parameters(remove_duplicate=False)
        }

    @property
    def can_convert(self) -> bool:
        """Some families store their weights under other names, which only transformers knows."""
        return set(self.stored_names.values()) <= set(self.files)

    def read(self, name: str) -> Tensor:
        # Opened anew each time, or the pages already read would stay in memory.
        with safe_open(self.files[self.stored_names[name]], "pt") as file:
            weight: Tensor = file.get_tensor(self.stored_names[name]).clone()
        return weight

    def layers(self) -> Iterator[tuple[str, nn.Module]]:
        for name, layer in list(self.network.named_modules()):
            if any(True for _ in layer.parameters(recurse=False)):
                yield name, layer

    def int8_folder(self) -> Path:
        stats = [(str(file), file.stat()) for file in sorted(set(self.files.values()))]
        source = [(name, stat.st_size, stat.st_mtime_ns) for name, stat in stats]
        key = hashlib.sha256(repr((_VERSION, source)).encode()).hexdigest()[:16]
        return user_cache_path("barsmith") / "int8" / key


def _names(file: Path) -> list[str]:
    try:
        with safe_open(file, "pt") as tensors:
            return list(tensors.keys())
    except SafetensorError:
        raise UserError(f"{file.resolve()} is damaged; delete it and run this again") from None


def load_int8(checkpoint: Checkpoint) -> Any:
    """The network, with its linear layers in int8. A missing or damaged store is made again."""
    store = checkpoint.int8_folder()
    try:
        return _load(checkpoint, store)
    except ModelFileError:
        _convert(checkpoint, store)
        return _load(checkpoint, store)


def _convert(checkpoint: Checkpoint, store: Path) -> None:
    with saving_model(store) as folder:
        layers = list(checkpoint.layers())
        for name, layer in tqdm(layers, "converting to int8, once", leave=False, unit="layer"):
            own = dict(layer.named_parameters(recurse=False))
            tensors = {key: checkpoint.read(f"{name}.{key}".lstrip(".")) for key in own}
            if type(layer) is nn.Linear and layer.in_features % BLOCK == 0:
                tensors["weight"], tensors["scales"] = quantize(tensors["weight"])
            save_file(tensors, folder / f"{name}.safetensors")


def _load(checkpoint: Checkpoint, store: Path) -> Any:
    network, layers = checkpoint.network, list(checkpoint.layers())
    with loading_model(store, [f"{name}.safetensors" for name, _ in layers]):
        # Buffers, such as rotary frequencies, are computed and not stored.
        for layer in network.modules():
            if any(True for _ in layer.buffers(recurse=False)):
                network._init_weights(layer.to_empty(device="cpu", recurse=False))
        int8_kernel()  # chosen before the threads start
        # Each layer is packed on one core, which takes most of the time.
        with ThreadPoolExecutor(torch.get_num_threads()) as threads:
            list(threads.map(partial(_load_layer, network, store), dict(layers)))
    network.int8_store = store
    return network.eval()


def _load_layer(network: nn.Module, store: Path, name: str) -> None:
    stored = load_file(store / f"{name}.safetensors")
    tensors = {key: t.float() if t.is_floating_point() else t for key, t in stored.items()}
    if "scales" in tensors:
        # Cloned, so that nothing keeps the file mapped beside the packed weights.
        scales, bias = tensors["scales"].clone(), tensors.get("bias")
        network.set_submodule(name, Int8Linear(tensors["weight"], scales, bias))
    else:
        for key, tensor in tensors.items():
            setattr(network.get_submodule(name), key, nn.Parameter(tensor, requires_grad=False))
