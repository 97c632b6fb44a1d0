"""The last syllables of a text as small numbers, so that many texts are compared at once."""

from collections.abc import Sequence
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from barsmith.rhyme.rimes import CONSONANT_IDS, VOWEL_IDS, Accent, AccentedSyllable, pronunciations

LONGEST_MATCH = 6  # syllables

# Weak inside a line, but stressed in a short phrase: "get it", "give up".
_STRESSED_IN_A_PHRASE = frozenset({"get", "got", "do", "did", "had", "have", "like", "up", "just"})
_STRESSED_AT_THE_END = _STRESSED_IN_A_PHRASE | {"on", "there", "this", "that", "then", "be", "so"}
_SHORT_VOWELS = frozenset("ɪɛæʌʊ")  # no word ends on one, so a z after it is no plural

Endings = NDArray[np.uint8]
"""By `Feature`, then by syllable from the last, then by text. A missing sound is 0."""


class Feature(IntEnum):
    VOWEL = 0
    ACCENT = 1
    ONSET = 2  # a checksum, to tell a rhyme from the same syllable again
    # The consonants after the vowel. A stressed syllable keeps its own: "pa-per | plate".
    FIRST_CONSONANT = 3
    LAST_CONSONANT = 4
    CONSONANTS = 5  # how many
    PLURAL = 6  # the s of "goals", which is not among the consonants


def ways_to_say(spoken: Sequence[str]) -> list[list[AccentedSyllable]]:
    """The syllables of a word or phrase, once for each pronunciation of its last word."""

    def ways(at: int, stressed: frozenset[str]) -> list[list[AccentedSyllable]]:
        found = pronunciations([spoken[at]], before=spoken[at - 1] if at else "")
        if spoken[at] in stressed:
            return [[(syllable, Accent.SECONDARY) for syllable, _ in way] for way in found]
        return list(map(_without_stray_stress, found))

    if not spoken:
        return [[]]
    last = len(spoken) - 1
    start = [part for at in range(last) for part in ways(at, _STRESSED_IN_A_PHRASE)[0]]
    return [start + way for way in ways(last, _STRESSED_AT_THE_END)]


def _without_stray_stress(word: list[AccentedSyllable]) -> list[AccentedSyllable]:
    """The dictionary has lesser stresses beside the main one that no rhyme falls on."""

    def is_stray(at: int) -> bool:
        syllable, is_last = word[at][0], at == len(word) - 1
        if at == 0:  # um-BREL-la
            return len(word) > 2 and word[1][1] == Accent.PRIMARY
        if word[at - 1][1] != Accent.PRIMARY:
            return False
        if is_last:  # BOR-row
            return syllable.vowel in ("oʊ", "i") and not syllable.coda
        return syllable.vowel == "ɪ"  # HOS-pi-tal

    return [
        (syllable, Accent.UNSTRESSED if accent == Accent.SECONDARY and is_stray(at) else accent)
        for at, (syllable, accent) in enumerate(word)
    ]


def encode(said: Sequence[Sequence[AccentedSyllable]]) -> Endings:
    table = np.zeros((len(said), LONGEST_MATCH, len(Feature)), np.uint8)
    for row, accented in zip(table, said, strict=True):
        for back, at in enumerate(reversed(range(len(accented))[-LONGEST_MATCH:])):
            row[back] = _features(accented, at)
    return np.ascontiguousarray(table.T)


def _features(accented: Sequence[AccentedSyllable], at: int) -> tuple[int, ...]:
    syllable, accent = accented[at]
    vowel, after = syllable.vowel, syllable.coda
    is_last = at == len(accented) - 1
    if not is_last and accented[at + 1][1] >= Accent.WEAK_WORD:
        after += accented[at + 1][0].onset
    if after == ("ɹ",) and f"{vowel}ɹ" in VOWEL_IDS:  # the dictionary splits "stereo" either way
        vowel, after = f"{vowel}ɹ", ()
    is_short = vowel in _SHORT_VOWELS and accent <= Accent.SECONDARY
    plural = is_last and (after[-1] in "sz" if after[1:] else after == ("z",) and not is_short)
    consonants = [CONSONANT_IDS[sound] for sound in after[: len(after) - plural]]
    onset = sum(CONSONANT_IDS[sound] * 25**place for place, sound in enumerate(syllable.onset))
    first, last = (consonants[0], consonants[-1]) if consonants else (0, 0)
    return VOWEL_IDS[vowel], accent, onset % 251, first, last, len(consonants), plural
