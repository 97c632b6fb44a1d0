"""A flow with its letters and bars, ready to draw or play."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from barsmith.flow.letters import syllable_spans
from barsmith.rhyme.tokens import encode_line


class PlacedSyllable(NamedTuple):
    start: int  # character offsets in the line
    end: int
    word: int  # an index into the line's `split()`
    stress: int  # 0 none, 1 primary, 2 secondary
    bar: int  # from 0, through the whole text; a line may start in one bar and end in another
    step: int  # 0 to 15


def placed_syllables(
    lines: Sequence[str], flow: Sequence[Sequence[int]]
) -> list[list[PlacedSyllable]]:
    """Each line's syllables, given their steps. Each falls at the next turn of its step."""
    grid: list[list[PlacedSyllable]] = []
    bar, previous = 0, -1
    for line, steps in zip(lines, flow, strict=True):
        grid.append([])
        for syllable, step in zip(_syllables(line), steps, strict=True):
            bar, previous = bar + (step <= previous), step
            grid[-1].append(PlacedSyllable(*syllable, bar, step))
    return grid


def _syllables(line: str) -> Iterator[tuple[int, int, int, int]]:
    tokens = zip(re.finditer(r"\S+", line), encode_line(line), strict=True)
    for word, (token, sound) in enumerate(tokens):
        spans = syllable_spans(token[0], len(sound.stresses))
        for (start, end), stress in zip(spans, sound.stresses, strict=True):
            yield token.start() + start, token.start() + end, word, int(stress)
