"""A linear-chain CRF over the steps of a bar, for a batch of passages at once.

Arrays go by syllable, passage, the step of the syllable before, and the syllable's own step.
"""

import numpy as np

from barsmith.rhyme.rimes import Floats, Ints

STEPS = 16  # sixteenth notes in a bar
STEPS_IN_BEAT = 4

_STEP = np.arange(STEPS)
GAPS = (_STEP - _STEP[:, None]) % STEPS
_CREDIT = ((GAPS == 0) + 1.0 * (GAPS % STEPS_IN_BEAT == 0)).astype(np.float32)
_PLAUSIBILITY = 0.1


def pair_probabilities(scores: Floats) -> Floats:
    """How likely each pair of steps is, given the whole passage (forward-backward)."""
    length, passages = scores.shape[:2]
    weights = np.exp(scores)
    # One loop serves both directions: the backward pass is a second batch.
    both = np.concatenate([weights, weights[::-1].swapaxes(2, 3)], axis=1)
    messages = np.ones((length, 2 * passages, 1, STEPS), np.float32)
    for earlier, weight, message in zip(messages, both, messages[1:], strict=False):
        np.matmul(earlier, weight, out=message)
        message /= message.sum(axis=2, keepdims=True)
    weights *= messages[:, :passages].swapaxes(2, 3)
    weights *= messages[::-1, passages:]
    weights /= weights.sum(axis=(2, 3), keepdims=True)
    return weights


def best_steps(scores: Floats, lengths: Ints) -> list[list[int]]:
    """The flow with the most syllables expected right, in the beat and in the bar.

    The likeliest step of each syllable alone would make no flow, so unlikely gaps cost something.
    """
    pairs = pair_probabilities(scores)
    gains = _PLAUSIBILITY * np.log(pairs + 1e-12) + (pairs.sum(axis=2) @ _CREDIT)[:, :, None]
    gains[:, :, _STEP, _STEP] = -np.inf  # two syllables never share a step
    best = np.zeros(gains.shape[1:3], np.float32)
    for gain in gains:
        gain += best[:, :, None]
        best = gain.max(axis=1)
    flows = []
    for passage, length in enumerate(lengths):
        steps = [int(gains[length - 1, passage].max(axis=0).argmax())]
        for before in gains[length - 1 : 0 : -1, passage].argmax(axis=1).tolist():
            steps.append(before[steps[-1]])
        flows.append(steps[::-1])
    return flows
