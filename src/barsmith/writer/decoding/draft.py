"""A line in the making, and the form of a rule about it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

Scores = np.ndarray | float
"""A score for every word: one number, one row for all drafts, or a row a draft. -inf forbids."""

NEVER = np.float32(-np.inf)


def forbid(mask: np.ndarray) -> np.ndarray:
    return np.where(mask, NEVER, np.float32(0))


@dataclass(frozen=True)
class Draft:
    words: tuple[int, ...] = ()  # numbers in the vocabulary
    syllables: int = 0
    node: int = 0  # its last token in the TokenTree
    plan: int | None = None  # the word that it must end on
    likelihood: float = 0.0  # the model's log-probability
    reward: float = 0.0


class Rule:
    """What a rule leaves out, it has no opinion on."""

    def reward(self, drafts: Sequence[Draft]) -> Scores:
        """Earned by each next word, wherever it stands."""
        return 0.0

    def going_on(self, drafts: Sequence[Draft]) -> Scores:
        """A hint about each next word if more follow it. It guides, but is not earned."""
        return 0.0

    def ending(self, drafts: Sequence[Draft]) -> Scores:
        """Earned, besides, by each next word if it ends the line."""
        return 0.0

    def as_plan(self) -> Scores:
        """What each word is worth as an ending, before the line has begun."""
        return 0.0

    def accepts(self, line: str) -> bool:
        """The last word on a finished line, as it will be shown."""
        return True

    def prefers(self, line: str) -> bool:
        """Lines that every rule prefers come before all others."""
        return True
