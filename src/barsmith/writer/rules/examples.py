"""Model-written verses in the style that the writer aims at."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

EXAMPLES = Path(__file__).with_name("examples.txt")
SHOWN = 3


class Example(NamedTuple):
    brief: str
    lines: tuple[str, ...]


@cache
def all_examples() -> list[Example]:
    """In the file, a blank line parts verses, and each opens with `# brief`."""
    blocks = [text.splitlines() for text in EXAMPLES.read_text("utf-8").strip().split("\n\n")]
    return [Example(brief.removeprefix("# "), tuple(lines)) for brief, *lines in blocks]


def shown_examples() -> list[Example]:
    """The first few go in every prompt. The rest are for fitting the style vector."""
    return all_examples()[:SHOWN]
