"""The classifier's features: a row of numbers for each pair of words.

The networks' weights go by the order of the columns, so any change here needs a new fit.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from barsmith.rhyme.encoding import EncodedText
from barsmith.rhyme.neighbours import Neighbours, neighbours, vowel_likeness
from barsmith.rhyme.pairs import WINDOW_LINES, Pairs
from barsmith.rhyme.rimes import (
    CONSONANT_IDS,
    IDS,
    VOWEL_IDS,
    Accent,
    Column,
    Floats,
    Ints,
    look_up,
    sound_tables,
)
from barsmith.rhyme.usage import Usage, usage_table

Columns = list[NDArray[Any]]

_MANNERS = ("", "m n ŋ", "l", "p t k", "b d ɡ", "f θ s ʃ tʃ h", "v ð z ʒ dʒ", "ɹ w j")
_NASAL, _LATERAL = 1, 2
_MANNER_OF = {sound: kind for kind, sounds in enumerate(_MANNERS) for sound in sounds.split()}
_MANNER_IDS = np.array([0, *(_MANNER_OF[sound] for sound in CONSONANT_IDS)])
_LOG_DISTANCES = np.log(np.array([2, 3, 6, 12, 24], np.float32))[:, None]  # a beat to two bars


class Features(NamedTuple):
    """A pair's row is its own features, then those of its earlier rime and of its later one."""

    pairs: Pairs
    of_pairs: Floats  # feature, pair
    of_rimes: Floats  # rime, feature

    def where(self, keep: NDArray[np.bool_]) -> "Features":
        return Features(self.pairs.where(keep), self.of_pairs.compress(keep, 1), self.of_rimes)

    def rows(self, *added: Floats) -> Floats:
        sides = (self.of_rimes.take(rimes, 0) for rimes in (self.pairs.rime_a, self.pairs.rime_b))
        return np.hstack([self.of_pairs.T, *sides, *added])

    def __matmul__(self, weights: Floats) -> Floats:
        """`rows() @ weights`, with each rime's part multiplied only once."""
        count = len(self.of_pairs)
        earlier, later = self.of_rimes @ weights[count:].reshape(2, -1, weights.shape[1])
        product = self.of_pairs.T @ weights[:count]
        product += earlier.take(self.pairs.rime_a, 0)
        product += later.take(self.pairs.rime_b, 0)
        return product


def features(text: EncodedText, pairs: Pairs) -> Features:
    """From the two words' sound, spelling, surroundings and place."""
    near = neighbours(text)
    own = np.array(_of_each_rime(text) + _usage(text) + _among_stresses(text, near), np.float32)
    kinds = (_sound, _consonants, _surroundings, _place)
    columns = [column for kind in kinds for column in kind(text, pairs)]
    columns += _parallel_syllables(text, pairs, near) + _parallel_stresses(text, pairs, near)
    return Features(pairs, np.array(columns, np.float32), own.T.copy())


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


def _usage(text: EncodedText) -> Columns:
    """Rhymes fall on rare words, and before a pause: where a line might have ended."""
    usage = usage_table().take(text.usage, 0) - usage_table()[0]
    following, preceding = np.zeros((2, *usage.shape), np.float32)
    following[:-1], preceding[1:] = usage[1:], usage[:-1]
    following[text.last_word] = preceding[text.first_word] = 0
    return list(
        np.hstack(
            [
                usage,
                following[:, [Usage.FREQUENCY, Usage.ENDS_LINE, Usage.STARTS_LINE]],
                preceding[:, [Usage.FREQUENCY, Usage.ENDS_LINE, Usage.PRECEDES_END]],
            ]
        )[text.rime_word].T
    )


def _among_stresses(text: EncodedText, near: Neighbours) -> Columns:
    """How a rime stands to the last stress of its own line, and of the lines on either side."""
    at, line = text.rime_syllable, text.line[text.rime_word]
    stressed, vowel = np.divmod(text.vowel_codes, IDS // 2)
    latest = np.maximum.accumulate(np.arange(len(vowel)) * stressed)
    last_stress = latest[text.stop[text.last_word] - 1]
    ends = vowel[last_stress.take(line + np.arange(-1, 2)[:, None], mode="clip")]
    so_far = stressed.cumsum()
    return [
        *vowel_likeness().take(vowel[at] * IDS + ends),
        np.clip(so_far[last_stress[line]] - so_far[at], 0, 3),
        at == last_stress[line],
        _log_count(at - text.start[text.first_word[line]]),
        *np.abs(near.stress_offset[:, at]),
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


def _consonants(text: EncodedText, pairs: Pairs) -> Columns:
    a, b = pairs.rime_a, pairs.rime_b
    x, y = text.rime_syllable[a], text.rime_syllable[b]
    onset, closing, coda, length = text.consonants.T
    following = np.where(closing, closing, np.append(onset[1:], 0))  # even in the next word
    manner = _MANNER_IDS[following]
    tail = text.stop[text.rime_word] - text.rime_syllable
    alike = [values[a] == values[b] for values in (text.rhyming_sounds, tail)]
    return [
        *alike,
        *(values[x] == values[y] for values in (coda, following, manner, _MANNER_IDS[closing])),
        *((manner[x] == kind) != (manner[y] == kind) for kind in (_NASAL, _LATERAL)),
        np.abs(length[x] - length[y]),
    ]


def _parallel_syllables(text: EncodedText, pairs: Pairs, near: Neighbours) -> Columns:
    """How far the two sides go on alike, backwards and forwards."""
    x, y = text.rime_syllable[pairs.rime_a], text.rime_syllable[pairs.rime_b]
    match = near.compare(x, y)
    stresses_agree = match.inside & (match.stresses != 1)
    alike = np.where(match.stresses, match.likeness, 0.6 + 0.4 * match.likeness) * match.inside
    for step in range(1, alike.shape[1]):  # faster than cumprod, on so short an axis
        alike[:, step] *= alike[:, step - 1]
        stresses_agree[:, step] &= stresses_agree[:, step - 1]
    alike *= match.other_word
    ending = text.consonants[:, 2] * IDS + text.vowel_codes % (IDS // 2)
    steps = np.array([-2, -1, 1, 2])[:, None]
    return [
        *alike.sum(1),
        *(alike * (match.stresses == 2)).sum(1),
        *stresses_agree.sum(1),
        *(ending.take(x + steps, mode="clip") == ending.take(y + steps, mode="clip")),
    ]


def _parallel_stresses(text: EncodedText, pairs: Pairs, near: Neighbours) -> Columns:
    """The stresses just before and after the two, and those that lie between them."""
    x, y = text.rime_syllable[pairs.rime_a], text.rime_syllable[pairs.rime_b]
    stressed, vowel = np.divmod(text.vowel_codes, IDS // 2)
    to_ours, to_theirs = near.stress_offset.take(x, 1), near.stress_offset.take(y, 1)
    ours, theirs, word = x + to_ours, y + to_theirs, text.word[text.syllable_word]
    apart = (to_ours * to_theirs != 0) & (ours != y) & (theirs != x) & (word[ours] != word[theirs])
    alike = vowel_likeness().take(vowel[ours] * IDS + vowel[theirs]) * apart
    in_step = to_ours == to_theirs
    so_far = stressed.cumsum()
    between = so_far[y] - so_far[x]
    tally = (np.eye(IDS // 2, dtype=np.int32).take(vowel * stressed, 0)).cumsum(0, dtype=np.int32)
    on_the_vowel = tally[y - 1, vowel[x]] - tally[x, vowel[x]]
    return [
        *alike,
        *(alike * in_step),
        *in_step,
        np.log1p(between),
        np.log1p(on_the_vowel),
        on_the_vowel / (1 + between),
    ]


def _surroundings(text: EncodedText, pairs: Pairs) -> Columns:
    """Rhymes of several syllables run on over the edges of words."""
    likeness = np.maximum(sound_tables()[Column.VOWEL] + 3, 0)
    stressed, vowel = np.divmod(_padded(text.vowel_codes, 3), IDS // 2)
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
    word = _padded(text.word, 2)
    repeated = [word[pairs.a + offset] == word[pairs.b + offset] for offset in range(5)]
    return [*columns, alike_to_the_end, *repeated]


def _padded(values: Ints, width: int) -> Ints:
    """As np.pad, in a tenth of its time."""
    zeros = np.zeros(width, np.intp)
    return np.concatenate([zeros, values, zeros])


def _place(text: EncodedText, pairs: Pairs) -> Columns:
    x, y = pairs.rime_a, pairs.rime_b
    lines = text.line[pairs.b] - text.line[pairs.a]
    left = _syllables_left(text)
    into = text.rime_syllable - text.start[text.first_word[text.line[text.rime_word]]]
    distance = np.log(text.rime_syllable[y] - text.rime_syllable[x], dtype=np.float32)
    return [
        *(lines == apart for apart in range(WINDOW_LINES)),
        distance,
        *np.exp(-np.square((distance - _LOG_DISTANCES) / 0.3)),
        pairs.b - pairs.a == 1,
        _log_count(np.abs(left[x] - left[y])),
        _log_count(np.abs(into[x] - into[y])),
        # A whole verse is sure to rhyme somewhere, but a few lines may not.
        np.full(len(x), min(len(text.first_word), 6)),
        np.full(len(x), min(len(text.vowel_codes), 80)),
    ]
