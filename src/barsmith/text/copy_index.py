"""Finds lines that repeat the corpus, without keeping the lyrics."""

from collections.abc import Container, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Self
from zlib import crc32

import numpy as np

from barsmith.text.words import words

RUN = 7
SHORTEST_LINE = 5  # words of a line that is too short for a run, and still counts when whole
_SIZES = range(SHORTEST_LINE, RUN + 1)
_MIXERS = np.uint64(0x9E3779B97F4A7C15) ** np.arange(1, RUN + 1, dtype=np.uint64)


def _run_hashes(lines: Iterable[str], sizes: Container[int], whole_lines: bool) -> np.ndarray:
    """A hash for each run of words within a line that has one of the sizes.

    With `whole_lines`, a run shorter than RUN must be all of its line. Apostrophes do not count.
    """
    codes = [0]
    for line in lines:
        codes += [crc32(word.replace("'", "").encode()) + 1 for word in words(line)]
        codes.append(0)
    stream = np.array(codes + [0] * RUN, dtype=np.uint64)
    before, *parts = (stream[offset : offset + len(codes) - 1] for offset in range(RUN + 2))
    hashes, in_one_line = np.zeros_like(before), np.ones(len(before), dtype=bool)
    found = []
    for size, mixer in enumerate(_MIXERS, 1):
        hashes += parts[size - 1] * mixer
        in_one_line &= parts[size - 1] != 0
        if size in sizes:
            fits = (before == 0) & (parts[size] == 0) if whole_lines and size < RUN else True
            found.append(hashes[in_one_line & fits])
    return np.concatenate(found)


@dataclass(frozen=True)
class CopyIndex:
    hashes: np.ndarray

    @classmethod
    def of(cls, lines: Iterable[str]) -> Self:
        return cls(np.sort(_run_hashes(lines, _SIZES, whole_lines=True)))

    @classmethod
    def load(cls, path: Path) -> Self:
        return cls(np.load(path, mmap_mode="r"))

    def save(self, path: Path) -> None:
        with path.open("wb") as file:
            np.save(file, self.hashes)

    def copies(self, line: str) -> bool:
        """Whether it holds seven words in a row of an indexed line, or a whole one of five."""
        return self._has_any(_run_hashes([line], _SIZES, whole_lines=False))

    def shares_run(self, line: str) -> bool:
        """Whether it holds seven words in a row of an indexed line."""
        return self._has_any(_run_hashes([line], [RUN], whole_lines=False))

    def _has_any(self, wanted: np.ndarray) -> bool:
        first, last = (self.hashes.searchsorted(wanted, side) for side in ("left", "right"))
        return bool((first < last).any())
