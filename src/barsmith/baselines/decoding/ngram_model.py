"""Writing verses with the n-gram baseline."""

import json
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from barsmith.conf.settings import Decoding
from barsmith.gan.network.constants import BREAK, FEWEST_WORDS, MARKERS, MOST_WORDS
from barsmith.generation.line_by_line import sample_lines, start_verses
from barsmith.generation.request import Request
from barsmith.safety.gate import Gate
from barsmith.text.words import words
from barsmith.utils.model_files import loading_model

_NGRAMS = "ngrams.json"
_END = MARKERS[BREAK]


@dataclass(frozen=True)
class BaselineModel:
    order: int
    counts: dict[str, dict[str, int]]

    def continue_verses(
        self, prompts: Sequence[Sequence[str]], request: Request, gate: Gate | None
    ) -> list[Iterator[str]]:
        return sample_lines(
            start_verses(prompts, request, gate),
            lambda verses: [self._line(verse.context, verse.rng) for verse in verses],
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


def load_model(folder: Path, _: Decoding) -> BaselineModel:
    with loading_model(folder, [_NGRAMS]):
        return BaselineModel(**json.loads((folder / _NGRAMS).read_bytes()))
