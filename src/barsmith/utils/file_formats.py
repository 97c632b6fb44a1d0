"""Whether a stored file is whole, as far as its format can tell."""

import json
from collections.abc import Callable
from pathlib import Path

import numpy as np
from safetensors import SafetensorError, safe_open

# Weights and arrays are not read: their headers say how long they must be.
_CHECKS: dict[str, Callable[[Path], object]] = {
    ".json": lambda file: json.loads(file.read_bytes()),
    ".safetensors": lambda file: safe_open(file, "numpy").keys(),
    ".npy": lambda file: np.load(file, mmap_mode="r").size,
    ".csv": lambda file: file.read_text(encoding="utf-8").endswith("\n"),
}


def is_well_formed(file: Path) -> bool:
    try:
        return _CHECKS.get(file.suffix, Path.is_file)(file) is not False
    except (EOFError, SafetensorError, ValueError):
        return False
