"""Words as syllables."""

from collections.abc import Iterable
from functools import lru_cache

from barsmith.phonetics.phones import CONSONANTS as CONSONANTS
from barsmith.phonetics.phones import VOWELS as VOWELS
from barsmith.phonetics.phones import Syllable as Syllable
from barsmith.phonetics.phones import syllabify as syllabify
from barsmith.phonetics.pronounce import pronounce
from barsmith.phonetics.reading import read_tokens


def syllables(word: str) -> tuple[Syllable, ...]:
    """The syllables of a word as `read_aloud` or `words` gives it; none if it has no vowel."""
    return syllabify(pronounce([word])[word])


def syllable_counts(spoken: Iterable[str]) -> dict[str, int]:
    """The syllables in each distinct word."""
    return {word: len(syllabify(phones)) for word, phones in pronounce(spoken).items()}


def count_syllables(text: str) -> int:
    return sum(sum(map(_count, read_tokens(line))) for line in text.split("\n"))


@lru_cache(maxsize=200_000)
def _count(said: tuple[str, ...]) -> int:
    return sum(len(syllables(word)) for word in said)
