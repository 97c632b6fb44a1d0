"""The model-written verses that a prompt shows as examples."""

import math
from collections import Counter
from functools import cache
from pathlib import Path
from typing import NamedTuple

from wordfreq import zipf_frequency

from barsmith.text.words import words

EXAMPLES = Path(__file__).with_name("examples.txt")
STEADY, NEAREST = 2, 2


class Example(NamedTuple):
    brief: str
    lines: tuple[str, ...]


@cache
def all_examples() -> list[Example]:
    """In the file, a blank line parts verses, and each opens with `# brief`."""
    blocks = [text.splitlines() for text in EXAMPLES.read_text("utf-8").strip().split("\n\n")]
    return [Example(brief.removeprefix("# "), tuple(lines)) for brief, *lines in blocks]


def choose_examples(subject: str) -> list[Example]:
    """The file's first verses, then those that share the most uncommon words with the subject."""
    steady, others = all_examples()[:STEADY], all_examples()[STEADY:]
    weights = {word: max(0, 6.5 - zipf_frequency(word, "en")) for word in words(subject)}

    def likeness(example: Example) -> float:
        uses = Counter(words(" ".join([example.brief] * 3 + [*example.lines])))
        return sum(weight * math.log1p(uses[word]) for word, weight in weights.items())

    return steady + sorted(others, key=likeness, reverse=True)[:NEAREST][::-1]
