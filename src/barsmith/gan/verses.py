"""Grows verses a line at a time, for the LSTM and the n-gram model alike."""

from collections.abc import Callable, Sequence
from typing import Protocol

from barsmith.errors import UserError
from barsmith.lyrics.prompts import Passages

Allowed = Callable[[str], bool] | None
_TRIES = 100


class VerseModel(Protocol):
    def continue_verses(
        self, prompts: Sequence[Sequence[str]], bars: int, seed: int, allowed: Allowed = None
    ) -> list[list[str]]: ...


def continue_passages(model: VerseModel, human: Passages, seed: int) -> dict[str, list[list[str]]]:
    """The model's own couplets and verses, from the first lines of the human ones."""
    return {
        kind: model.continue_verses(
            [passage[:1] for passage in passages], max(map(len, passages), default=0), seed
        )
        for kind, passages in vars(human).items()
    }


def grow_verses(
    prompts: Sequence[Sequence[str]],
    bars: int,
    next_lines: Callable[[list[list[str]]], list[str]],
    allowed: Allowed,
) -> list[list[str]]:
    """Extend each prompt to `bars` lines. `next_lines` proposes one line for each verse so far."""
    verses = [list(prompt) for prompt in prompts]
    failures = [0] * len(verses)
    while waiting := [place for place, verse in enumerate(verses) if len(verse) < bars]:
        # Some lines lead only to lines that are not allowed, so the later tries start afresh.
        contexts = [verses[place] if failures[place] < _TRIES / 2 else [] for place in waiting]
        for place, line in zip(waiting, next_lines(contexts), strict=True):
            if allowed is None or allowed(line):
                verses[place].append(line)
                failures[place] = 0
            else:
                failures[place] += 1
        if max(failures) == _TRIES:
            raise UserError(
                f"this model wrote no allowed line in {_TRIES} tries; "
                "ban fewer words or choose another model"
            )
    return verses
