"""Goes through a text line by line: what to change, and what no change can mend."""

import re
from collections.abc import Callable, Iterator, Sequence

from barsmith.profanity.matcher import Hit, builtin_matcher
from barsmith.profanity.senses import is_innocent
from barsmith.profanity.tokens import muted
from barsmith.safety.categories import CATEGORIES, UNFIT
from barsmith.safety.classifier import ContentClassifier
from barsmith.text.words import words
from barsmith.writer.editing.change import Change, Flag
from barsmith.writer.editing.targets import Targets, lyric_of, replaced

OPTIONS = 3

Rewrites = Callable[[int, Sequence[Hit], Sequence[str], Sequence[str]], list[str]]
"""Versions of one line, from its number and hits, the text, and the text as edited so far."""


def split_lines(text: str) -> list[str]:
    """At line breaks only: `str.splitlines` would also cut at a form feed."""
    lines = re.split("\r\n|[\r\n]", text)
    return lines if lines[-1] else lines[:-1]


def changes(lines: Sequence[str], targets: Targets, rewrites: Rewrites | None) -> Iterator[Change]:
    """The lines that need an edit, in order. A line that recurs is edited the same way."""
    edited = list(lines)
    done: dict[str, list[str]] = {}
    for number, line in enumerate(lines):
        if line not in done:
            done[line] = []
            if hits := targets.find(line):
                offers = rewrites(number, hits, lines, edited) if rewrites else []
                silent = replaced(line, hits, [muted(hit.text) for hit in hits])
                allowed = [offer for offer in offers if not targets.find(offer)]
                done[line] = list(dict.fromkeys([*allowed, silent]))[:OPTIONS]
        if options := done[line]:
            edited[number] = options[0]
            yield Change(number, line, options[0], list(options))


def flags(lines: Sequence[str], classifier: ContentClassifier, strict: bool) -> Iterator[Flag]:
    """Each line is read after the one before it in its stanza."""
    lyrics = [_without_innocent_words(lyric_of(line)) for line in lines]
    numbers = [number for number, lyric in enumerate(lyrics) if words(lyric)]
    pairs = [(lyrics[number - 1] if number else "", lyrics[number]) for number in numbers]
    found = classifier.categories(pairs, CATEGORIES if strict else UNFIT)
    return (Flag(n, category) for n, category in zip(numbers, found, strict=True) if category)


def _without_innocent_words(line: str) -> str:
    """The classifier has met a garden hoe only in its other sense."""
    matcher = builtin_matcher()
    hits = [hit for hit in matcher.find(line) if is_innocent(line, hit, matcher)]
    return replaced(line, hits, [""] * len(hits))
