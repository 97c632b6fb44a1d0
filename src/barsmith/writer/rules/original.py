"""No copying from the training lyrics, and little from the verse itself."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from barsmith.lyrics.copying import CopyIndex
from barsmith.words import words
from barsmith.writer.draft import Draft, Rule, Scores
from barsmith.writer.vocabulary import Vocabulary

REMEMBERED_LINES = 16
COMMON_ZIPF = 5.9


class Original(Rule):
    def __init__(
        self, vocabulary: Vocabulary, training: CopyIndex, verse: Sequence[str], penalty: float
    ) -> None:
        self.training, self.penalty = training, penalty
        self.lines = [words(line) for line in verse]
        recent = [vocabulary.numbers(line) for line in self.lines[-REMEMBERED_LINES:]]
        # Grammar needs its small words again and again; any other is noticed at once.
        small = vocabulary.is_weak | (vocabulary.zipf > COMMON_ZIPF)
        self.cost = np.where(small, 0.3, 2.0).astype(np.float32) * penalty
        uses = Counter(word for line in recent for word in line)
        self.used = np.zeros(len(vocabulary), dtype=np.float32)
        self.used[list(uses)] = np.sqrt(list(uses.values()))
        self.followers: dict[int | None, list[int]] = {
            None: [n for x in recent[-4:] for n in x[:1]]
        }
        for first, second in (pair for line in recent for pair in pairwise(line)):
            self.followers.setdefault(first, []).append(second)

    def reward(self, drafts: Sequence[Draft]) -> Scores:
        scores = np.tile(-self.cost * self.used, (len(drafts), 1))
        for row, draft in zip(scores, drafts, strict=True):
            last = draft.words[-1] if draft.words else None
            again = [after for word, after in pairwise(draft.words) if word == last]
            row[list(draft.words)] -= 2 * self.cost[list(draft.words)]
            row[self.followers.get(last, [])] -= self.penalty
            row[again + list(draft.words[-1:])] -= 3 * self.penalty
        return scores

    def accepts(self, line: str) -> bool:
        return words(line) not in self.lines and not self.training.copies(line)
