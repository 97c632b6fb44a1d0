"""The paper's cleaning: lemmas, without numbers, names or punctuation, but with stop words."""

from collections.abc import Container
from functools import lru_cache

from barsmith.text.lemmas import lemma
from barsmith.text.words import words

_OBJECTS = frozenset({"me", "him", "her", "us", "them"})  # stop words that lemmas would lose


def terms(line: str, names: Container[str] = ()) -> list[str]:
    return [term for word in words(line) if word not in names and (term := _term(word))]


@lru_cache(maxsize=200_000)
def _term(word: str) -> str | None:
    if any(map(str.isdigit, word)):
        return None
    # A lemma would drop half of a contraction: "don't" would become "do".
    return word if word in _OBJECTS or "'" in word.strip("'") else lemma(word)
