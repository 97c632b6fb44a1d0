"""The families of words that rhyme in a text, and its rhyme scheme."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain, product

import numpy as np

from barsmith.rhyme.classifier import RhymeClassifier, fitted_classifier
from barsmith.rhyme.encoding import EncodedText, SpokenWord, spoken_words
from barsmith.rhyme.encoding import Position as Position
from barsmith.rhyme.pairs import WINDOW_LINES, WINDOW_WORDS, Pairs
from barsmith.rhyme.phrases import Match, PhraseRhyme, phrase_matches, phrase_rhymes
from barsmith.rhyme.scheme import scheme

_LINK_THRESHOLD = 0.39  # the mean probability of rhyme at which two families merge
_UNSCORED = 0.15  # for a pair that was ruled out, though other rhymes may yet tie it together
_BLOCK = 3000  # words classified at a time, which keeps memory flat
_MARGIN = 2 * WINDOW_WORDS  # words around a block that it needs as context


@dataclass(frozen=True)
class Rhymes:
    families: list[list[Position]]
    """In order of first word. Each has at least two different words."""
    scheme: list[str]
    """A label a line, shared by lines whose ends rhyme or repeat; empty for a silent line."""
    phrases: list[PhraseRhyme] = field(default_factory=list)
    """The rhymes that run across words, in order of first word."""


def find_rhymes(lines: Sequence[str], classifier: RhymeClassifier | None = None) -> Rhymes:
    """The end and internal rhymes. Blank lines are passed over."""
    spoken = spoken_words(lines)
    clustering = _Clustering(len(spoken))
    matches: list[Match] = []
    for start in range(0, len(spoken), _BLOCK):
        first = max(0, start - _MARGIN)
        text = EncodedText.of(spoken[first : start + _BLOCK + _MARGIN])
        block = range(start, start + _BLOCK)
        pairs = clustering.link(text, classifier or fitted_classifier(), first, block)
        family = np.array(clustering.family[first : first + len(text.line)])
        heard = (family[pairs.a] == family[pairs.b]) & (text.word[pairs.a] != text.word[pairs.b])
        matches += phrase_matches(text, pairs.where(heard), family, first)
    families = _positions(clustering.members.values(), spoken)
    names = [name if name in clustering.members else None for name in clustering.family]
    return Rhymes(families, scheme(len(lines), spoken, names), phrase_rhymes(matches, spoken))


def _positions(groups: Iterable[list[int]], spoken: Sequence[SpokenWord]) -> list[list[Position]]:
    rhyming = [group for group in groups if len({spoken[word].sound.word for word in group}) > 1]
    # Of two words with one index, "night—stone", the later rhyme is given.
    last_at = {spoken[word][:2]: word for word in sorted(chain.from_iterable(rhyming))}
    kept = {word: position for position, word in last_at.items()}
    families = (sorted(kept[word] for word in group if word in kept) for group in rhyming)
    return sorted(family for family in families if len(family) > 1)


class _Clustering:
    """Average-link clustering, in which only the words near a link count."""

    def __init__(self, words: int) -> None:
        self.family = list(range(words))  # named after one of its words
        self.members: dict[int, list[int]] = {}  # of the families with more than one

    def link(
        self, text: EncodedText, classifier: RhymeClassifier, first: int, block: range
    ) -> Pairs:
        """Link the pairs that end in `block`, likeliest first, and return the likely ones.

        `text` starts at word `first`.
        """
        pairs, probability = classifier.predict(text)
        order = np.argsort(-probability, kind="stable")
        keys = zip(pairs.a[order].tolist(), pairs.b[order].tolist(), strict=True)
        probabilities = dict(zip(keys, probability[order].tolist(), strict=True))
        line, word, family = text.line.tolist(), text.word.tolist(), self.family

        def nearby_members(member: int, a: int, b: int) -> list[int]:
            if (name := family[first + member]) not in self.members:
                return [member]
            start, stop = max(0, a - WINDOW_WORDS), min(len(line), b + WINDOW_WORDS + 1)
            if len(known := self.members[name]) < stop - start:
                return [other - first for other in known if start <= other - first < stop]
            return [other for other in range(start, stop) if family[first + other] == name]

        def gain(ours: list[int], theirs: list[int]) -> float:
            """The sum over nearby pairs of their probability, less the threshold."""
            total = 0.0
            for x, y in product(ours, theirs):
                if x > y:
                    x, y = y, x
                if (likelihood := probabilities.get((x, y))) is not None:
                    total += likelihood - _LINK_THRESHOLD
                elif line[y] - line[x] <= WINDOW_LINES and y - x <= WINDOW_WORDS:
                    # A repeated word is neutral.
                    total += (word[x] != word[y]) * (_UNSCORED - _LINK_THRESHOLD)
            return total

        for (a, b), likelihood in probabilities.items():
            if likelihood < _LINK_THRESHOLD:
                break
            ours, theirs = family[first + a], family[first + b]
            if ours == theirs or first + b not in block:
                continue
            if gain(nearby_members(a, a, b), nearby_members(b, a, b)) > 0:
                self._merge(ours, theirs)
        in_block = (first + pairs.b >= block.start) & (first + pairs.b < block.stop)
        return pairs.where((probability >= _LINK_THRESHOLD) & in_block)

    def _merge(self, *names: int) -> None:
        small, large = sorted((self.members.pop(name, [name]) for name in names), key=len)
        name = self.family[large[0]]
        for word in small:
            self.family[word] = name
        large += small
        self.members[name] = large
