"""The families of words that rhyme in a text, and its rhyme scheme."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from barsmith.rhyme.classifier import Listener, fitted_listener
from barsmith.rhyme.encoding import Layout, spoken_words
from barsmith.rhyme.pairs import REACH_LINES, REACH_WORDS
from barsmith.rhyme.scheme import scheme

Position = tuple[int, int]  # a line, and an index into its `split()`

_LINKED = 0.37  # the mean chance of rhyming at which two families are one
_BLOCK = 3000  # words heard at a time, which keeps memory flat
_MARGIN = 2 * REACH_WORDS  # words around a block that it needs as context


@dataclass(frozen=True)
class Rhymes:
    families: list[list[Position]]
    """In order of first word. Each has at least two different words."""
    scheme: list[str]
    """A label a line, shared by lines whose ends rhyme or repeat; empty for a silent line."""


def find_rhymes(lines: Sequence[str], listener: Listener | None = None) -> Rhymes:
    """The end and internal rhymes that a listener hears. Blank lines are passed over."""
    spoken = spoken_words(lines)
    grouping = _Grouping(len(spoken))
    for start in range(0, len(spoken), _BLOCK):
        first = max(0, start - _MARGIN)
        text = Layout.of(spoken[first : start + _BLOCK + _MARGIN])
        grouping.link(text, listener or fitted_listener(), first, range(start, start + _BLOCK))
    groups = sorted(sorted(members) for members in grouping.members.values())
    families = [
        [(spoken[word].line, spoken[word].word) for word in group]
        for group in groups
        if len({spoken[word].sound.word for word in group}) > 1
    ]
    names = [name if name in grouping.members else None for name in grouping.family]
    return Rhymes(families, scheme(len(lines), spoken, names))


class _Grouping:
    """Average-link clustering, in which only the words near a link have a say."""

    def __init__(self, words: int) -> None:
        self.family = list(range(words))  # named after one of its words
        self.members: dict[int, list[int]] = {}  # of the families with more than one

    def link(self, text: Layout, listener: Listener, first: int, block: range) -> None:
        """Settle the pairs that end in `block`, surest first. `text` starts at word `first`."""
        pairs, chance = listener.hear(text)
        order = np.argsort(-chance, kind="stable")
        keys = zip(pairs.a[order].tolist(), pairs.b[order].tolist(), strict=True)
        chances = dict(zip(keys, chance[order].tolist(), strict=True))
        line, word, family = text.line.tolist(), text.word.tolist(), self.family

        def kin(member: int, a: int, b: int) -> list[int]:
            if (name := family[first + member]) not in self.members:
                return [member]
            near = range(max(0, a - REACH_WORDS), min(len(line), b + REACH_WORDS + 1))
            if len(known := self.members[name]) < len(near):
                return [other - first for other in known if other - first in near]
            return [other for other in near if family[first + other] == name]

        def pull(x: int, y: int) -> float:
            if abs(line[x] - line[y]) > REACH_LINES or abs(x - y) > REACH_WORDS:
                return 0.0
            unheard = _LINKED if word[x] == word[y] else 0.0  # a repeat has no say
            return float(chances.get((x, y) if x < y else (y, x), unheard) - _LINKED)

        for (a, b), sure in chances.items():
            if sure < _LINKED:
                break
            if first + b in block and family[first + a] != family[first + b]:
                theirs = kin(b, a, b)
                if sum(pull(x, y) for x in kin(a, a, b) for y in theirs) > 0:
                    self._merge(family[first + a], family[first + b])

    def _merge(self, *names: int) -> None:
        small, large = sorted((self.members.pop(name, [name]) for name in names), key=len)
        name = self.family[large[0]]
        for word in small:
            self.family[word] = name
        large += small
        self.members[name] = large
