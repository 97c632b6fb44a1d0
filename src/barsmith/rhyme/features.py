"""The classifier's features: a row of numbers for each pair of words.

The networks' weights go by the order of the columns, so any change here needs a new fit.
"""

from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from barsmith.rhyme.encoding import EncodedText
from barsmith.rhyme.pairs import WINDOW_LINES, WINDOW_WORDS, Pairs
from barsmith.rhyme.rimes import (
    IDS,
    VOWEL_IDS,
    Accent,
    Column,
    Floats,
    Ints,
    look_up,
    sound_tables,
)

Columns = list[NDArray[Any]]


def features(text: EncodedText, pairs: Pairs) -> Floats:
    """From the two words' sound, spelling, surroundings and place."""
    own = np.ascontiguousarray(_matrix(_of_each_rime(text)))
    between = _matrix(_sound(text, pairs) + _surroundings(text, pairs) + _place(text, pairs))
    return np.hstack([between, own.take(pairs.rime_a, 0), own.take(pairs.rime_b, 0)])


def context_features(text: EncodedText, pairs: Pairs, probability: Floats) -> Floats:
    """From the first network's output for other pairs: competing, shared and parallel rhymes."""
    a, b, window = pairs.a, pairs.b, WINDOW_WORDS
    # Row w holds word w's probabilities with the words around it, itself in the middle column.
    middle = 2 * window
    band = np.zeros((len(text.line), middle + window + 1), dtype=np.float32)
    band[a, middle + b - a] = band[b, middle + a - b] = probability
    before, after = np.zeros((2, len(band)), dtype=np.float32)
    np.maximum.at(before, b, probability)
    np.maximum.at(after, a, probability)
    best = np.maximum(before, after)
    total = np.bincount(a, probability, len(band)) + np.bincount(b, probability, len(band))
    rows = sliding_window_view(band, 2 * window + 1, axis=1)
    shared = np.einsum("ij,ij->i", rows[a, window], rows[b, window + a - b])

    def predicted(x: Ints, y: Ints) -> Floats:
        inside = (x >= 0) & (x < y) & (y < len(band)) & (y - x <= window)
        found: Floats = band[x * inside, middle + (y - x) * inside]
        return found

    ends = np.concatenate([[-1, -1], text.last_word, [len(band)] * 2])
    line_a, line_b = text.line[a] + 2, text.line[b] + 2
    columns: Columns = [probability, np.log(probability), np.log1p(shared), np.minimum(shared, 0.5)]
    columns += [predicted(a + step, b + step) for step in (-2, -1, 1, 2)]
    columns += [predicted(ends[line_a + step], ends[line_b + step]) for step in (-2, -1, 0, 1, 2)]
    columns += [predicted(ends[line_a + step], ends[line_b - step]) for step in (-1, 1)]
    for word, end in ((a, ends[line_a]), (b, ends[line_b])):
        columns += [before[word], after[word], np.log1p(total[word]), probability / best[word]]
        columns += [best.take(word + step, mode="clip") for step in (-1, 1)]
        columns += [best[end], predicted(word, end)]
    return _matrix(columns)


def _matrix(columns: Columns) -> Floats:
    return np.array(columns, dtype=np.float32).T


def _syllables_left(text: EncodedText) -> Ints:
    """For each rime, the syllables between it and the end of its line."""
    return text.stop[text.last_word[text.line[text.rime_word]]] - 1 - text.rime_syllable


def _alike_nearby(values: Ints, window: int) -> Ints:
    """How often each value occurs within `window` places of itself."""
    keys = values * (len(values) + window) + np.arange(len(values))
    ordered = np.sort(keys)
    return ordered.searchsorted(keys + window, side="right") - ordered.searchsorted(keys - window)


def _of_each_rime(text: EncodedText) -> Columns:
    word = text.rime_word
    first, last = text.first_word[text.line[word]], text.last_word[text.line[word]]
    weak = text.weak_rank > 0
    vowel = text.rimes[:, Column.VOWEL]
    return [
        *(text.rimes[:, Column.ACCENT] == accent for accent in list(Accent)[1:]),
        *(vowel == VOWEL_IDS[common] for common in ("i", "ɪ", "ə")),
        vowel >= VOWEL_IDS["eɪ"],  # a diphthong
        text.rimes[:, Column.LAST_CONSONANT] % (IDS // 2) == 0,
        np.log(_alike_nearby(vowel, 30)),
        np.log(_alike_nearby(text.word, 40))[word],
        text.weak_rank[word] / 100,
        weak.take(word + 1, mode="clip") & (word < last),
        weak.take(word - 1, mode="clip") & (word > first),
        weak[last],
        word == last,
        word == last - 1,
        word == first,
        first == last,
        _log_count(_syllables_left(text)),
        _log_count(text.stop[last] - text.start[first]),
        _log_count(text.stop[word] - text.start[word]),
        _log_count(text.stop[word] - text.rime_syllable),
    ]


def _log_count(syllables: Ints) -> NDArray[np.float64]:
    """Capped, so that a paragraph on one line stays within what the networks have seen."""
    return np.log1p(np.minimum(syllables, 30))


def _sound(text: EncodedText, pairs: Pairs) -> Columns:
    x, y = text.rimes.take(pairs.rime_a, 0), text.rimes.take(pairs.rime_b, 0)
    same = np.ascontiguousarray((x == y).T)
    return [
        *look_up(sound_tables(), x, y).T,
        *same[Column.VOWEL : Column.LAST_VOWEL + 1],
        np.logical_and.reduce(same[Column.VOWEL : Column.MIDDLE_VOWEL + 1]),
        same[Column.LAST_VOWEL] & (x[:, Column.LAST_VOWEL] > 0),
        text.onset[pairs.rime_a] == text.onset[pairs.rime_b],
        *(text.spelling.take(pairs.a, 0) == text.spelling.take(pairs.b, 0)).T,
    ]


def _surroundings(text: EncodedText, pairs: Pairs) -> Columns:
    """Rhymes of several syllables run on over the edges of words."""
    likeness = np.maximum(sound_tables()[Column.VOWEL] + 3, 0)
    stressed, vowel = np.divmod(np.pad(text.vowel_codes, 3), IDS // 2)
    x, y = text.rime_syllable[pairs.rime_a] + 3, text.rime_syllable[pairs.rime_b] + 3
    left = _syllables_left(text)
    left_a, left_b = left[pairs.rime_a], left[pairs.rime_b]
    columns = [likeness.take(vowel[x - step] * IDS + vowel[y - step]) for step in (1, 2)]
    alike_to_the_end = (left_a == left_b) & (left_a <= 3)
    for step in (1, 2, 3):
        inside = np.minimum(left_a, left_b) >= step
        alike = likeness.take(vowel[x + step] * IDS + vowel[y + step])
        alike_to_the_end &= ~inside | (alike > 1)
        columns += [alike * inside, (stressed[x + step] == stressed[y + step]) & inside]
    word = np.pad(text.word, 2)
    repeated = [word[pairs.a + offset] == word[pairs.b + offset] for offset in range(5)]
    return [*columns, alike_to_the_end, *repeated]


def _place(text: EncodedText, pairs: Pairs) -> Columns:
    x, y = pairs.rime_a, pairs.rime_b
    lines = text.line[pairs.b] - text.line[pairs.a]
    left = _syllables_left(text)
    into = text.rime_syllable - text.start[text.first_word[text.line[text.rime_word]]]
    return [
        *(lines == apart for apart in range(WINDOW_LINES)),
        np.log(text.rime_syllable[y] - text.rime_syllable[x]),
        pairs.b - pairs.a == 1,
        _log_count(np.abs(left[x] - left[y])),
        _log_count(np.abs(into[x] - into[y])),
    ]
