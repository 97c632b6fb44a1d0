"""GhostWriter's measures of style (Potash, Romanov and Rumshisky, 2015): tf-idf cosines."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

from barsmith.artists.corpus import ArtistCorpus
from barsmith.text.words import words


@dataclass(frozen=True)
class Likeness:
    artist: str
    to_artist: float
    """The cosine with all of the artist's verses together."""
    to_others: float | None
    """Its mean over the corpus's other artists, if there are any."""
    rank: int
    """The artist's place among all of them, from 1."""
    artists: int
    copying: float
    """The cosine with the artist's nearest single verse. A copy has 1."""


def likeness(lines: Sequence[str], artist: str, corpus: ArtistCorpus) -> Likeness:
    verses = sum(len(corpus.verses(name)) for name in corpus.songs)
    idf = {word: math.log(verses / count) for word, count in corpus.all_verses_with.items()}

    def unit(counts: Mapping[str, int]) -> dict[str, float]:
        vector = {word: count * idf.get(word, 0) for word, count in counts.items()}
        length = math.hypot(*vector.values()) or 1
        return {word: value / length for word, value in vector.items()}

    ours = unit(Counter(words("\n".join(lines))))

    def cosine(counts: Mapping[str, int]) -> float:
        theirs = unit(counts)
        return sum(value * theirs.get(word, 0) for word, value in ours.items())

    others = {name: cosine(counts) for name, counts in corpus.verses_with.items()}
    own = others.pop(artist)
    return Likeness(
        artist=artist,
        to_artist=own,
        to_others=fmean(others.values()) if others else None,
        rank=1 + sum(other > own for other in others.values()),
        artists=len(corpus.songs),
        copying=max(cosine(Counter(words("\n".join(v)))) for v in corpus.verses(artist)),
    )
