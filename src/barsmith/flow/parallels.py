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
    cells = applies.T.ravel().nonzero()[0]  # of the votes, by syllable and kind
    keys = keys.T.ravel()[cells]
    order = keys.argsort()
    cells, repeats = cells[order], np.diff(keys[order]) == 0
    follows, is_followed = np.append(False, repeats), np.append(repeats, False)
    shared = follows | is_followed
    cells, starts = cells[shared], (~follows[shared]).nonzero()[0]
    sizes = np.diff(starts, append=len(cells))
    own = probabilities.take(cells // PARALLELS, 0) - 1 / STEPS
    others = np.add.reduceat(own, starts).repeat(sizes, 0) - own
    votes = np.zeros((len(probabilities) * PARALLELS, STEPS), np.float32)
    votes[cells] = others / np.sqrt(sizes - 1, dtype=np.float32).repeat(sizes)[:, None]
    return votes.reshape(-1, PARALLELS, STEPS)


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
