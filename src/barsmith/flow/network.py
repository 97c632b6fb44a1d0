"""A small convolutional network that gives the CRF its scores."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from barsmith.flow.bar import STEPS
from barsmith.flow.crf import CRF, Pairs
from barsmith.flow.features import syllable_features
from barsmith.flow.parallels import parallel_votes
from barsmith.flow.stanzas import Stanzas
from barsmith.rhyme.rimes import Floats

WEIGHTS = Path(__file__).with_name("weights.safetensors")
DILATIONS = (1, 2, 4)


@dataclass(frozen=True)
class FlowNetwork:
    """Several members side by side, whose scores are added."""

    embeddings: Floats  # feature id, member and unit
    filters: Floats  # layer, member, unit out, tap (earlier, same, later) and unit in
    biases: Floats  # layer, member, unit
    outputs: Floats  # for syllables and for lines: unit, pair of steps
    output_biases: Floats
    vote_weights: Floats  # kind of parallel and step voted for, step

    def scores(self, stanzas: Stanzas) -> Pairs:
        members, units = self.biases.shape[1:]
        first, *others = syllable_features(stanzas)
        summed = self.embeddings.take(first, axis=0)
        for ids in others:
            summed += self.embeddings.take(ids, axis=0)
        hidden = summed.T.copy().reshape(members, units, -1)
        for dilation, filters, bias in zip(DILATIONS, self.filters, self.biases, strict=True):
            same_stanza = (stanzas.in_stanza.before[dilation:] >= dilation).astype(np.float32)
            taps = np.zeros((members, 3, *hidden.shape[1:]), np.float32)
            np.multiply(hidden[..., :-dilation], same_stanza, taps[:, 0, :, dilation:])
            taps[:, 1] = hidden
            np.multiply(hidden[..., dilation:], same_stanza, taps[:, 2, :, :-dilation])
            change = filters @ taps.reshape(members, 3 * units, -1)
            change += bias[..., None]
            hidden += np.maximum(change, 0, out=change)
        hidden = hidden.reshape(members * units, -1).T
        heads = zip(
            (hidden, hidden[stanzas.line_ends]), self.outputs, self.output_biases, strict=True
        )
        return Pairs(*(_linear(*head).reshape(-1, STEPS, STEPS) for head in heads))

    def probabilities(self, stanzas: Stanzas) -> Pairs:
        """In two passes, so that each syllable learns where the first pass put its parallels."""
        crf = CRF(self.scores(stanzas), stanzas)
        votes = parallel_votes(stanzas, crf.step_probabilities())
        crf.favour(votes.reshape(len(votes), -1) @ self.vote_weights)
        return crf.pair_probabilities()


def _linear(rows: Floats, weights: Floats, bias: Floats) -> Floats:
    found = rows @ weights
    found += bias
    return found


@cache
def fitted_network() -> FlowNetwork:
    stored = load_file(WEIGHTS)
    return FlowNetwork(**{name: array.astype(np.float32) for name, array in stored.items()})
