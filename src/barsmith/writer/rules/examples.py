"""The model-written verses that a prompt shows as examples."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from barsmith.text.copy_index import CopyIndex

EXAMPLES = Path(__file__).with_name("examples.txt")


class Example(NamedTuple):
    brief: str
    lines: tuple[str, ...]


@cache
def load_examples() -> list[Example]:
    """In the file, a blank line parts verses, and each opens with `# brief`."""
    blocks = [text.splitlines() for text in EXAMPLES.read_text("utf-8").strip().split("\n\n")]
    return [Example(brief.removeprefix("# "), tuple(lines)) for brief, *lines in blocks]


@cache
def examples_index() -> CopyIndex:
    return CopyIndex.of(line for example in load_examples() for line in example.lines)
