"""The critic's weights: a linear probe on one layer of one base model."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from safetensors.numpy import load_file, save_file

from barsmith.utils.hub import name_and_revision

PROBES = Path(__file__).with_name("probes")


class Probe(NamedTuple):
    layer: int  # counted from 1
    weights: np.ndarray  # for `line_states`, from scripts/fit_critic.py


def load_probe(base: str) -> Probe | None:
    if not (path := _path(base)).exists():
        return None
    stored = load_file(path)
    return Probe(int(stored["layer"][0]), stored["weights"])


def save_probe(base: str, probe: Probe) -> Path:
    tensors = {"layer": np.array([probe.layer]), "weights": probe.weights.astype(np.float32)}
    save_file(tensors, path := _path(base))
    return path


def _path(base: str) -> Path:
    """By the model's own name, so that a folder of that name has its probe too."""
    return PROBES / f"{Path(name_and_revision(base)[0]).name}.safetensors"
