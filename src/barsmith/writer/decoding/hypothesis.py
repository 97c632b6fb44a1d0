"""A line in the making, and a finished one."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from barsmith.lm.decoding.token_tree import Node
from barsmith.phonetics.syllables import count_syllables
from barsmith.text.words import words
from barsmith.writer.rules.line_rules import LineRules


@dataclass(frozen=True, eq=False)
class Hypothesis:
    rules: LineRules
    start: Node  # the token before the line
    node: Node  # its last token
    given: int = 0  # characters of `text` that spell the user's half line
    opener: "Line | None" = None  # the new line before it, if the two are chosen together
    text: str = ""
    tokens: tuple[int, ...] = ()
    logprob: float = 0.0
    owed: tuple[int, ...] = ()  # the remaining tokens of a word that was asked for
    asked: int = 0  # characters of `text` up to the end of the user's last word in it

    @cached_property
    def syllables(self) -> int:
        return count_syllables(self.text)

    @property
    def to_spell(self) -> str:
        """The text whose spelling is checked. The user's words are whole, known or not."""
        return "," + self.text[self.asked :] if self.asked else self.text

    @property
    def mean_logprob(self) -> float:
        return self.logprob / max(len(self.tokens), 1)

    def followed_by(self, node: Node, text: str, owed: tuple[int, ...] | None) -> Self:
        """`owed` is None, unless the token is part of a word that was asked for."""
        return replace(
            self,
            node=node,
            text=self.text + text,
            tokens=(*self.tokens, node.token),
            logprob=self.logprob + self.node.logprob(node.token),
            owed=owed or (),
            asked=self.asked if owed is None else len(self.text + text),
        )

    def finish(self, ending: str = "", tokens: tuple[int, ...] = ()) -> "Line":
        """The line as it stands, or with these last tokens, which need not be in the tree."""
        text = self.rules.start + (self.text[self.given :] + ending).rstrip(", ")
        if not self.rules.start:
            text = text.lstrip()
            capital = text.startswith("'") + 1
            text = text[:capital].upper() + text[capital:]
        return Line(text, self.rules, self.start, (*self.tokens, *tokens), self.opener, not ending)


@dataclass(eq=False)
class Line:
    text: str
    rules: LineRules
    start: Node
    tokens: tuple[int, ...]
    opener: "Line | None"
    ends_freely: bool  # on a word that was sampled, not chosen for it
    mark: float = 0.0  # of its sense and wit, apart from its opener's
    likelihood: float = 0.0  # the part of that mark that comes from its log-probabilities

    @cached_property
    def words(self) -> list[str]:
        return words(self.text)

    @property
    def texts(self) -> list[str]:
        return [self.opener.text, self.text] if self.opener else [self.text]


def fit_to_show(lines: Iterable[Line]) -> Iterator[Line]:
    """Those whose content passes the gate, in order; doubtful ones last, the safest first.

    Lazily, so that the classifier reads only the few lines at the top of a ranking.
    """
    doubts: dict[Line, float] = {}
    for line in lines:
        parts = [line.opener, line] if line.opener else [line]
        if any(part.rules.content_fault(part.text) for part in parts):
            continue
        if doubt := max(part.rules.doubt(part.text) for part in parts):
            doubts[line] = doubt
        else:
            yield line
    yield from sorted(doubts, key=doubts.__getitem__)
