"""Raply's slur score."""

from collections.abc import Iterable, Sequence
from statistics import fmean

from barsmith.profanity.matcher import Hit, Matcher
from barsmith.text.words import words


def score_hits(line: str, hits: Sequence[Hit]) -> float:
    """The sum of the hits' severities over the number of words in their line."""
    return sum(hit.severity for hit in hits) / max(len(words(line)), 1) if hits else 0.0


def line_score(line: str, matcher: Matcher) -> float:
    return score_hits(line, matcher.find_spoken(line))


def slur_score(lines: Iterable[str], matcher: Matcher) -> float:
    """The mean of the lines' scores, or 0 for no lines."""
    return fmean([line_score(line, matcher) for line in lines] or [0.0])
