"""The vowels of line ends, and the plain rule by which the metrics count a couplet as rhymed."""

from collections.abc import Mapping, Sequence

from barsmith.phonetics.espeak import Phones, espeak_phones
from barsmith.phonetics.phones import syllabify
from barsmith.phonetics.pronounce import pronounce
from barsmith.text.words import words


def nuclei(spoken: Sequence[str]) -> tuple[str, ...]:
    """The vowel of each syllable of some words. The -er of "paper" is not the vowel of "her"."""
    return _nuclei(spoken, pronounce(spoken))


def _nuclei(spoken: Sequence[str], phones: Mapping[str, Phones]) -> tuple[str, ...]:
    return tuple(
        "ɚ" if syllable.vowel == "ɜ" and not syllable.stress else syllable.vowel
        for word in spoken
        for syllable in syllabify(phones[word])
    )


def matching_syllables(first: str, second: str) -> int:
    """How many last syllables of two lines share their vowels. A repeated word ends the count."""
    a, b = words(first), words(second)
    if a[-1:] == b[-1:]:
        return 0
    pinned = espeak_phones([*a, *b])
    ours, theirs = ([(v, w) for w in line for v in _nuclei([w], pinned)][::-1] for line in (a, b))
    rhymed = [x == y and one != other for (x, one), (y, other) in zip(ours, theirs, strict=False)]
    return [*rhymed, False].index(False)
