"""The plain rule by which the metrics count a couplet as rhymed."""

from collections.abc import Sequence

from barsmith.phonetics.syllables import syllables
from barsmith.text.words import words


def nuclei(spoken: Sequence[str]) -> tuple[str, ...]:
    """The vowel of each syllable of some words. The -er of "paper" is not the vowel of "her"."""
    return tuple(
        "ɚ" if syllable.vowel == "ɜ" and not syllable.stress else syllable.vowel
        for word in spoken
        for syllable in syllables(word)
    )


def matching_syllables(first: str, second: str) -> int:
    """How many last syllables of two lines share their vowels; 0 if they end in one word."""
    a, b = words(first), words(second)
    if a[-1:] == b[-1:]:
        return 0
    pairs = list(zip(reversed(nuclei(a)), reversed(nuclei(b)), strict=False))
    return next((count for count, (x, y) in enumerate(pairs) if x != y), len(pairs))
