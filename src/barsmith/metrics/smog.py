"""McLaughlin's SMOG grade: the years of school that a text asks for. A line is a sentence."""

import math
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain

from barsmith.phonetics.espeak import word_phones
from barsmith.phonetics.phones import count_vowels
from barsmith.text.words import words

# The formula was fitted on samples of this many sentences; shorter texts give a rough grade.
SAMPLE_LINES = 30
SIGNATURE = "smog|sentence:line|polysyllable:3|version:1"


def smog_counts(lines: Iterable[str]) -> tuple[int, int]:
    """Words of three syllables or more, and lines that have any word."""
    sentences = [found for found in map(words, lines) if found]
    return sum(map(_is_polysyllable, chain.from_iterable(sentences))), len(sentences)


@lru_cache(maxsize=200_000)
def _is_polysyllable(word: str) -> bool:
    return count_vowels(word_phones(word)) > 2


def smog_grade(polysyllables: float, sentences: float) -> float:
    if not sentences:
        return 0.0
    return 1.043 * math.sqrt(polysyllables * SAMPLE_LINES / sentences) + 3.1291


def smog(lines: Iterable[str]) -> float:
    """The grade of a text, or 0 for one with no words."""
    return smog_grade(*smog_counts(lines))
