"""Writing verses with the n-gram baseline."""

import json
import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from barsmith.gan.network.constants import BREAK, FEWEST_WORDS, MARKERS, MOST_WORDS
from barsmith.generation.interface import Allowed
from barsmith.generation.line_by_line import grow_verses
from barsmith.text.words import words

_END = MARKERS[BREAK]


@dataclass(frozen=True)
class BaselineModel:
    order: int
    counts: dict[str, dict[str, int]]

    @classmethod
    def load(cls, models: Path) -> "BaselineModel":
        return cls(**json.loads((models / "baseline/ngrams.json").read_text(encoding="utf-8")))

    def continue_verses(
        self, prompts: Sequence[Sequence[str]], bars: int, seed: int, allowed: Allowed = None
    ) -> list[list[str]]:
        rng = random.Random(seed)
        return grow_verses(
            prompts, bars, lambda verses: [self._line(verse, rng) for verse in verses], allowed
        )

    def _line(self, verse: list[str], rng: random.Random) -> str:
        before = [_END, *(word for line in verse[-self.order :] for word in (*words(line), _END))]
        line: list[str] = []
        while len(line) < MOST_WORDS:
            followers = self._followers(before + line, may_end=len(line) >= FEWEST_WORDS)
            [word] = rng.choices(list(followers), list(followers.values()))
            if word == _END:
                break
            line.append(word)
        return " ".join(line)

    def _followers(self, text: list[str], may_end: bool) -> dict[str, int]:
        """The counts after the longest context that leads anywhere."""
        for start in range(max(0, len(text) - self.order + 1), len(text) + 1):
            followers = dict(self.counts.get(" ".join(text[start:]), {}))
            if not may_end:
                followers.pop(_END, None)
            if followers:
                break
        return followers
