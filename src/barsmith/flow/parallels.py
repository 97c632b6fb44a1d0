"""Syllables that rhyme, repeat or stand in like places tend to fall on like steps."""

import numpy as np

from barsmith.flow.bar import STEPS
from barsmith.flow.stanzas import Stanzas, earlier
from barsmith.rhyme.rimes import Floats, Ints

PARALLELS = 10  # kinds
_HASH_BASE = 1_000_003


def parallel_votes(stanzas: Stanzas, probabilities: Floats) -> Floats:
    """By syllable, kind of parallel and step: how much the syllable's parallels favour the step."""
    keys, applies = _keys(stanzas)
    kind, syllable = np.nonzero(applies)
    _, group, sizes = np.unique(keys[kind, syllable], return_inverse=True, return_counts=True)
    shared = sizes[group] > 1
    kind, syllable, group = kind[shared], syllable[shared], group[shared]
    own = probabilities[syllable] - 1 / STEPS
    cells = group[:, None] * STEPS + np.arange(STEPS)
    totals = np.bincount(cells.ravel(), own.ravel())
    votes = np.zeros((len(probabilities), PARALLELS, STEPS), np.float32)
    votes[syllable, kind] = (totals[cells] - own) / np.sqrt(sizes[group, None] - 1)
    return votes


def _keys(stanzas: Stanzas) -> tuple[Ints, Ints]:
    """By kind and syllable: a number that parallel syllables share, and if the kind applies."""
    sounds, places = stanzas.sounds, stanzas.in_line
    line, since_start, until_end = places
    vowel, word, stressed = sounds.vowel, sounds.word, np.sign(sounds.stress)
    stress = {back: earlier(stressed, places, back) for back in range(-2, 3)}
    end_vowel = vowel[stanzas.line_ends][line]
    kinds = [
        (until_end == 0, [vowel]),
        ((until_end > 0) & (until_end < 4), [until_end, end_vowel, stress[0], stress[-1]]),
        (until_end < 6, [until_end, stress[-1], stress[0], stress[1], stress[2]]),
        (since_start == 0, [stress[0], stress[-1], stress[-2]]),
        (since_start > 0, [word, earlier(word, places, 1)]),
        (until_end > 0, [word, earlier(word, places, -1)]),
        (stressed > 0, [vowel]),
        (stressed > 0, [vowel, sounds.coda]),
        (since_start > 0, [vowel, earlier(vowel, places, 1)]),
        (until_end > 0, [vowel, earlier(vowel, places, -1)]),
    ]
    keys = stanzas.in_stanza.group * PARALLELS + np.arange(PARALLELS)[:, None]
    for key, (_, parts) in zip(keys, kinds, strict=True):
        for part in parts:
            key *= _HASH_BASE
            key += part
    return keys, np.array([applies for applies, _ in kinds])
