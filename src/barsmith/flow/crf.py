"""A conditional random field over the steps of a stanza's syllables.

It links each syllable to the one before, and each line's last syllable to that of the line
before. The second link is what makes a line last a bar, and a rhyme return on the same step.
"""

from typing import NamedTuple

import numpy as np

from barsmith.flow.bar import GAPS, SAME_IN_BAR, SAME_IN_BEAT, STEPS
from barsmith.flow.stanzas import Places, Stanzas
from barsmith.rhyme.rimes import Floats

_TINY = 1e-12  # added where a product could round to 0
_CREDIT = SAME_IN_BEAT + 0.5 * SAME_IN_BAR
_PLAUSIBILITY = 0.03  # what a gap's log-probability counts for beside that credit
_LONGEST_GAP = 8  # steps, within a line
# Two syllables never share a step. By whether the later one starts a line, and pair of steps.
_BARRED = np.where([(GAPS == 0) | (GAPS > _LONGEST_GAP), GAPS == 0], -np.inf, 0).astype(np.float32)
_ONES = np.ones(STEPS, np.float32)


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


def pair_probabilities(scores: Pairs, stanzas: Stanzas) -> Pairs:
    """Exact, by forward-backward within all lines at once, and then from line to line."""
    weights = _weights(scores.syllables)
    # With the longest lines first, those that have an nth syllable are a slice.
    lines = np.argsort(-stanzas.line_lengths)
    lengths = stanzas.line_lengths[lines]
    starts = stanzas.line_ends[lines] + 1 - lengths
    columns = [starts[: np.count_nonzero(lengths > at)] + at for at in range(lengths[0])]

    # By line, the step on which the line before ended, and the step reached so far.
    reached = np.tile(SAME_IN_BAR, (len(lines), 1, 1))
    passed = []
    for column in columns:
        before, weight = reached[: len(column)].swapaxes(1, 2).copy(), weights[column]
        reached[: len(column)] = _normalised(reached[: len(column)] @ weight)
        passed.append((column, before, weight))

    whole_lines = reached[np.argsort(lines)] + _TINY
    line_pairs = _chain(whole_lines * _weights(scores.lines), stanzas.lines_in_stanza)

    remaining = (line_pairs / whole_lines)[lines]
    for column, before, weight in reversed(passed):
        after = remaining[: len(column)]
        weights[column] = weight * (before @ after)
        after[:] = _normalised(after @ weight.swapaxes(1, 2).copy())
    return Pairs(_normalised(weights), line_pairs)


def best_steps(probabilities: Pairs, stanzas: Stanzas) -> list[int]:
    """The flow with the most syllables expected right, in the beat and in the bar.

    The likeliest step of each syllable alone would make no flow, so unlikely gaps cost something.
    """
    gains = _PLAUSIBILITY * np.log(probabilities.syllables + _TINY)
    gains += (probabilities.by_step() @ _CREDIT)[:, None]
    gains += _BARRED[(stanzas.in_line.before == 0).astype(np.intp)]
    stanza, before, after = stanzas.in_stanza
    padded = _side_by_side(gains, stanzas.in_stanza, 0).swapaxes(1, 2)
    best = np.zeros((len(padded) + 1, stanza[-1] + 1, STEPS), np.float32)
    for gain, so_far, then in zip(padded, best.swapaxes(1, 2)[..., None], best[1:], strict=False):
        np.maximum.reduce(gain + so_far, axis=0, out=then)
    # Back from each stanza's end, along the best path.
    gains += best[before, stanza, :, None]
    steps: list[int] = []
    step = 0
    for gain, is_last in zip(gains[::-1], (after[::-1] == 0).tolist(), strict=True):
        if is_last:
            step = int(gain.argmax()) % STEPS
        steps.append(step)
        step = int(gain[:, step].argmax())
    return steps[::-1]


def _weights(scores: Floats) -> Floats:
    weights: Floats = scores - scores.max(axis=(1, 2), keepdims=True)
    np.exp(weights, out=weights)
    weights += _TINY
    return weights


def _chain(weights: Floats, places: Places) -> Floats:
    """Each link's probabilities, in chains that start on any step."""
    padded = _side_by_side(weights, places, 1)
    length, chains = padded.shape[:2]
    # One loop serves both directions: the backward pass is a second batch.
    both = np.concatenate([padded, padded[::-1].swapaxes(2, 3)], axis=1)
    messages = np.ones((length, 2 * chains, 1, STEPS), np.float32)
    for previous, weight, message in zip(messages, both, messages[1:], strict=False):
        message[:] = _normalised(previous @ weight)
    forward = messages[places.before, places.group].swapaxes(1, 2)
    backward = messages[::-1][places.before, chains + places.group]
    return _normalised(forward * weights * backward)


def _side_by_side(links: Floats, places: Places, padding: float) -> Floats:
    """By place in the group, group and pair of steps."""
    shape = (places.before.max() + 1, places.group[-1] + 1, STEPS, STEPS)
    padded = np.full(shape, padding, np.float32)
    padded[places.before, places.group] = links
    return padded


def _normalised(matrices: Floats) -> Floats:
    matrices *= 1 / np.einsum("nij->n", matrices)[:, None, None]
    return matrices
