"""Reads the content classifier's labels, and finds the real lines that they belong to."""

import hashlib
import re
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from barsmith.conf.paths import split_file
from barsmith.lyrics.song import SPLITS, load_songs
from barsmith.safety.categories import UNFIT

LABELS = Path(__file__).with_name("content_labels")
LETTERS = "sghmdw"  # in the order of CATEGORIES


class Example(NamedTuple):
    split: str
    is_real: bool
    previous: str
    line: str
    labels: np.ndarray
    """By category, the mean over labellers of 1 for a label and 0.5 for a borderline one."""

    @property
    def is_unfit(self) -> bool:
        """Every labeller flagged it, and at least one was sure."""
        return self.labels[: len(UNFIT)].max() > 0.7

    @property
    def is_ordinary(self) -> bool:
        return not self.labels[: len(UNFIT)].any()


def pair_id(previous: str, line: str) -> str:
    return hashlib.sha256(f"{previous}\n{line}".encode()).hexdigest()[:12]


def load_examples(prepared: Path) -> list[Example]:
    songs = (song for split in SPLITS for song in load_songs(split_file(split, prepared)))
    pairs = {pair_id(*pair): pair for song in songs for pair in pairwise(song.lines)}
    rows = _rows("real.tsv")
    real = [
        Example(split, True, *pairs[key], _labels(votes))
        for split, key, *votes in rows
        if key in pairs
    ]
    print(f"{prepared} has {len(real):,} of the {len(rows):,} labelled real lines")
    return real + [
        Example(split, False, previous, line, _labels(votes))
        for split, previous, line, *votes in _rows("written.tsv")
    ]


def _rows(name: str) -> list[list[str]]:
    return [row.split("\t") for row in (LABELS / name).read_text(encoding="utf-8").splitlines()]


def _labels(votes: list[str]) -> np.ndarray:
    labels = np.zeros(len(LETTERS), np.float32)
    for letter, doubt in re.findall(rf"([{LETTERS}])(\??)", " ".join(votes)):
        labels[LETTERS.index(letter)] += 0.5 if doubt else 1
    return labels / len(votes)
