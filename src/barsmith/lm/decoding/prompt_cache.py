"""Keeps a prompt's KV cache on disk, beside the int8 weights that it was computed with."""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file

from barsmith.kernels.operators import int8_kernel
from barsmith.lm.decoding.token_tree import TokenTree
from barsmith.utils.errors import UserError
from barsmith.utils.model_files import ModelFileError, loading_model, saving_model

_FILE = "kv_cache.safetensors"


def start_cached(tree: TokenTree, prompt: Sequence[int], store: Path) -> None:
    """Leave the tree as if it had read the prompt. A missing or damaged file is made again."""
    # All that the rounding depends on, so that a seed gives one verse with or without the file.
    machine = torch.__version__, torch.backends.cpu.get_cpu_capability(), int8_kernel().__name__
    key = hashlib.sha256(repr((prompt, tree.kv_dtype, machine)).encode()).hexdigest()[:16]
    folder = store / "prompts" / key
    try:
        with loading_model(folder, [_FILE]):
            tree.load_prefix(prompt, load_file(folder / _FILE))
    except ModelFileError:
        tree.start(prompt)
        # A full disk should cost a few seconds, and not the verse.
        with suppress(UserError), saving_model(folder) as draft:
            save_file(tree.prefix_states(), draft / _FILE)
