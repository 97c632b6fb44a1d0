"""Marks a line for sense and wit, from what the search has computed anyway."""

from dataclasses import dataclass
from itertools import islice

import numpy as np

from barsmith.lm.decoding.token_tree import Node
from barsmith.writer.decoding.hypothesis import Hypothesis
from barsmith.writer.decoding.probe import Probe
from barsmith.writer.decoding.spelling import Speller

# Marks a nat, for the log-probability of a line's mean token, its last word and a line break.
# The probed states already tell whether a line can end there.
BESIDE_STATES, ALONE = (0.35, 0.02), (0.5, 0.15, 0.15)
LEAST_LOGPROB = -14.0
DRAFT_LOGPROB = 0.3


def line_states(last: Node, tokens: int) -> np.ndarray:
    """The hidden state at a line's last token, then the mean of all its tokens' states."""
    mean = np.mean([node.state for node in islice(last.lineage(), tokens)], axis=0)
    return np.concatenate([last.state, mean])


@dataclass(frozen=True)
class Critic:
    probe: Probe | None
    """Without one, a line is marked by its likelihood alone."""

    @property
    def layer(self) -> int:
        return self.probe.layer if self.probe else 1

    def likelihood(self, last: Node, tokens: int, speller: Speller) -> float:
        """One part of a line's mark. With a probe, `last` needs no log-probabilities."""
        nodes = list(islice(last.lineage(), tokens))
        logprobs = [node.parent.logprob(node.token) for node in nodes if node.parent]
        word = next((at for at, node in enumerate(nodes) if speller.begins_word(node.token)), 0)
        found = np.array([np.mean(logprobs), sum(logprobs[: word + 1])]).clip(LEAST_LOGPROB)
        if self.probe:
            return float(found @ BESIDE_STATES)
        return float(np.append(found, max(last.logprob(speller.stops), LEAST_LOGPROB)) @ ALONE)

    def of_states(self, last: Node, tokens: int) -> float:
        """The other part."""
        return float(self.probe.weights @ line_states(last, tokens)) if self.probe else 0.0

    def promise(self, draft: Hypothesis) -> float:
        """A guess at an unfinished line's mark, from the features that do not need its end."""
        guess = DRAFT_LOGPROB * draft.mean_logprob
        if not (self.probe and draft.tokens):
            return guess
        mean = slice(len(draft.node.state), None)
        states = line_states(draft.node, len(draft.tokens))
        return guess + float(self.probe.weights[mean] @ states[mean])
