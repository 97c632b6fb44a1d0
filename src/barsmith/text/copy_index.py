"""Finds lines that repeat the training lyrics, without keeping the lyrics."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Self
from zlib import crc32

import numpy as np

from barsmith.text.words import words

RUN = 7
_MIXERS = np.uint64(0x9E3779B97F4A7C15) ** np.arange(1, RUN + 1, dtype=np.uint64)


def _run_hashes(lines: Iterable[str]) -> np.ndarray:
    """A hash for every RUN words in a row within a line. Apostrophes do not count."""
    codes: list[int] = []
    for line in lines:
        codes += [crc32(word.replace("'", "").encode()) + 1 for word in words(line)]
        codes.append(0)
    stream = np.array(codes + [0] * RUN, dtype=np.uint64)
    hashes = np.zeros(len(codes), dtype=np.uint64)
    in_one_line = np.ones(len(codes), dtype=bool)
    for offset, mixer in enumerate(_MIXERS):
        part = stream[offset : offset + len(codes)]
        hashes += part * mixer
        in_one_line &= part != 0
    return hashes[in_one_line]


@dataclass(frozen=True)
class CopyIndex:
    hashes: np.ndarray

    @classmethod
    def of(cls, lines: Iterable[str]) -> Self:
        return cls(np.sort(_run_hashes(lines)))

    @classmethod
    def load(cls, path: Path) -> Self:
        return cls(np.load(path, mmap_mode="r"))

    def save(self, path: Path) -> None:
        np.save(path, self.hashes)

    def copies(self, line: str) -> bool:
        """Whether the line shares seven words in a row with an indexed line."""
        wanted = _run_hashes([line])
        first, last = (self.hashes.searchsorted(wanted, side) for side in ("left", "right"))
        return bool((first < last).any())
