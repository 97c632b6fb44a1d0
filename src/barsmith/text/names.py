"""Tells names from other words by their capitals."""

from collections import Counter
from collections.abc import Iterable

from barsmith.text.words import WORD, straighten

_FIRST_PERSON = frozenset({"i", "ima", "imma"})  # always capitals, never names


def find_names(lines: Iterable[str], share: float) -> set[str]:
    """The words that have a capital in at least `share` of their uses in mid-line."""
    uses: Counter[str] = Counter()
    capitals: Counter[str] = Counter()
    for line in lines:
        inner = WORD.findall(straighten(line))[1:]
        if any(map(str.islower, inner)):  # a shout or a headline says nothing about names
            uses.update(map(str.lower, inner))
            capitals.update(word.lower() for word in inner if word[0].isupper())
    return {
        word
        for word, count in capitals.items()
        if count >= share * uses[word] and word.partition("'")[0] not in _FIRST_PERSON
    }
