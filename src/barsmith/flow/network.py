"""A small convolutional network that gives the CRF its scores."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from barsmith.flow.bar import STEPS
from barsmith.flow.crf import Pairs, pair_probabilities
from barsmith.flow.features import syllable_features
from barsmith.flow.parallels import parallel_votes
from barsmith.flow.stanzas import Stanzas
from barsmith.rhyme.rimes import Floats

WEIGHTS = Path(__file__).with_name("weights.safetensors")
DILATIONS = (1, 2, 4)


@dataclass(frozen=True)
class FlowNetwork:
    embeddings: Floats  # feature id, unit
    filters: Floats  # layer, tap (earlier, same, later), unit in, unit out
    biases: Floats  # layer, unit
    outputs: Floats  # for syllables and for lines: unit, pair of steps
    output_biases: Floats
    vote_weights: Floats  # kind of parallel and step voted for, step

    def scores(self, stanzas: Stanzas) -> Pairs:
        first, *others = syllable_features(stanzas)
        hidden = self.embeddings.take(first, axis=0)
        for ids in others:
            hidden += self.embeddings.take(ids, axis=0)
        layers = zip(DILATIONS, self.filters, self.biases, strict=True)
        for dilation, (earlier, same, later), bias in layers:
            same_stanza = stanzas.in_stanza.before[dilation:, None] >= dilation
            change = hidden @ same + bias
            change[dilation:] += hidden[:-dilation] @ earlier * same_stanza
            change[:-dilation] += hidden[dilation:] @ later * same_stanza
            hidden += np.maximum(change, 0)
        heads = zip(
            (hidden, hidden[stanzas.line_ends]), self.outputs, self.output_biases, strict=True
        )
        return Pairs(*((rows @ out + bias).reshape(-1, STEPS, STEPS) for rows, out, bias in heads))

    def probabilities(self, stanzas: Stanzas) -> Pairs:
        """In two passes, so that each syllable learns where the first pass put its parallels."""
        scores = self.scores(stanzas)
        votes = parallel_votes(stanzas, pair_probabilities(scores, stanzas).by_step())
        bonus = votes.reshape(len(votes), -1) @ self.vote_weights
        return pair_probabilities(scores.favouring(bonus), stanzas)


@cache
def fitted_network() -> FlowNetwork:
    stored = load_file(WEIGHTS)
    return FlowNetwork(**{name: array.astype(np.float32) for name, array in stored.items()})
