"""Phones as syllables."""

import re
from functools import lru_cache
from typing import NamedTuple

from barsmith.phonetics.espeak import Phones

# One symbol a vowel, whatever its stress. A diphthong, or a vowel with its r, is one vowel.
VOWELS = (
    *("i", "ɪ", "ɛ", "æ", "ɑ", "ɔ", "ʊ", "u", "ʌ", "ə", "ɜ"),
    *("eɪ", "aɪ", "ɔɪ", "aʊ", "oʊ", "ɑɹ", "ɔɹ", "ɛɹ", "ɪɹ", "ʊɹ"),
)
CONSONANTS = (
    *("p", "b", "t", "d", "k", "ɡ", "tʃ", "dʒ", "f", "v", "θ", "ð"),
    *("s", "z", "ʃ", "ʒ", "h", "m", "n", "ŋ", "l", "ɹ", "w", "j"),
)
_SAME_AS = str.maketrans(
    {"ᵻ": "ɪ", "ɐ": "ə", "ɚ": "ɜ", "ɾ": "t", "ʔ": "t", "r": "ɹ", "x": "k", "ç": "k", "ː": None}
)
_RARE = {"n̩": "ən", "e": "eɪ", "o": "oʊ", "a": "ɑ", "oɹ": "ɔɹ"}
_SOUND = re.compile("|".join(sorted(VOWELS + CONSONANTS, key=len, reverse=True)))
_ONSET = re.compile(r"(?:s?(?:[pk][lɹwj]?|t[ɹw]?)|[bɡf][lɹj]|[dθʃ]ɹ|s[lmnw]|[mvh]j|tʃ|dʒ|[^ŋ])?")
_STRESS = {"ˈ": 1, "ˌ": 2}


class Syllable(NamedTuple):
    onset: tuple[str, ...]
    vowel: str
    coda: tuple[str, ...]
    stress: int  # 0 none, 1 primary, 2 secondary


@lru_cache(maxsize=200_000)
def syllabify(phones: Phones) -> tuple[Syllable, ...]:
    """Split phones into syllables made of VOWELS and CONSONANTS."""
    vowels: list[tuple[str, int]] = []
    clusters: list[tuple[str, ...]] = [()]  # the consonants before, between and after the vowels
    for phone in phones:
        stress = _STRESS.get(phone[0], 0)
        for sound in _sounds(phone):
            if sound in VOWELS:
                vowels.append((sound, stress))
                clusters.append(())
                stress = 0
            elif clusters[-1] or not (vowels and vowels[-1][0].endswith(sound)):
                clusters[-1] += (sound,)  # but eSpeak says the r of "sorry" twice
    found = []
    onset = clusters[0]
    for number, (vowel, stress) in enumerate(vowels, start=1):
        cluster = clusters[number]
        cut = len(cluster) if number == len(vowels) else _onset_start(cluster)
        found.append(Syllable(onset, vowel, cluster[:cut], stress))
        onset = cluster[cut:]
    return tuple(found)


def count_vowels(phones: Phones) -> int:
    """The number of syllables, without the cost of finding them."""
    return sum(map(_count_vowels, phones))


@lru_cache(maxsize=1024)
def _count_vowels(phone: str) -> int:
    return sum(sound in VOWELS for sound in _sounds(phone))


@lru_cache(maxsize=1024)
def _sounds(phone: str) -> list[str]:
    """One eSpeak phone can hold several sounds: əl, iə, aɪɚ."""
    plain = phone.lstrip("ˈˌ").translate(_SAME_AS)
    return _SOUND.findall(_RARE.get(plain, plain))


@lru_cache(maxsize=4096)
def _onset_start(cluster: tuple[str, ...]) -> int:
    """The next syllable takes as many consonants as an English word can start with."""
    return next(cut for cut in range(len(cluster) + 1) if _ONSET.fullmatch("".join(cluster[cut:])))
