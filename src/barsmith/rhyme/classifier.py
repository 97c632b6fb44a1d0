"""Two small networks that say how likely a pair of words is to rhyme."""

import json
from functools import cache
from typing import NamedTuple

import numpy as np

from barsmith.rhyme.context import context_features
from barsmith.rhyme.encoding import EncodedText
from barsmith.rhyme.features import Features, features
from barsmith.rhyme.pairs import Pairs, candidates
from barsmith.rhyme.rimes import WEIGHTS, Floats

CLASSIFIER_WEIGHTS = WEIGHTS / "classifier.json"
_SECOND_STAGE_THRESHOLD = 0.02


class MLP(NamedTuple):
    """One hidden layer. In each layer's weights, the last is the bias."""

    hidden: Floats
    output: Floats

    def probability(self, rows: Floats | Features) -> Floats:
        units = rows @ self.hidden[:-1]
        units += self.hidden[-1]
        np.maximum(units, 0, out=units)
        found: Floats = 0.5 + 0.5 * np.tanh((units @ self.output[:-1] + self.output[-1]) / 2)
        return found


class RhymeClassifier(NamedTuple):
    """A cascade: the second network also sees what the first predicts for nearby pairs."""

    first: MLP
    second: MLP

    def predict(self, text: EncodedText) -> tuple[Pairs, Floats]:
        pairs, rows = second_stage_inputs(self.first, text, features(text, candidates(text)))
        return pairs, self.second.probability(rows)


def second_stage_inputs(first: MLP, text: EncodedText, found: Features) -> tuple[Pairs, Floats]:
    """The pairs that the first network does not rule out, with context features added."""
    probability = first.probability(found)
    kept = probability > _SECOND_STAGE_THRESHOLD
    found = found.where(kept)
    return found.pairs, found.rows(context_features(text, found.pairs, probability[kept]))


@cache
def fitted_classifier() -> RhymeClassifier:
    stored = json.loads(CLASSIFIER_WEIGHTS.read_text(encoding="utf-8"))
    return RhymeClassifier(
        *(MLP(*(np.array(layer, dtype=np.float32) for layer in layers)) for layers in stored)
    )
