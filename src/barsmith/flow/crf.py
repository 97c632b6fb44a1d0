"""A conditional random field over the steps of a stanza's syllables.

It links each syllable to the one before, and each line's last syllable to that of the line
before. The second link is what makes a line last a bar, and a rhyme return on the same step.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from barsmith.flow.bar import SAME_IN_BAR, STEPS
from barsmith.flow.stanzas import Places, Stanzas
from barsmith.rhyme.rimes import Floats

# With no weight below _LEAST of its link's largest, so many links in a row cannot underflow.
_LEAST, _LINKS_BETWEEN_SCALINGS = 1e-8, 4
_TINY = 1e-12  # added where a product could round to 0
_ONES = np.ones(STEPS, np.float32)
_ALL_PAIRS = np.ones(STEPS * STEPS, np.float32)


class Pairs(NamedTuple):
    """Scores or probabilities: by link, its earlier step and its later step."""

    syllables: Floats
    lines: Floats

    def by_step(self) -> Floats:
        """Each syllable's probability of each step."""
        return _ONES @ self.syllables

    def favouring(self, bonus: Floats) -> "Pairs":
        """The scores, with a bonus for each syllable and step."""
        return Pairs(self.syllables + bonus[:, None], self.lines)


class CRF:
    """Exact, by forward-backward within all lines at once, and then from line to line.

    Syllables are held by column: every line's first, then every second, and so on. The longest
    lines come first, so that the lines that go on are the start of the column before.
    """

    def __init__(self, scores: Pairs, stanzas: Stanzas) -> None:
        line, column, _ = stanzas.in_line
        line_rank = np.argsort(np.argsort(-stanzas.line_lengths))
        bounds = np.append(0, np.bincount(column).cumsum())
        self._columns = list(pairwise(bounds.tolist()))
        self._place = bounds[column] + line_rank[line]
        self._order = np.empty_like(self._place)
        self._order[self._place] = np.arange(len(line))
        self._ends = self._place[stanzas.line_ends]
        self._lines_in_stanza = stanzas.lines_in_stanza
        self._weights = _weights(scores.syllables.take(self._order, 0))
        self._line_weights = _weights(scores.lines.copy())

    def favour(self, bonus: Floats) -> None:
        """Add a score for each syllable and step."""
        self._weights *= np.exp(bonus - bonus.max(1, keepdims=True))[self._order, None]
        _normalised(self._weights)
        self._weights += _LEAST

    def step_probabilities(self) -> Floats:
        """By syllable and step."""
        forward, backward, _ = self._messages()
        found: Floats = np.einsum("nes,nse->ns", forward, backward)[self._place]
        return found / (found @ _ONES)[:, None]

    def pair_probabilities(self) -> Pairs:
        forward, backward, lines = self._messages()
        before = forward.take(self._place[self._order - 1], 0)
        before[: len(lines)] = SAME_IN_BAR
        # Spent arrays take the results, since they are still in the CPU's cache.
        pairs = np.matmul(before.swapaxes(1, 2), backward.swapaxes(1, 2), out=forward)
        pairs *= self._weights
        return Pairs(_normalised(pairs).take(self._place, 0, out=before, mode="clip"), lines)

    def _messages(self) -> tuple[Floats, Floats, Floats]:
        """Forward and backward messages, and the probabilities of the links between lines.

        A forward message goes by the step on which the line before ended, and the syllable's own
        step. A backward one goes by the same two, the other way round.
        """
        weights, links = self._weights, list(enumerate(pairwise(self._columns), start=1))
        forward, backward = np.empty_like(weights), np.empty_like(weights)
        forward[: len(self._ends)] = weights[: len(self._ends)]
        for count, ((before, _), (start, stop)) in links:
            reached = forward[start:stop]
            np.matmul(forward[before : before + stop - start], weights[start:stop], reached)
            if count % _LINKS_BETWEEN_SCALINGS == _LINKS_BETWEEN_SCALINGS - 1:
                _normalised(reached)

        whole_lines = _normalised(forward)[self._ends] + _TINY
        lines = _chain(whole_lines * self._line_weights, self._lines_in_stanza)

        backward[self._ends] = _normalised(lines / whole_lines).swapaxes(1, 2)
        for count, ((before, _), (start, stop)) in reversed(links):
            remaining = backward[before : before + stop - start]
            np.matmul(weights[start:stop], backward[start:stop], remaining)
            if count % _LINKS_BETWEEN_SCALINGS == 0:
                _normalised(remaining)
        return forward, _normalised(backward), lines


def _weights(scores: Floats) -> Floats:
    scores -= scores.max(axis=(1, 2), keepdims=True)
    np.exp(scores, out=scores)
    scores += _LEAST
    return scores


def _chain(weights: Floats, places: Places) -> Floats:
    """Each link's probabilities, in chains that start on any step."""
    length, chains = places.before.max() + 1, places.group[-1] + 1
    padded = np.ones((length, chains, STEPS, STEPS), np.float32)
    padded[places.before, places.group] = weights
    # One loop serves both directions: the backward pass is a second batch.
    both = np.concatenate([padded, padded[::-1].swapaxes(2, 3)], axis=1)
    messages = np.ones((length, 2 * chains, 1, STEPS), np.float32)
    for previous, weight, message in zip(messages, both, messages[1:], strict=False):
        np.matmul(previous, weight, message)
        message /= message @ _ONES[:, None]
    forward = messages[places.before, places.group].swapaxes(1, 2)
    backward = messages[::-1][places.before, chains + places.group]
    return _normalised(forward * weights * backward)


def _normalised(matrices: Floats) -> Floats:
    """In place."""
    matrices *= np.reciprocal(matrices.reshape(len(matrices), -1) @ _ALL_PAIRS)[:, None, None]
    return matrices
