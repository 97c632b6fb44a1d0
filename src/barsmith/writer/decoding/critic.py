"""Marks a line for sense and wit, from hidden states that the search computes anyway."""

from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Self

import numpy as np
from safetensors.numpy import load_file, save_file

from barsmith.lm.decoding.token_tree import Node
from barsmith.utils.hub import name_and_revision
from barsmith.writer.decoding.hypothesis import Hypothesis
from barsmith.writer.decoding.spelling import Speller

CRITICS = Path(__file__).with_name("critics")
OPENER_SHARE = 0.5  # a couplet's mark is its second line's, plus this share of its first's
LOGPROBS = 3  # the first features
LEAST_LOGPROB = -14.0
DRAFT_LOGPROB = 0.3  # marks a nat, for an unfinished line


def line_features(last: Node, tokens: int, speller: Speller) -> np.ndarray:
    """Of the line that ends in these tokens: the log-probability of its mean token, its last word
    and a line break; then the hidden state at its last token, and the mean of its states.
    """
    nodes = list(islice(last.lineage(), tokens))
    logprobs = [node.parent.logprob(node.token) for node in nodes if node.parent]
    word = next((at for at, node in enumerate(nodes) if speller.begins_word(node.token)), 0)
    chances = np.mean(logprobs), sum(logprobs[: word + 1]), last.logprob(speller.stops)
    mean = np.mean([node.state for node in nodes], axis=0)
    return np.concatenate([np.maximum(chances, LEAST_LOGPROB), last.state, mean], dtype=np.float32)


@dataclass(frozen=True)
class Critic:
    """A ridge regression on `line_features` for one base model, from scripts/fit_critic.py."""

    layer: int
    weights: np.ndarray

    @staticmethod
    def path(base: str) -> Path:
        """By the model's own name, so that a folder of that name has its critic too."""
        name = Path(name_and_revision(base)[0]).name
        return CRITICS / f"{name}.safetensors"

    @classmethod
    def load(cls, path: Path) -> Self:
        stored = load_file(path)
        return cls(int(stored["layer"][0]), stored["weights"])

    def save(self, path: Path) -> None:
        save_file({"layer": np.array([self.layer]), "weights": self.weights}, path)

    def mark(self, features: np.ndarray) -> float:
        return float(self.weights @ features[: len(self.weights)])

    def promise(self, draft: Hypothesis) -> float:
        """A guess at an unfinished line's mark, from the features that do not need its end."""
        guess = DRAFT_LOGPROB * draft.mean_logprob
        if len(self.weights) == LOGPROBS or not draft.tokens:
            return guess
        mean = np.mean([n.state for n in islice(draft.node.lineage(), len(draft.tokens))], axis=0)
        return guess + float(self.weights[-len(mean) :] @ mean)


LIKELIHOOD = Critic(1, np.array([0.5, 0.15, 0.15], dtype=np.float32))
"""For a model with no critic of its own."""
