"""An artist's style, as a model gets it."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True, eq=False)
class Style:
    artist: str
    examples: tuple[tuple[str, ...], ...] = field(repr=False)
    """Passages of the corpus, for the prompt."""
    word_weights: Mapping[str, float] = field(repr=False)
    """Above 0 for a word that the artist uses more than others do."""
