"""How far apart two sounds are to a writer who chooses a rhyme: 0 if alike, 1 if clearly slant.

These are stricter than the learnt tables of `rimes`, which accept what a rapper can bend. They are
model-written.
"""

from collections.abc import Mapping

import numpy as np

from barsmith.rhyme.rimes import CONSONANT_IDS, VOWEL_IDS, Floats

NO_RHYME = 9.0


def _table(ids: Mapping[str, int], groups: Mapping[str, float], otherwise: float) -> Floats:
    """Two sounds cost as much as the cheapest group that has both. `-` is no sound."""
    table = np.full((len(ids) + 1,) * 2, otherwise, np.float32)
    for group, cost in groups.items():
        members = [0 if sound == "-" else ids[sound] for sound in group.split()]
        pairs = np.ix_(members, members)
        table[pairs] = table[pairs].clip(max=cost)
    np.fill_diagonal(table, 0)
    return table


_NEAR_VOWELS = {"ɑ ɔ": 0.15, "ʌ ə": 0.1, "ʊɹ ɔɹ": 0.6, "ʊɹ ɜ": 0.6, "ɛ ɛɹ": 1.3, "ɑ ɑɹ": 1.0}
_NEAR_VOWELS |= {"ɪɹ ɛɹ": 0.7, "ɪɹ i": 0.9, "ɪɹ ɪ": 0.9, "ʊɹ u": 1.0, "ɔɹ ɔ": 0.9, "ɔɹ oʊ": 1.2}
_NEAR_VOWELS |= {"ɔɹ ɑɹ": 1.3, "ɔɹ ɑ": 1.3, "ɔ ɑɹ": 1.1, "ɪ ɛ": 1.4, "ɪ i": 1.6, "ʌ ʊ": 1.3}
_NEAR_VOWELS |= {"ʊ u": 1.4, "ɛɹ eɪ": 1.4, "ɛ æ": 1.8, "ɑ ʌ": 1.8}
_REDUCED_VOWELS = {"ə ɪ ʌ": 0.0, "ə ɪ ʌ ɛ ʊ": 0.3, "ə ʌ ɜ": 0.35, "ɪ ɜ": 0.6, "ɪ i": 0.9}

STRESSED_VOWELS = _table(VOWEL_IDS, _NEAR_VOWELS, NO_RHYME)
VOWELS_BEFORE_NASALS = _table(VOWEL_IDS, _NEAR_VOWELS | {"ɪ ɛ": 0.4}, NO_RHYME)  # pin, pen
UNSTRESSED_VOWELS = _table(VOWEL_IDS, _NEAR_VOWELS | _REDUCED_VOWELS | {"ə oʊ": 1.6}, NO_RHYME)
INNER_VOWELS = _table(VOWEL_IDS, {"ə ɪ ʌ": 0.0, "ə ɪ ʌ ɛ ʊ ɜ": 0.2, "ə ɪ ʌ i u ɜ æ": 0.4}, 0.8)
"""For unstressed syllables between two others, which are passed over quickly."""

CONSONANTS = _table(
    CONSONANT_IDS,
    {
        **dict.fromkeys(["m n ŋ", "t d", "s z", "f θ", "v ð"], 0.25),
        **dict.fromkeys(["p t k", "b d ɡ", "p b", "k ɡ", "f v θ ð", "tʃ dʒ ʃ ʒ"], 0.4),
        **dict.fromkeys(["p t k b d ɡ", "s z ʃ ʒ tʃ dʒ", "f v θ ð s z", "- w j h", "- l"], 0.55),
        **dict.fromkeys(["p t k b d ɡ f v θ ð s z ʃ ʒ tʃ dʒ", "- l ɹ w j", "- d t v"], 0.75),
    },
    1.0,
)
IS_NASAL = np.isin(np.arange(len(CONSONANTS)), [CONSONANT_IDS[sound] for sound in "mnŋ"])

# By `Accent`: primary, secondary, weak word, promoted, unstressed.
ACCENTS = np.array(
    [
        [0.0, 0.1, 0.9, 1.3, NO_RHYME],
        [0.1, 0.0, 0.5, 0.6, 0.9],
        [0.9, 0.5, 0.0, 0.1, 0.1],
        [1.3, 0.6, 0.1, 0.0, 0.1],
        [NO_RHYME, 0.9, 0.1, 0.1, 0.0],
    ],
    np.float32,
)
