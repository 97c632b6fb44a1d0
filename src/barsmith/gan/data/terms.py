"""The paper's cleaning: lemmas, without numbers, names or punctuation, but with stop words."""

from collections import Counter
from collections.abc import Container, Iterable
from functools import lru_cache

from barsmith.text.lemmas import lemma
from barsmith.text.words import WORD, straighten, words

_FIRST_PERSON = frozenset({"i", "ima", "imma"})  # always capitals, never names
_OBJECTS = frozenset({"me", "him", "her", "us", "them"})  # stop words that lemmas would lose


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


def terms(line: str, names: Container[str] = ()) -> list[str]:
    return [term for word in words(line) if word not in names and (term := _term(word))]


@lru_cache(maxsize=200_000)
def _term(word: str) -> str | None:
    if any(map(str.isdigit, word)):
        return None
    # A lemma would drop half of a contraction: "don't" would become "do".
    return word if word in _OBJECTS or "'" in word.strip("'") else lemma(word)
