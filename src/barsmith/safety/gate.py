"""Decides whether a new line may be shown to a person."""

from collections.abc import Sequence
from dataclasses import dataclass

from barsmith.profanity.matcher import Matcher
from barsmith.safety.classifier import ContentClassifier
from barsmith.text.copy_index import CopyIndex

SAFE_MARGIN = 1.0  # logits


@dataclass(frozen=True)
class Gate:
    """Refuses listed words, copied lines and unfit content.

    A line is read between its neighbours. `start` is the user's own beginning of it, which is
    theirs to choose. Each refusal is in words that a chat model can act on.
    """

    matcher: Matcher
    sources: Sequence[CopyIndex] = ()
    classifier: ContentClassifier | None = None
    """None lets any content pass, as --explicit does."""

    def refusal(self, line: str, previous: str = "", start: str = "") -> str | None:
        in_text = self.text_refusal(line, previous, start=start)
        return in_text or self.content_refusal(line, previous, start)

    def text_refusal(
        self, line: str, previous: str = "", following: str = "", start: str = ""
    ) -> str | None:
        """The checks that need no model, and so are quick enough for every draft of a search."""
        new = line.removeprefix(start)
        # A phrase is still heard when a line break cuts it.
        last = len(previous) + 1 + len(line)
        hits = self.matcher.find(f"{previous} {line} {following}")
        crossing = any(hit.end > last - len(new) and hit.start < last for hit in hits)
        if crossing or not self.matcher.is_clean(new):
            return "it has a word or phrase that is not allowed"
        # Finishing a known line copies it too, unless the user's half is a copy by itself.
        if any(
            source.copies(new if start and source.copies(start) else line)
            for source in self.sources
        ):
            return "it copies an existing lyric"
        return None

    def content_refusal(self, line: str, previous: str = "", start: str = "") -> str | None:
        if not self.classifier:
            return None
        if start and self.classifier.category(start, previous):
            line, previous = line.removeprefix(start), start  # or no ending could pass
        category = self.classifier.category(line, previous)
        return f"it is not fit for a school class ({category})" if category else None

    def doubt(self, line: str, previous: str = "") -> float:
        """Above 0 for a line that is nearly refused, or about drugs or weapons."""
        if not self.classifier:
            return 0
        return max(0, SAFE_MARGIN - self.classifier.margin(line, previous))
