"""Rhymes that run across words, such as "cereal bowl" and "material goals"."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypedDict

import numpy as np

from barsmith.rhyme.encoding import EncodedText, Position, SpokenWord
from barsmith.rhyme.neighbours import neighbours
from barsmith.rhyme.pairs import Pairs
from barsmith.rhyme.rimes import Ints

_REACH = 6  # syllables on either side of two words that rhyme
_LIKE_VOWELS = 0.4


class PhraseRhyme(TypedDict):
    syllables: int
    spans: list[tuple[int, int, int]]  # a line, and the first and last index into its `split()`


class Match(NamedTuple):
    """Two stretches of syllables that rhyme, each from a first to a last spoken word."""

    syllables: int
    earlier: tuple[int, int]
    later: tuple[int, int]


def phrase_matches(text: EncodedText, pairs: Pairs, family: Ints, first: int) -> list[Match]:
    """Stretch each pair of rhyming words as far as the syllables around them rhyme too.

    `family` names each word's family, and `first` is the number of the text's first word.
    """
    x, y = text.rime_syllable[pairs.rime_a], text.rime_syllable[pairs.rime_b]
    near = neighbours(text, _REACH)
    match = near.compare(x, y)
    ours, theirs = (text.syllable_word.take(at + near.steps, mode="clip") for at in (x, y))
    alike = match.likeness >= _LIKE_VOWELS
    echoes = (match.likeness == 1) | (alike & (family[ours] == family[theirs]))
    # Unstressed syllables need not match for the rhyme to go on, but it cannot end on those.
    goes_on = match.inside & np.choose(match.stresses, [True, alike, echoes])
    is_edge = np.logical_and.accumulate(goes_on, axis=1) & match.other_word
    in_pair = (ours[0] == pairs.a) | (theirs[0] == pairs.b)  # "stopper" stresses "got" in "got her"
    is_edge[0] &= echoes[0] & (match.stresses[0] + in_pair >= 2)
    ends_words = (text.stop[ours] == x + near.steps + 1) & (text.stop[theirs] == y + near.steps + 1)
    is_edge[1] &= ends_words[1] & np.where(match.stresses[1] == 2, echoes[1], alike[1])
    back, on = (is_edge * np.abs(near.steps)).max(1)
    tails = text.stop[pairs.a] - x, text.stop[pairs.b] - y
    on = np.maximum(on, np.minimum(*tails) - 1)
    a, a_end, b, b_end = text.syllable_word[[x - back, x + on, y - back, y + on]] + first
    kept = ((a < a_end) | (b < b_end)) & (a_end < b)
    rows = np.stack([back + on + 1, a, a_end, b, b_end], axis=1)[kept].tolist()
    return [Match(row[0], (row[1], row[2]), (row[3], row[4])) for row in rows]


def phrase_rhymes(matches: Iterable[Match], spoken: Sequence[SpokenWord]) -> list[PhraseRhyme]:
    """Join the matches that share a stretch. Where two overlap, the longer stays."""
    span_at: dict[int, tuple[int, int]] = {}
    rhyme_of: dict[tuple[int, int], tuple[int, list[tuple[int, int]]]] = {}
    for syllables, *spans in sorted(set(matches), key=lambda match: (-match.syllables, match)):
        covered = {word: span for span in spans for word in range(span[0], span[1] + 1)}
        if any(span_at.get(word, span) != span for word, span in covered.items()):
            continue
        rhymes = [rhyme_of.get(span, (syllables, [span])) for span in spans]
        smaller, larger = sorted(rhymes, key=lambda rhyme: len(rhyme[1]))
        if smaller is not larger and smaller[0] == larger[0] == syllables:
            span_at |= covered
            larger[1].extend(smaller[1])
            rhyme_of |= dict.fromkeys([*spans, *smaller[1]], larger)
    found = sorted(
        (sorted(spans), syllables) for at, (syllables, spans) in rhyme_of.items() if at == spans[0]
    )
    return [
        PhraseRhyme(
            syllables=syllables,
            spans=[(spoken[a].line, spoken[a].word, spoken[b].word) for a, b in spans],
        )
        for spans, syllables in found
    ]


def with_phrases(
    families: Sequence[Sequence[Position]], phrases: Iterable[PhraseRhyme]
) -> list[list[Position]]:
    """The families as they are shown: every word of a phrase is in the family of its last rhyme."""
    family_at = {position: name for name, family in enumerate(families) for position in family}
    shown_at, heirs = dict(family_at), {}
    for phrase in phrases:
        spans = [[(line, at) for at in range(a, b + 1)] for line, a, b in phrase["spans"]]
        names = [family_at[position] for position in spans[-1] if position in family_at]
        for position in (position for span in spans if names for position in span):
            shown_at[position] = heirs[family_at.get(position)] = names[-1]
    shown = defaultdict(list)
    for position, name in shown_at.items():
        shown[name].append(position)
    for name, family in list(shown.items()):
        if len(family) == 1 and heirs.get(name, name) != name:  # all its partners are in phrases
            shown[heirs[name]] += shown.pop(name)
    return sorted(sorted(family) for family in shown.values() if len(family) > 1)
