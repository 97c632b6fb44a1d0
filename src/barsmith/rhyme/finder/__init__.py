"""The rhyme finder: words and phrases that rhyme with a text."""

from barsmith.rhyme.finder.search import LIMIT, Suggestion, rhymes

__all__ = ["LIMIT", "Suggestion", "rhymes"]
