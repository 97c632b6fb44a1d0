"""No listed or banned word or phrase."""

from collections.abc import Sequence

from barsmith.profanity.matcher import Matcher
from barsmith.writer.decoding.draft import Draft, Rule, Scores, forbid
from barsmith.writer.decoding.vocabulary import Vocabulary


class Clean(Rule):
    """The search chooses whole words, so no split into tokens can smuggle one in."""

    def __init__(self, vocabulary: Vocabulary, matcher: Matcher, before: Sequence[str]) -> None:
        self.matcher = matcher
        self.forbidden = forbid(vocabulary.forbidden(matcher))
        self.previous = before[-1] if before else ""

    def reward(self, drafts: Sequence[Draft]) -> Scores:
        return self.forbidden

    def accepts(self, line: str) -> bool:
        # A phrase is still heard when a line break cuts it.
        hits = self.matcher.find(f"{self.previous} {line}")
        return self.matcher.is_clean(line) and all(hit.end <= len(self.previous) for hit in hits)
