"""Two small networks that say how likely a pair of words is to be heard as a rhyme."""

import json
from functools import cache
from typing import NamedTuple

import numpy as np

from barsmith.rhyme.encoding import Layout
from barsmith.rhyme.features import evidence, support
from barsmith.rhyme.pairs import Pairs, candidates
from barsmith.rhyme.rimes import WEIGHTS, Floats

LISTENER = WEIGHTS / "classifier.json"
_WORTH_A_SECOND_LOOK = 0.02


class Network(NamedTuple):
    """One hidden layer. In each layer's weights, the last is the bias."""

    hidden: Floats
    output: Floats

    def chance(self, rows: Floats) -> Floats:
        units = np.maximum(rows @ self.hidden[:-1] + self.hidden[-1], 0)
        found: Floats = 0.5 + 0.5 * np.tanh((units @ self.output[:-1] + self.output[-1]) / 2)
        return found


class Listener(NamedTuple):
    first: Network
    second: Network

    def hear(self, text: Layout) -> tuple[Pairs, Floats]:
        pairs = candidates(text)
        pairs, rows = second_look(self.first, text, pairs, evidence(text, pairs))
        return pairs, self.second.chance(rows)


def second_look(first: Network, text: Layout, pairs: Pairs, rows: Floats) -> tuple[Pairs, Floats]:
    """The pairs that the first network leaves open, each with its guesses at the others."""
    chance = first.chance(rows)
    still_open = chance > _WORTH_A_SECOND_LOOK
    pairs = pairs.where(still_open)
    return pairs, np.hstack([rows[still_open], support(text, pairs, chance[still_open])])


@cache
def fitted_listener() -> Listener:
    stored = json.loads(LISTENER.read_text(encoding="utf-8"))
    return Listener(
        *(Network(*(np.array(layer, dtype=np.float32) for layer in layers)) for layers in stored)
    )
