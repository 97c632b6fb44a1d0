"""What speaks for or against each pair of words being heard as a rhyme, as rows of numbers.

The networks' weights go by the order of the columns, so any change here needs a new fit.
"""

from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from barsmith.rhyme.encoding import Layout
from barsmith.rhyme.pairs import REACH_LINES, REACH_WORDS, Pairs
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


def evidence(text: Layout, pairs: Pairs) -> Floats:
    """From the two words' sound, spelling, surroundings and place."""
    own = np.ascontiguousarray(_table(_of_each_rime(text)))
    between = _table(_sound(text, pairs) + _surroundings(text, pairs) + _place(text, pairs))
    return np.hstack([between, own.take(pairs.rime_a, 0), own.take(pairs.rime_b, 0)])


def support(text: Layout, pairs: Pairs, chance: Floats) -> Floats:
    """From first guesses at the other pairs: rivals, shared partners and parallel rhymes."""
    a, b, reach = pairs.a, pairs.b, REACH_WORDS
    # Row w holds word w's chances with the words around it, itself in the middle column.
    middle = 2 * reach
    band = np.zeros((len(text.line), middle + reach + 1), dtype=np.float32)
    band[a, middle + b - a] = band[b, middle + a - b] = chance
    before, after = np.zeros((2, len(band)), dtype=np.float32)
    np.maximum.at(before, b, chance)
    np.maximum.at(after, a, chance)
    best = np.maximum(before, after)
    total = np.bincount(a, chance, len(band)) + np.bincount(b, chance, len(band))
    rows = sliding_window_view(band, 2 * reach + 1, axis=1)
    shared = np.einsum("ij,ij->i", rows[a, reach], rows[b, reach + a - b])

    def guess(x: Ints, y: Ints) -> Floats:
        inside = (x >= 0) & (x < y) & (y < len(band)) & (y - x <= reach)
        found: Floats = band[x * inside, middle + (y - x) * inside]
        return found

    ends = np.concatenate([[-1, -1], text.last_word, [len(band)] * 2])
    line_a, line_b = text.line[a] + 2, text.line[b] + 2
    columns: Columns = [chance, np.log(chance), np.log1p(shared), np.minimum(shared, 0.5)]
    columns += [guess(a + step, b + step) for step in (-2, -1, 1, 2)]
    columns += [guess(ends[line_a + step], ends[line_b + step]) for step in (-2, -1, 0, 1, 2)]
    columns += [guess(ends[line_a + step], ends[line_b - step]) for step in (-1, 1)]
    for word, end in ((a, ends[line_a]), (b, ends[line_b])):
        columns += [before[word], after[word], np.log1p(total[word]), chance / best[word]]
        columns += [best.take(word + step, mode="clip") for step in (-1, 1)]
        columns += [best[end], guess(word, end)]
    return _table(columns)


def _table(columns: Columns) -> Floats:
    return np.array(columns, dtype=np.float32).T


def _syllables_left(text: Layout) -> Ints:
    """For each rime, the syllables between it and the end of its line."""
    return text.stop[text.last_word[text.line[text.owner]]] - 1 - text.anchor


def _alike_nearby(values: Ints, reach: int) -> Ints:
    """How often each value occurs within `reach` places of itself."""
    keys = values * (len(values) + reach) + np.arange(len(values))
    ordered = np.sort(keys)
    return ordered.searchsorted(keys + reach, side="right") - ordered.searchsorted(keys - reach)


def _of_each_rime(text: Layout) -> Columns:
    word = text.owner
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
        _log_count(text.stop[word] - text.anchor),
    ]


def _log_count(syllables: Ints) -> NDArray[np.float64]:
    """Capped, so that a paragraph on one line stays within what the networks have seen."""
    return np.log1p(np.minimum(syllables, 30))


def _sound(text: Layout, pairs: Pairs) -> Columns:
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


def _surroundings(text: Layout, pairs: Pairs) -> Columns:
    """Rhymes of several syllables run on over the edges of words."""
    likeness = np.maximum(sound_tables()[Column.VOWEL] + 3, 0)
    stressed, vowel = np.divmod(np.pad(text.leads, 3), IDS // 2)
    x, y = text.anchor[pairs.rime_a] + 3, text.anchor[pairs.rime_b] + 3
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


def _place(text: Layout, pairs: Pairs) -> Columns:
    x, y = pairs.rime_a, pairs.rime_b
    lines = text.line[pairs.b] - text.line[pairs.a]
    left = _syllables_left(text)
    into = text.anchor - text.start[text.first_word[text.line[text.owner]]]
    return [
        *(lines == apart for apart in range(REACH_LINES)),
        np.log(text.anchor[y] - text.anchor[x]),
        pairs.b - pairs.a == 1,
        _log_count(np.abs(left[x] - left[y])),
        _log_count(np.abs(into[x] - into[y])),
    ]
