"""Weights that were fitted to one layer of one base model, and ship with the writer."""

from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np
from safetensors.numpy import load_file, save_file

from barsmith.utils.hub import name_and_revision

WEIGHTS = Path(__file__).with_name("weights")
Kind = Literal["critic", "style"]


class LayerWeights(NamedTuple):
    layer: int  # counted from 1
    weights: np.ndarray


def load_fitted(base: str, kind: Kind) -> LayerWeights | None:
    if not (path := _path(base, kind)).exists():
        return None
    stored = load_file(path)
    return LayerWeights(int(stored["layer"][0]), stored["weights"])


def save_fitted(base: str, kind: Kind, fitted: LayerWeights) -> Path:
    (path := _path(base, kind)).parent.mkdir(exist_ok=True)
    save_file(
        {"layer": np.array([fitted.layer]), "weights": fitted.weights.astype("float32")}, path
    )
    return path


def _path(base: str, kind: Kind) -> Path:
    """By the model's own name, so that a folder of that name has its weights too."""
    return WEIGHTS / Path(name_and_revision(base)[0]).name / f"{kind}.safetensors"
