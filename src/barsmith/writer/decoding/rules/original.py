"""No copying from the training lyrics, and little from the verse itself."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np

from barsmith.text.copy_index import CopyIndex
from barsmith.text.words import words
from barsmith.writer.decoding.draft import Draft, Rule, Scores
from barsmith.writer.decoding.vocabulary import Vocabulary

REMEMBERED_LINES = 16
SMALL_WORD_COST, WORD_COST = 0.25, 2.0  # grammar needs its small words again and again
_NUMBER = re.compile(
    "(two|three|four|five|six|seven|eigh|nine?|ten|eleven|twel[vf]e?|twen|thir|for(?=t[yi])|fif"
    "|hundred|thousand|[mbt]r?illion)(t?een|t?y|t?ies|t)?(th|h|d)?s?"
)


@lru_cache(maxsize=1)
def _roots(vocabulary: Vocabulary) -> np.ndarray:
    """Words that begin alike count as one. So do numbers: they rhyme too well to be left free."""
    roots = [
        "#" if _NUMBER.fullmatch(w) else w.strip("'").split("'")[0][:4] for w in vocabulary.words
    ]
    return np.unique(roots, return_inverse=True)[1]


class Original(Rule):
    def __init__(
        self, vocabulary: Vocabulary, training: CopyIndex, verse: Sequence[str], penalty: float
    ) -> None:
        self.training, self.penalty, self.roots = training, penalty, _roots(vocabulary)
        self.lines = [words(line) for line in verse]
        recent = [vocabulary.numbers(line) for line in self.lines[-REMEMBERED_LINES:]]
        self.cost = (
            np.where(vocabulary.is_small, SMALL_WORD_COST, WORD_COST).astype(np.float32) * penalty
        )
        self.so_far = -self.cost * np.sqrt(self._uses([word for line in recent for word in line]))
        openers = [word for line in recent[-4:] for word in line[:1]]
        self.followers: dict[int | None, list[int]] = {None: openers}
        for first, second in (pair for line in recent for pair in pairwise(line)):
            self.followers.setdefault(first, []).append(second)

    def reward(self, drafts: Sequence[Draft]) -> Scores:
        scores = np.tile(self.so_far, (len(drafts), 1))
        for row, draft in zip(scores, drafts, strict=True):
            last = draft.words[-1] if draft.words else None
            again = [after for word, after in pairwise(draft.words) if word == last]
            row -= 2 * self.cost * self._uses(draft.words)
            row[self.followers.get(last, [])] -= self.penalty
            row[again + list(draft.words[-1:])] -= 3 * self.penalty
        return scores

    def accepts(self, line: str) -> bool:
        return words(line) not in self.lines and not self.training.copies(line)

    def _uses(self, used: Sequence[int]) -> np.ndarray:
        """How often each word's root is among these words."""
        counts = np.zeros(len(self.roots), dtype=np.float32)
        np.add.at(counts, self.roots[list(used)], 1)
        return counts.take(self.roots)
