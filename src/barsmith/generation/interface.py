"""What the papers' models share when they continue a prompt line by line."""

from collections.abc import Callable, Sequence
from typing import Protocol

from barsmith.lyrics.prompts import Passages
from barsmith.text.words import words
from barsmith.utils.errors import UserError

Allowed = Callable[[str], bool] | None
TRIES = 100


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


class GrowingVerse:
    def __init__(self, prompt: Sequence[str], bars: int, allowed: Allowed) -> None:
        self.lines, self.bars, self.allowed = list(prompt), bars, allowed
        self.failures = 0

    @property
    def is_done(self) -> bool:
        return len(self.lines) >= self.bars

    def offer(self, line: str) -> bool:
        """Take the line if it has words and is allowed."""
        if words(line) and (self.allowed is None or self.allowed(line)):
            self.lines.append(line)
            self.failures = 0
            return True
        self.failures += 1
        if self.failures == TRIES:
            raise UserError(
                f"this model wrote no allowed line in {TRIES} tries; "
                "ban fewer words, or try another prompt, seed or model"
            )
        return False
