"""A word's dictionary entries, set in order and evened out with the help of eSpeak's guess.

The dictionary is right about syllables, stress and full vowels. But it lists a word's entries in no
useful order, and writes one weak vowel, or the vowel of "dog", differently from word to word.
"""

import re
from collections.abc import Sequence

from barsmith.phonetics.espeak import Phones
from barsmith.phonetics.phones import Syllable, syllabify

_MARKS = ("", "ˈ", "ˌ")
_WEAK_ENDING = re.compile(r"(?:[^e]y|ey|ie|i|ing)(?:'?s)?$")


def reconciled(word: str, entries: Sequence[Phones], guess: Phones) -> tuple[Phones, ...]:
    """The entries that differ to the ear, the one most like the guess first."""
    guessed = syllabify(guess)
    ways = [_evened(word, syllabify(phones), guessed) for phones in entries]
    if len(ways) > 1:
        ways.sort(key=lambda way: _distance(way, guessed))
        # The rest are kept for rhyme, so not the mumbled ones: "good" as "g'd".
        ways[1:] = [way for way in ways[1:] if any(part.stress for part in way)]
    # A few entries lack a vowel or a main stress.
    ways = [way for way in ways if len(way) == 1 or any(part.stress == 1 for part in way)]
    return tuple(dict.fromkeys(map(_phones, ways))) or (guess,)


def _evened(word: str, parts: Sequence[Syllable], guessed: Sequence[Syllable]) -> list[Syllable]:
    evened = list(parts)
    if len(parts) == len(guessed):
        for at, (part, guess) in enumerate(zip(parts, guessed, strict=True)):
            if part.vowel != guess.vowel:
                both = {part.vowel, guess.vowel}
                if both == {"ɑ", "ɔ"} or (not part.stress and both <= {"ə", "ɪ", "ʌ"}):
                    evened[at] = part._replace(vowel=guess.vowel)
    if len(parts) > 1:
        last = evened[-1]
        if last.stress == 2 and last.vowel in ("i", "ɪ") and _WEAK_ENDING.search(word):
            evened[-1] = last._replace(stress=0)
        elif not last.stress and _is_full(last):
            evened[-1] = last._replace(stress=2)
        primary = [at for at, part in enumerate(parts) if part.stress == 1]
        agreed = [at for at in primary if at < len(guessed) and guessed[at].stress == 1]
        for at in primary:
            if at != (agreed or primary)[-1]:
                evened[at] = evened[at]._replace(stress=2)
    return evened


def _is_full(last: Syllable) -> bool:
    """Whether a last syllable is too heavy to be unstressed, as in "mixtape" and "homeboy"."""
    if last.vowel in ("i", "u", "oʊ"):
        return last.coda not in ((), ("z",), ("d",))
    return last.vowel not in ("ə", "ɪ", "ʌ", "ɜ", "ʊ")


def _distance(parts: Sequence[Syllable], guessed: Sequence[Syllable]) -> tuple[int, int, int]:
    pairs = list(zip(parts, guessed, strict=False))
    return (
        abs(len(parts) - len(guessed)),
        sum(2 * (a.vowel != b.vowel) + ((a.stress == 1) != (b.stress == 1)) for a, b in pairs),
        sum((a.onset != b.onset) + (a.coda != b.coda) for a, b in pairs),
    )


def _phones(parts: Sequence[Syllable]) -> Phones:
    return tuple(
        phone
        for onset, vowel, coda, stress in parts
        for phone in (*onset, _MARKS[stress] + vowel, *coda)
    )
