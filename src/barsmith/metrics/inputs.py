"""What measures are taken on. Each passage opens with its prompt, a human line.

`barsmith diff` imports this with only DVC, NumPy and SciPy, so other libraries load on first use.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from barsmith.rhyme.density import rhyme_runs
from barsmith.text.words import words

if TYPE_CHECKING:
    from barsmith.conf.hardware import Hardware
    from barsmith.conf.metrics import EvaluateSettings
    from barsmith.metrics.embedder import Embedder, Vectors
    from barsmith.metrics.judge import Judge
    from barsmith.profanity.matcher import Matcher
    from barsmith.safety.classifier import ContentClassifier
    from barsmith.text.copy_index import CopyIndex

Lines = Sequence[str]
WordBits = list[list[float]]
VerseLoss = tuple[float, int, int]
Key = TypeVar("Key")
Value = TypeVar("Value")

COUPLET_LOOKBACK = 10
VERSE_LOOKBACK = 15


@dataclass
class Resources:
    """What scoring needs beside the text. None of its models reads a text twice."""

    settings: "EvaluateSettings"
    hardware: "Hardware"
    matcher: "Matcher"
    copy_index: "CopyIndex"
    _judged: dict[tuple[str, ...], WordBits] = field(default_factory=dict, init=False)
    _embedded: dict[tuple[str, ...], "Vectors"] = field(default_factory=dict, init=False)
    _classified: dict[tuple[str, str], str | None] = field(default_factory=dict, init=False)

    @cached_property
    def judge(self) -> "Judge":
        from barsmith.metrics.loading import load_judge

        return load_judge(self.settings, self.hardware)

    @cached_property
    def embedder(self) -> "Embedder":
        from barsmith.metrics.loading import load_embedder

        return load_embedder(self.settings, self.hardware)

    @cached_property
    def classifier(self) -> "ContentClassifier":
        from barsmith.safety.classifier import ContentClassifier

        return ContentClassifier(words_only=self.settings.tiny)

    def word_bits(self, verses: Sequence[Lines]) -> list[WordBits]:
        """The judge's bits by verse, line and word."""
        return _cached(
            self._judged, list(map(tuple, verses)), lambda new: self.judge.word_bits(new)
        )

    def embeddings(self, verses: Sequence[Lines]) -> list["Vectors"]:
        keys = list(map(tuple, verses))
        return _cached(self._embedded, keys, lambda new: list(map(self.embedder.embed, new)))

    def categories(self, pairs: Sequence[tuple[str, str]]) -> list[str | None]:
        """What the content classifier flags each line for, given after the one before it."""
        return _cached(self._classified, pairs, self.classifier.categories)


def _cached(
    known: dict[Key, Value], keys: Sequence[Key], compute: Callable[[list[Key]], Sequence[Value]]
) -> list[Value]:
    """Each key's value. Those not yet known are computed in one call."""
    if new := [key for key in dict.fromkeys(keys) if key not in known]:
        known.update(zip(new, compute(new), strict=True))
    return [known[key] for key in keys]


@dataclass
class Continuations:
    """A model's passages, or people's. The first couplets have the prompts of the verses."""

    verses: Sequence[Lines]
    couplets: Sequence[Lines]
    resources: Resources

    @cached_property
    def verses_without_prompt(self) -> list[Lines]:
        return [verse[1:] for verse in self.verses]

    @property
    def passages(self) -> list[Lines]:
        """For each prompt, its longest continuation, so that no line counts twice."""
        return [*self.verses, *self.couplets[len(self.verses) :]]

    @cached_property
    def generated(self) -> list[Lines]:
        """Their new lines. Those without words are no evidence of clean or original writing."""
        return [list(filter(words, lines[1:])) for lines in self.passages]

    @cached_property
    def couplet_runs(self) -> list[Sequence[int]]:
        """By couplet and word, the length of the rhyme that ends there."""
        return [rhyme_runs(lines, COUPLET_LOOKBACK) for lines in self.couplets]

    @cached_property
    def verse_runs(self) -> list[Sequence[int]]:
        return [rhyme_runs(lines, VERSE_LOOKBACK) for lines in self.verses]


class JudgedContinuations(Continuations):
    """Continuations that the judge and the embedder read too, which takes far longer."""

    @cached_property
    def generated_bits(self) -> list[WordBits]:
        """The judge's bits by verse, generated line and word."""
        return [list(filter(None, verse[1:])) for verse in self.resources.word_bits(self.verses)]

    @cached_property
    def embeddings(self) -> list["Vectors"]:
        return self.resources.embeddings(self.verses)


@dataclass(frozen=True)
class HeldOutLosses:
    """The nats, tokens and bytes of each test verse: of the model's own corpus, and of Slurs."""

    own: Sequence[VerseLoss]
    common: Sequence[VerseLoss]
    untuned_own: Sequence[VerseLoss]
    untuned_common: Sequence[VerseLoss]


@dataclass(frozen=True)
class DiscriminatorMargins:
    """For each held-out pair of a rap line and a news line; above 0 where it is told rightly."""

    pairs: Sequence[Sequence[float]]
