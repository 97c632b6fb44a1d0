"""The families of words that rhyme in a text, and its rhyme scheme."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from barsmith.rhyme.classifier import RhymeClassifier, fitted_classifier
from barsmith.rhyme.encoding import EncodedText, spoken_words
from barsmith.rhyme.pairs import WINDOW_LINES, WINDOW_WORDS
from barsmith.rhyme.scheme import scheme

Position = tuple[int, int]  # a line, and an index into its `split()`

_LINK_THRESHOLD = 0.37  # the mean probability of rhyme at which two families merge
_BLOCK = 3000  # words classified at a time, which keeps memory flat
_MARGIN = 2 * WINDOW_WORDS  # words around a block that it needs as context


@dataclass(frozen=True)
class Rhymes:
    families: list[list[Position]]
    """In order of first word. Each has at least two different words."""
    scheme: list[str]
    """A label a line, shared by lines whose ends rhyme or repeat; empty for a silent line."""


def find_rhymes(lines: Sequence[str], classifier: RhymeClassifier | None = None) -> Rhymes:
    """The end and internal rhymes. Blank lines are passed over."""
    spoken = spoken_words(lines)
    clustering = _Clustering(len(spoken))
    for start in range(0, len(spoken), _BLOCK):
        first = max(0, start - _MARGIN)
        text = EncodedText.of(spoken[first : start + _BLOCK + _MARGIN])
        clustering.link(
            text, classifier or fitted_classifier(), first, range(start, start + _BLOCK)
        )
    groups = sorted(sorted(members) for members in clustering.members.values())
    families = [
        [(spoken[word].line, spoken[word].word) for word in group]
        for group in groups
        if len({spoken[word].sound.word for word in group}) > 1
    ]
    names = [name if name in clustering.members else None for name in clustering.family]
    return Rhymes(families, scheme(len(lines), spoken, names))


class _Clustering:
    """Average-link clustering, in which only the words near a link count."""

    def __init__(self, words: int) -> None:
        self.family = list(range(words))  # named after one of its words
        self.members: dict[int, list[int]] = {}  # of the families with more than one

    def link(
        self, text: EncodedText, classifier: RhymeClassifier, first: int, block: range
    ) -> None:
        """Link the pairs that end in `block`, likeliest first. `text` starts at word `first`."""
        pairs, probability = classifier.predict(text)
        order = np.argsort(-probability, kind="stable")
        keys = zip(pairs.a[order].tolist(), pairs.b[order].tolist(), strict=True)
        probabilities = dict(zip(keys, probability[order].tolist(), strict=True))
        line, word, family = text.line.tolist(), text.word.tolist(), self.family

        def nearby_members(member: int, a: int, b: int) -> list[int]:
            if (name := family[first + member]) not in self.members:
                return [member]
            near = range(max(0, a - WINDOW_WORDS), min(len(line), b + WINDOW_WORDS + 1))
            if len(known := self.members[name]) < len(near):
                return [other - first for other in known if other - first in near]
            return [other for other in near if family[first + other] == name]

        def link_score(x: int, y: int) -> float:
            if abs(line[x] - line[y]) > WINDOW_LINES or abs(x - y) > WINDOW_WORDS:
                return 0.0
            default = _LINK_THRESHOLD if word[x] == word[y] else 0.0  # a repeated word is neutral
            return float(probabilities.get((x, y) if x < y else (y, x), default) - _LINK_THRESHOLD)

        for (a, b), likelihood in probabilities.items():
            if likelihood < _LINK_THRESHOLD:
                break
            if first + b in block and family[first + a] != family[first + b]:
                theirs = nearby_members(b, a, b)
                if sum(link_score(x, y) for x in nearby_members(a, a, b) for y in theirs) > 0:
                    self._merge(family[first + a], family[first + b])

    def _merge(self, *names: int) -> None:
        small, large = sorted((self.members.pop(name, [name]) for name in names), key=len)
        name = self.family[large[0]]
        for word in small:
            self.family[word] = name
        large += small
        self.members[name] = large
