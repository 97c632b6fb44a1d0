"""Rejection sampling of lines, for the models that cannot be steered."""

import random
from collections.abc import Callable, Iterator, Sequence
from itertools import count

from barsmith.generation.request import Request
from barsmith.safety.gate import Gate
from barsmith.text.words import words
from barsmith.utils.errors import UserError

TRIES = 100


class PartialVerse:
    """A verse while it is sampled, with its own random numbers."""

    def __init__(self, prompt: Sequence[str], request: Request, gate: Gate | None) -> None:
        self.lines, self.bars, self.gate = list(prompt), request.bars, gate
        self.rng = random.Random(request.seed)
        self._prompt_size, self._rejections = len(prompt), 0

    @property
    def is_done(self) -> bool:
        """Whether it is whole, or has used up its tries."""
        return len(self.lines) >= self.bars or self._rejections == TRIES

    @property
    def context(self) -> list[str]:
        """Some lines lead only to lines that are not allowed, so the later tries start afresh."""
        return self.lines if self._rejections < TRIES / 2 else []

    def offer(self, line: str) -> bool:
        """Take the line if it has words and passes the gate."""
        if words(line) and not (self.gate and self.gate.refusal(line, "".join(self.lines[-1:]))):
            self.lines.append(line)
            self._rejections = 0
            return True
        self._rejections += 1
        return False

    def new_lines(self, steps: Iterator[None]) -> Iterator[str]:
        """Its lines after the prompt. `steps` advances its batch, and only as far as needed."""
        for place in count(self._prompt_size):
            while place == len(self.lines) and not self.is_done:
                next(steps)
            if place == len(self.lines):
                break
            yield self.lines[place]
        if len(self.lines) < self.bars:
            raise UserError(
                f"this model wrote no allowed line in {TRIES} tries; "
                "ban fewer words, or try another prompt, seed or model"
            )


def start_verses(
    prompts: Sequence[Sequence[str]], request: Request, gate: Gate | None
) -> list[PartialVerse]:
    return [PartialVerse(prompt, request.for_verse(i), gate) for i, prompt in enumerate(prompts)]


def sample_lines(
    verses: Sequence[PartialVerse], next_lines: Callable[[list[PartialVerse]], list[str]]
) -> list[Iterator[str]]:
    """The new lines of one batch. `next_lines` proposes a line for each verse that it is given."""

    def steps() -> Iterator[None]:
        while waiting := [verse for verse in verses if not verse.is_done]:
            for verse, line in zip(waiting, next_lines(waiting), strict=True):
                verse.offer(line)
            yield

    shared_steps = steps()
    return [verse.new_lines(shared_steps) for verse in verses]
