"""How the content classifier reads a line, in fitting and in use."""

from itertools import pairwise

from barsmith.text.lemmas import lemma
from barsmith.text.words import words

Pair = tuple[str, str]
"""The line before, and the line."""


def plain(line: str) -> str:
    """Without case or punctuation, which differ between models and say nothing of content."""
    return " ".join(word.strip("'") for word in words(line))


def terms(line: str) -> set[str]:
    """Its lemmas, alone and in pairs."""
    lemmas = [lemma(word) for word in words(line)]
    return {*lemmas, *map(" ".join, pairwise(lemmas))}
