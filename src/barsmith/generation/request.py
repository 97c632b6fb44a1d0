"""What a person asks of a verse."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from barsmith.generation.scheme import rhyme_families
from barsmith.utils.errors import UserError

MAX_BARS = 128
MAX_PROMPT = 2000
MAX_SYLLABLES = 32


@dataclass(frozen=True)
class Request:
    bars: int = 16
    scheme: str = "AABB"
    syllables: tuple[int, int] | None = None  # by default, near the prompt's
    topic: str = ""
    density: float | None = None  # by default, the search settings'
    seed: int = 0

    def __post_init__(self) -> None:
        if not 1 <= self.bars <= MAX_BARS:
            raise UserError(f"a verse has 1 to {MAX_BARS} bars, not {self.bars}")
        rhyme_families(self.scheme, self.bars)
        if self.syllables and not 1 <= self.syllables[0] <= self.syllables[1] <= MAX_SYLLABLES:
            raise UserError(f"syllables must be a range within 1-{MAX_SYLLABLES}, such as 10-14")
        if self.density is not None and not 0 <= self.density <= 1:
            raise UserError(f"density goes from 0 to 1, not {self.density}")
        if not 0 <= self.seed < 2**32:
            raise UserError(f"a seed goes from 0 to {2**32 - 1}, not {self.seed}")
        if len(self.topic) > MAX_PROMPT:
            raise UserError(f"the topic is over the limit of {MAX_PROMPT:,} characters")

    @property
    def is_steered(self) -> bool:
        return self != self.unsteered()

    def unsteered(self) -> "Request":
        """Only what every model can follow."""
        return Request(bars=self.bars, seed=self.seed)

    def for_verse(self, index: int) -> Self:
        """With the seed of one verse of a batch. The first keeps the batch's.

        Seeds are hashed, not counted up, so that batches of neighbouring seeds share no verse.
        """
        seed = random.Random(f"{self.seed} {index}").getrandbits(32) if index else self.seed
        return replace(self, seed=seed)


def prompt_lines(prompt: str | Sequence[str], bars: int) -> list[str]:
    """A prompt's lines as typed. Blank ones are no bars."""
    text = prompt if isinstance(prompt, str) else "\n".join(prompt)
    if len(text) > MAX_PROMPT:
        raise UserError(f"the prompt is over the limit of {MAX_PROMPT:,} characters; shorten it")
    lines = [line for line in text.splitlines() if line.strip()]
    if len(lines) > bars:
        raise UserError(f"the prompt has {len(lines)} lines, more than {bars} bars; raise --bars")
    return lines
