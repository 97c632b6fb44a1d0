"""Grows verses a line at a time, for the LSTM and the n-gram model alike."""

from collections.abc import Callable, Sequence

from barsmith.generation.interface import TRIES, Allowed, GrowingVerse


def grow_verses(
    prompts: Sequence[Sequence[str]],
    bars: int,
    next_lines: Callable[[list[list[str]]], list[str]],
    allowed: Allowed,
) -> list[list[str]]:
    """Extend each prompt to `bars` lines. `next_lines` proposes one line for each verse so far."""
    verses = [GrowingVerse(prompt, bars, allowed) for prompt in prompts]
    while waiting := [verse for verse in verses if not verse.is_done]:
        # Some lines lead only to lines that are not allowed, so the later tries start afresh.
        contexts = [verse.lines if verse.failures < TRIES / 2 else [] for verse in waiting]
        for verse, line in zip(waiting, next_lines(contexts), strict=True):
            verse.offer(line)
    return [verse.lines for verse in verses]
