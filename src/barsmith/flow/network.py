"""A small convolutional network that scores each pair of steps for two syllables in a row."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

from barsmith.flow.decoding import STEPS
from barsmith.rhyme.rimes import Floats, Ints

WEIGHTS = Path(__file__).with_name("weights.safetensors")
DILATIONS = (1, 2, 4, 8, 1)


@dataclass(frozen=True)
class FlowNetwork:
    embeddings: Floats  # feature id, unit
    filters: Floats  # layer, tap (earlier, same, later), unit in, unit out
    biases: Floats  # layer, unit
    output: Floats  # unit, pair of steps
    output_bias: Floats

    def scores(self, features: Ints, present: NDArray[np.bool_]) -> Floats:
        """By syllable, passage, the step of the syllable before, and the syllable's own step."""
        shape = (*present.shape, -1)
        mask = present.reshape(-1, 1)
        hidden = self.embeddings[features.reshape(len(mask), -1).T].sum(axis=0) * mask
        layers = zip(DILATIONS, self.filters, self.biases, strict=True)
        for dilation, (earlier, same, later), bias in layers:
            rows = dilation * shape[1]
            change = hidden @ same + bias
            change[rows:] += hidden[:-rows] @ earlier
            change[:-rows] += hidden[rows:] @ later
            hidden += np.maximum(change, 0) * mask
        scores: Floats = (hidden @ self.output + self.output_bias) * mask
        return scores.reshape(*present.shape, STEPS, STEPS)


@cache
def fitted_network() -> FlowNetwork:
    stored = load_file(WEIGHTS)
    return FlowNetwork(**{name: array.astype(np.float32) for name, array in stored.items()})
