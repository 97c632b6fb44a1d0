"""Says whether a line is sexual, gory, hateful or self-harming, or about drugs or weapons."""

import json
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from tqdm import tqdm

from barsmith.safety.categories import CATEGORIES, MATURE, UNFIT
from barsmith.safety.features import Pair, plain, terms

if TYPE_CHECKING:
    from barsmith.safety.encoder import ContentEncoder

TERM_WEIGHTS = Path(__file__).with_name("weights") / "terms.tsv"
THRESHOLDS = Path(__file__).with_name("weights") / "thresholds.json"
ENCODER_SHARE = 0.8  # of a logit; the rest is the terms'
WINDOW = 24  # words; a longer line is read in overlapping parts, or they would dilute each other
_CHUNK = 256


class ContentClassifier:
    """A line is read with the one before it. scripts/fit_content_classifier.py fits the weights.

    With `words_only`, a weaker model that needs no download reads the line's own words.
    """

    def __init__(self, words_only: bool = False) -> None:
        self.words_only = words_only
        self._line_logits = lru_cache(maxsize=2**14)(lambda pair: self.logits([pair])[0])

    def category(self, line: str, previous: str = "", among: Sequence[str] = UNFIT) -> str | None:
        return self.decide(self._line_logits((previous, line)), among)

    def margin(self, line: str, previous: str = "") -> float:
        """How far, in logits, the line is from being flagged for anything; below 0 if it is."""
        return -max(self._margins(self._line_logits((previous, line)), CATEGORIES).values())

    def categories(self, pairs: Sequence[Pair], among: Sequence[str] = UNFIT) -> list[str | None]:
        """The same for many lines, each given after the one before it, and faster."""
        distinct, found = list(dict.fromkeys(pairs)), {}
        for start in tqdm(range(0, len(distinct), _CHUNK), "reading", delay=2, disable=None):
            chunk = distinct[start : start + _CHUNK]
            for pair, logits in zip(chunk, self.logits(chunk), strict=True):
                found[pair] = self.decide(logits, among)
        return [found[pair] for pair in pairs]

    def logits(self, pairs: Sequence[Pair]) -> np.ndarray:
        """By pair and category."""
        by_pair = [_windows(*pair) for pair in pairs]
        windows = [window for each in by_pair for window in each]
        weights = _term_weights()
        found = np.array(
            [
                sum((weights[term] for term in sorted(terms(line) & weights.keys())), weights[""])
                for _, line in windows
            ]
        )
        if not self.words_only:
            found += ENCODER_SHARE * (_encoder().logits(windows) - found)
        return np.maximum.reduceat(found, np.cumsum([0, *map(len, by_pair[:-1])]))

    @property
    def signature(self) -> str:
        return f"content:{'words' if self.words_only else 'encoder'}-{_thresholds()['fit']}"

    def decide(self, logits: np.ndarray, among: Sequence[str]) -> str | None:
        margins = self._margins(logits, among)
        flagged = [name for name in among if margins[name] > 0]
        return max(flagged, key=lambda name: (name not in MATURE, margins[name]), default=None)

    def _margins(self, logits: np.ndarray, among: Sequence[str]) -> dict[str, float]:
        thresholds = _thresholds()["words" if self.words_only else "encoder"]
        return {name: float(logits[CATEGORIES.index(name)]) - thresholds[name] for name in among}


def _windows(previous: str, line: str) -> list[Pair]:
    before, spoken = plain(previous).split()[-WINDOW:], plain(line).split()
    starts = range(0, max(1, len(spoken) - WINDOW // 2), WINDOW // 2)
    return [
        (" ".join(before) if at == 0 else "", " ".join(spoken[at : at + WINDOW])) for at in starts
    ]


@cache
def _term_weights() -> dict[str, np.ndarray]:
    """The empty term has the biases."""
    rows = [row.split("\t") for row in TERM_WEIGHTS.read_text(encoding="utf-8").splitlines()]
    weights = np.array([row[1:] for row in rows], dtype=np.float32)
    return dict(zip((row[0] for row in rows), weights, strict=True))


@cache
def _thresholds() -> dict[str, dict[str, float]]:
    thresholds: dict[str, dict[str, float]] = json.loads(THRESHOLDS.read_bytes())
    return thresholds


@cache
def _encoder() -> "ContentEncoder":
    from barsmith.safety.encoder import ContentEncoder

    return ContentEncoder.load()
