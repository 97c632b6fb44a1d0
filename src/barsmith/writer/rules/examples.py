"""The model-written verses that a prompt shows as examples."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from barsmith.text.copy_index import CopyIndex

if TYPE_CHECKING:
    from barsmith.generation.style import Style

EXAMPLES = Path(__file__).with_name("examples.txt")


class Example(NamedTuple):
    brief: str
    lines: tuple[str, ...]


@cache
def load_examples() -> list[Example]:
    """In the file, a blank line parts verses, and each opens with `# brief`."""
    blocks = [text.splitlines() for text in EXAMPLES.read_text("utf-8").strip().split("\n\n")]
    return [Example(brief.removeprefix("# "), tuple(lines)) for brief, *lines in blocks]


def examples_for(style: "Style | None") -> list[Example]:
    """An artist's passages take the place of as many of ours."""
    theirs = [Example("", lines) for lines in style.examples] if style else []
    return load_examples()[len(theirs) :] + theirs


@cache
def examples_index() -> CopyIndex:
    return CopyIndex.of(line for example in load_examples() for line in example.lines)
