"""The pairs of words that might rhyme."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from barsmith.rhyme.encoding import EncodedText
from barsmith.rhyme.rimes import IDS, VOWEL_IDS, Accent, Column, Ints, look_up, sound_tables

WINDOW_LINES = 4  # two words can rhyme up to this many lines apart,
WINDOW_WORDS = 56  # and this many words
_UNLIKE_VOWELS = -2.8
_UNLIKE_SCHWA = -2.0
_UNLIKE_RIMES = -9.0
_PER_LIGHT_SYLLABLE = 3.75  # within a line, "the" or "-er" is heard only in a close rhyme
_EVERY_COLUMN = np.ones(len(Column), np.float32)


@dataclass(frozen=True)
class Pairs:
    """Words `a` and later words `b`, with the two rimes that bring them closest."""

    a: Ints
    b: Ints
    rime_a: Ints
    rime_b: Ints

    def where(self, keep: NDArray[np.bool_]) -> "Pairs":
        at = keep.nonzero()[0]
        return Pairs(self.a[at], self.b[at], self.rime_a[at], self.rime_b[at])


def candidates(text: EncodedText) -> Pairs:
    """Nearby words that have like vowels or both end lines. Only line ends may repeat."""
    tables = sound_tables()
    words = np.arange(len(text.line))
    furthest = np.minimum(
        text.last_word.take(text.line + WINDOW_LINES, mode="clip"), words + WINDOW_WORDS
    )
    # Rime x against every rime y of the later words within the window.
    first = np.searchsorted(text.rime_word, text.rime_word, side="right")
    counts = np.searchsorted(text.rime_word, furthest[text.rime_word], side="right") - first
    x = np.repeat(np.arange(len(counts)), counts)
    y = np.arange(len(x)) + np.repeat(first - counts.cumsum() + counts, counts)

    vowel = text.rimes[:, Column.VOWEL].copy()
    ends = (text.last_word[text.line] == words)[text.rime_word]
    like = tables[Column.VOWEL] > _UNLIKE_VOWELS
    schwa = VOWEL_IDS["ə"]  # is a little like every vowel
    like[schwa] = like[:, schwa] = tables[Column.VOWEL, schwa] > _UNLIKE_SCHWA
    near = like.take(np.repeat(vowel * IDS, counts) + vowel[y])
    near |= np.repeat(ends, counts) & ends[y]
    at = near.nonzero()[0]
    x, y = x[at], y[at]

    a, b = text.rime_word[x], text.rime_word[y]
    closeness = look_up(tables, text.rimes.take(x, 0), text.rimes.take(y, 0)) @ _EVERY_COLUMN
    accent = text.rimes[:, Column.ACCENT]
    light = ((accent == Accent.WEAK_WORD) | (accent == Accent.UNSTRESSED)) & ~ends
    needed = _UNLIKE_RIMES / 2 + _PER_LIGHT_SYLLABLE * light
    plausible = (closeness > needed[x] + needed[y]) & (text.word[a] != text.word[b])
    keep = np.flatnonzero(plausible | (ends[x] & ends[y]))
    pair = (a * len(words) + b)[keep]
    order = np.argsort(pair * 256.0 - closeness[keep], kind="stable")  # by pair, closest first
    best = keep[order[np.diff(pair[order], prepend=-1) > 0]]
    return Pairs(a[best], b[best], x[best], y[best])
