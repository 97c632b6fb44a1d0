"""Lines up a text's last syllables with those of every entry."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from barsmith.rhyme.finder import costs
from barsmith.rhyme.finder.endings import LONGEST_MATCH, Endings, Feature, encode
from barsmith.rhyme.finder.entries import load_index
from barsmith.rhyme.rimes import Accent, AccentedSyllable, Floats

# What a difference in consonants costs. The more vowels rhyme, the less a listener minds it.
_AFTER_A_LAST_STRESS = (2.0, 1.7, 1.2, 1.0, 0.8, 0.8)  # by the length of the match
_AFTER_AN_EARLIER_STRESS = (1.5, 1.1, 0.7, 0.6, 0.5, 0.5)
_EARLIER_CONSONANTS = 0.25
_PLURAL = 0.45

_PASSED_OVER = 1.2  # a lesser stress between two greater: "midnight train", "windowpane"
_WEAK_START = 0.7  # a match that begins on "in" or "my"
_PAST_THE_STRESS = 1.2  # "memory" with "free"
_SAME_SYLLABLES = 1.2  # shared among the syllables of the match; "plate" with "template"
_EXTRA_SYLLABLE = 0.15
_RARER_PRONUNCIATION = 0.5
_SLURRED = 0.2
MOST_COST = 3.0


class Matches(NamedTuple):
    """The entries whose last `length` syllables rhyme with the text's."""

    length: int
    is_optional: bool
    """Whether a shorter match would do, since this one begins before the last stress."""
    entry: NDArray[np.int32]
    cost: Floats
    perfect: NDArray[np.bool_]
    syllables: NDArray[np.int8]


def matches(accented: Sequence[AccentedSyllable], length: int | None = None) -> Iterator[Matches]:
    """For that length; or else for each at which a match would begin on a stress."""
    if length:
        if length <= len(accented):
            yield from _of_lengths(accented, [length], asked=True)
        return
    for said, extra in ((accented, 0.0), (_slurred(accented), _SLURRED)):
        accents = [accent for _, accent in reversed(said[-LONGEST_MATCH:])]
        starts = [n for n, accent in enumerate(accents, 1) if accent != Accent.UNSTRESSED]
        for found in _of_lengths(said, starts, asked=False):
            yield found._replace(cost=found.cost + extra)


def _slurred(accented: Sequence[AccentedSyllable]) -> list[AccentedSyllable]:
    """With two unstressed vowels in a row said as one, "ce-ryal bowl"; nothing if none are."""
    kept = list(accented[:1])
    for (before, accent_before), (syllable, accent) in pairwise(accented[:-1]):
        glides = before.vowel in ("i", "u") and not before.coda and not syllable.onset
        if not (glides and min(accent_before, accent) >= Accent.PROMOTED):
            kept.append((syllable, accent))
    return [*kept, accented[-1]] if len(kept) < len(accented) - 1 else []


def _of_lengths(
    accented: Sequence[AccentedSyllable], lengths: Sequence[int], asked: bool
) -> Iterator[Matches]:
    if not lengths:
        return
    index = load_index()
    ours = encode([accented])[..., 0]
    stresses = np.flatnonzero(ours[Feature.ACCENT, : len(accented)] <= Accent.SECONDARY)
    stress = int(stresses[0]) if len(stresses) else 0
    if lengths == [1] and ours[Feature.ACCENT, 0] == Accent.UNSTRESSED:
        ours[Feature.ACCENT, 0] = Accent.SECONDARY  # "mo-NEY", as the user asked
    last_vowels = costs.UNSTRESSED_VOWELS[ours[Feature.VOWEL, 0], index.endings[Feature.VOWEL, 0]]
    rows = np.flatnonzero(last_vowels < MOST_COST)
    for length in lengths:
        fitting = rows[(index.syllables[rows] >= length) & (index.fewest_matched[rows] <= length)]
        theirs = index.endings[:, :length, fitting]
        # An unstressed syllable before the match leaves room for one: "Chi-cago", "bra-vado".
        room = length + (length < len(accented) and accented[-length - 1][1] == Accent.UNSTRESSED)
        cost = _cost(ours, theirs, stress)
        cost += _EXTRA_SYLLABLE * (index.syllables[fitting] - room).clip(0)
        cost += _RARER_PRONUNCIATION * (index.entry[fitting] == index.entry[fitting - 1])
        if not asked:
            starts = np.maximum(ours[Feature.ACCENT, length - 1], theirs[Feature.ACCENT, -1])
            cost += _WEAK_START * (length > 1) * (starts >= Accent.WEAK_WORD)
            cost += costs.NO_RHYME * (theirs[Feature.ACCENT, -1] == Accent.UNSTRESSED)
            cost += _PAST_THE_STRESS * (length <= stress)
        perfect, repeats = _compare_rimes(ours, theirs, min(stress, length - 1))
        cost += _SAME_SYLLABLES / length * repeats
        near = cost < MOST_COST
        kept = fitting[near]
        columns = index.entry[kept], cost[near], perfect[near], index.syllables[kept]
        yield Matches(length, not asked and length > stress + 1, *columns)


def _cost(ours: Endings, theirs: Endings, stress: int) -> Floats:
    length = theirs.shape[1]
    total = np.zeros(theirs.shape[2], np.float32)
    total += _PLURAL * (ours[Feature.PLURAL, 0] != theirs[Feature.PLURAL, 0])
    for back in range(length):
        a, b = ours[:, back], theirs[:, back]
        inner = 0 < back < length - 1
        cost = _vowel_cost(a, b, inner, alone=length == 1)
        cost += costs.ACCENTS[a[Feature.ACCENT], b[Feature.ACCENT]]
        if inner and a[Feature.ACCENT] == Accent.SECONDARY and back > stress:
            cost = np.where(b[Feature.ACCENT] > Accent.SECONDARY, _PASSED_OVER, cost)
        total += cost
        weights = _AFTER_AN_EARLIER_STRESS if stress else _AFTER_A_LAST_STRESS
        weight = weights[length - 1] if back <= stress else _EARLIER_CONSONANTS
        total += weight * _consonant_cost(a, b)
    return total


def _vowel_cost(a: Endings, b: Endings, inner: bool, alone: bool) -> Floats:
    pairs = a[Feature.VOWEL], b[Feature.VOWEL]
    nasal = costs.IS_NASAL[a[Feature.FIRST_CONSONANT]] & costs.IS_NASAL[b[Feature.FIRST_CONSONANT]]
    cost: Floats = np.where(nasal, costs.VOWELS_BEFORE_NASALS[pairs], costs.STRESSED_VOWELS[pairs])
    if alone:  # the vowel is all there is to the rhyme
        return cost + cost
    light = np.minimum(a[Feature.ACCENT], b[Feature.ACCENT]) >= Accent.WEAK_WORD
    unstressed = costs.INNER_VOWELS if inner else costs.UNSTRESSED_VOWELS
    cost[light] = unstressed[pairs][light]
    return cost


def _consonant_cost(a: Endings, b: Endings) -> Floats:
    first = costs.CONSONANTS[a[Feature.FIRST_CONSONANT], b[Feature.FIRST_CONSONANT]]
    last = costs.CONSONANTS[a[Feature.LAST_CONSONANT], b[Feature.LAST_CONSONANT]]
    cost: Floats = 0.6 * first + 0.4 * last
    cost += 0.1 * (a[Feature.CONSONANTS] != b[Feature.CONSONANTS])
    return cost


def _compare_rimes(
    ours: Endings, theirs: Endings, stress: int
) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """Which entries sound the same from that syllable on: after another onset, or the same one."""
    a, b = ours[:, : stress + 1, None], theirs[:, : stress + 1]
    consonants = slice(Feature.FIRST_CONSONANT, Feature.PLURAL)
    alike = (a[consonants] == b[consonants]).all((0, 1))
    alike &= a[Feature.VOWEL, -1] == b[Feature.VOWEL, -1]
    alike &= (costs.UNSTRESSED_VOWELS[a[Feature.VOWEL], b[Feature.VOWEL]] == 0).all(0)
    same_onset = a[Feature.ONSET, -1] == b[Feature.ONSET, -1]
    stressed = np.maximum(a[Feature.ACCENT, -1], b[Feature.ACCENT, -1]) <= Accent.WEAK_WORD
    same_end = a[Feature.PLURAL, 0] == b[Feature.PLURAL, 0]
    return alike & same_end & stressed & ~same_onset, alike & same_onset
