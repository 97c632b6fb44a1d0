"""Verses made of the corpus's own lines, in the manner of DopeLearning (Malmi et al., 2016).

A linear ranker learns to tell a verse's true next line from a random one, and then picks each
line from a sample of candidates. Every line is a copy.
"""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import takewhile
from operator import eq
from typing import NamedTuple, Self

import numpy as np

from barsmith.generation.line_by_line import PartialVerse, sample_lines, start_verses
from barsmith.generation.request import Request
from barsmith.phonetics.endings import nuclei
from barsmith.safety.gate import Gate
from barsmith.text.words import words
from barsmith.utils.errors import UserError

CANDIDATES = 300
TRAINING_PAIRS = 5000
CONTEXT_LINES = 5
_NEWTON_STEPS = 10


class _Line(NamedTuple):
    words: frozenset[str]
    last_word: str
    vowels: tuple[str, ...]
    """From the last to the first."""
    characters: int


@cache
def _parse(text: str) -> _Line:
    spoken = words(text)
    return _Line(frozenset(spoken), "".join(spoken[-1:]), nuclei(spoken)[::-1], len(text))


def features(before: Sequence[str], candidates: Sequence[str]) -> np.ndarray:
    """For each candidate: its end rhyme with the last line and the one before, its likeness to
    the last in length, and the words that it shares with the last and with the last five."""
    context = [_parse(text) for text in before[-CONTEXT_LINES:]]
    last = context[-1]
    recent = frozenset().union(*(line.words for line in context))
    return np.array(
        [
            (
                _end_rhyme(line, last),
                _end_rhyme(line, context[-2]) if context[1:] else 0,
                min(line.characters, last.characters) / max(line.characters, last.characters, 1),
                _jaccard(line.words, last.words),
                _jaccard(line.words, recent),
            )
            for line in map(_parse, candidates)
        ]
    )


def _end_rhyme(a: _Line, b: _Line) -> int:
    return 0 if a.last_word == b.last_word else sum(takewhile(bool, map(eq, a.vowels, b.vowels)))


def _jaccard(a: frozenset[str], b: frozenset[str]) -> float:
    shared = len(a & b)
    return shared / max(len(a) + len(b) - shared, 1)


@dataclass(frozen=True)
class Retrieval:
    lines: list[str]
    verse_of: dict[str, int]
    weights: np.ndarray

    @classmethod
    def fit(cls, verses: Sequence[Sequence[str]], seed: int) -> Self:
        verse_of = {line: n for n, verse in enumerate(verses) for line in verse if words(line)}
        lines, rng = list(verse_of), random.Random(seed)
        places = [(verse, at) for verse in verses for at in range(1, len(verse))]
        if not (places and lines):
            raise UserError("the retrieval control needs verses of two lines or more; add lyrics")
        pairs = [
            features(verse[:at], [verse[at], rng.choice(lines)])
            for verse, at in rng.sample(places, min(len(places), TRAINING_PAIRS))
        ]
        return cls(lines, verse_of, _ranker(np.array([true - other for true, other in pairs])))

    def continue_verses(
        self, prompts: Sequence[Sequence[str]], request: Request, gate: Gate | None
    ) -> list[Iterator[str]]:
        verses = start_verses(prompts, request, gate)
        return sample_lines(verses, lambda waiting: list(map(self._next_line, waiting)))

    def _next_line(self, verse: PartialVerse) -> str:
        source, ending = self.verse_of.get(verse.lines[-1]), _parse(verse.lines[-1]).last_word
        drawn = verse.rng.sample(self.lines, min(CANDIDATES, len(self.lines)))
        fresh = [
            line
            for line in drawn
            if line not in verse.lines
            and self.verse_of[line] != source  # or it would rebuild that verse
            and _parse(line).last_word != ending
        ]
        candidates = fresh or drawn  # a corpus of a few lines has no others
        return candidates[int((features(verse.lines, candidates) @ self.weights).argmax())]


def _ranker(differences: np.ndarray) -> np.ndarray:
    """Logistic regression, with a ridge, that scores each true line above its random one."""
    ridge = np.eye(differences.shape[1])
    weights = np.zeros(len(ridge))
    for _ in range(_NEWTON_STEPS):
        wrong = (1 - np.tanh(differences @ weights / 2)) / 2
        curvature = differences.T * (wrong * (1 - wrong)) @ differences + ridge
        weights += np.linalg.solve(curvature, differences.T @ wrong - weights)
    return weights
