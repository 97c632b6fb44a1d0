"""What a person asks of a verse."""

import random
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from barsmith.generation.scheme import rhyme_families
from barsmith.generation.style import Style
from barsmith.lyrics.headers import parse_header
from barsmith.text.words import words
from barsmith.utils.errors import UserError

MAX_BARS = 128
MAX_PROMPT = 2000
MAX_SYLLABLES = 32
_UNFINISHED = re.compile(r"\s*(\.{3,}|…)\s*$")


@dataclass(frozen=True)
class Request:
    bars: int = 16
    scheme: str = "AABB"
    syllables: tuple[int, int] | None = None  # by default, near the prompt's
    topic: str = ""
    density: float | None = None  # by default, the search settings'
    seed: int = 0
    brief: str = ""
    use: tuple[str, ...] = ()
    end: str = ""
    flow: str = ""  # a line whose syllables and stresses each new one has
    style: Style | None = None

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
        texts = {"topic": self.topic, "brief": self.brief, "list of words": " ".join(self.use)}
        for name, text in (texts | {"flow's line": self.flow}).items():
            if len(text) > MAX_PROMPT:
                raise UserError(f"the {name} is over the limit of {MAX_PROMPT:,} characters")
        if self.flow and self.syllables:
            raise UserError("--flow sets a line's syllables itself; leave out --syllables")
        for phrase in (*self.use, *filter(None, [self.end])):
            if not (words(phrase) and phrase.isprintable()):
                raise UserError(f"--use and --end take a word, a name or a phrase, not {phrase!r}")

    @property
    def full_brief(self) -> str:
        topic = self.topic.strip() and f"a verse about {self.topic.strip()}"
        return "; ".join(filter(None, [self.brief.strip(), topic]))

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
    """A prompt's lines as typed. Blank ones and headers, such as [Verse 1], are no bars."""
    text = prompt if isinstance(prompt, str) else "\n".join(prompt)
    if max(map(len, text.splitlines()), default=0) > MAX_PROMPT:
        raise UserError(f"a prompt's line is over the limit of {MAX_PROMPT:,} characters; split it")
    lines = [line for line in text.splitlines() if line.strip() and not _is_header(line.strip())]
    if len(lines) > bars:
        raise UserError(f"the prompt has {len(lines)} lines, more than {bars} bars; raise --bars")
    return lines


def _is_header(line: str) -> bool:
    header = parse_header(line)
    # Unbracketed, "Hook: line and sinker" is more likely a bar.
    return bool(header and not header.rest and (line[0] in "[(" or len(words(line)) <= 3))


def split_half_line(prompt: Sequence[str]) -> tuple[list[str], str]:
    """A prompt's whole lines, and the words of a last one that ends in `...`."""
    if prompt and _UNFINISHED.search(prompt[-1]):
        return list(prompt[:-1]), _UNFINISHED.sub("", prompt[-1])
    return list(prompt), ""
