"""The profanity of a corpus: each song's score, and the numbers behind Raply's figures."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np

from barsmith.lyrics.song import Song
from barsmith.profanity.lexicon import LEVELS, Lexicon
from barsmith.profanity.matcher import Matcher
from barsmith.profanity.score import score_hits
from barsmith.text.words import words

_BIN_EDGES = [hundredths / 100 for hundredths in range(31)]


@dataclass(frozen=True)
class Annotated:
    song: Song
    score: float
    words: int
    categories: Counter[str]


def annotate(song: Song, matcher: Matcher) -> Annotated:
    lines = song.lines
    found = [matcher.find(line) for line in lines]
    return Annotated(
        song,
        score=fmean(map(score_hits, lines, found)),
        words=len(words("\n".join(lines))),
        categories=Counter(hit.category for hits in found for hit in hits),
    )


def score_quantile(songs: Sequence[Annotated], share: float) -> float:
    return float(np.quantile([song.score for song in songs], share))


def totals(songs: Sequence[Annotated]) -> dict[str, float]:
    return {
        "songs": len(songs),
        "lines": sum(len(song.song.lines) for song in songs),
        "words": sum(song.words for song in songs),
        "profanities": sum(song.categories.total() for song in songs),
        "slur_score": fmean(song.score for song in songs),
    }


def figures(
    lexicon: Lexicon, slurs: Sequence[Annotated], mitislurs: Sequence[Annotated]
) -> dict[str, object]:
    """Entries by category and severity, hits by category, and a histogram of the songs' scores."""
    categories = [name for name, _ in Counter(entry.category for entry in lexicon).most_common()]
    entries = Counter((entry.category, entry.level) for entry in lexicon)
    heights, _ = np.histogram([min(song.score, _BIN_EDGES[-1]) for song in slurs], _BIN_EDGES)

    def hits(songs: Sequence[Annotated]) -> dict[str, int]:
        return {name: sum(song.categories[name] for song in songs) for name in categories}

    return {
        "lexicon": {name: {level: entries[name, level] for level in LEVELS} for name in categories},
        "slurs": hits(slurs),
        "scores": {"edges": _BIN_EDGES, "songs": heights.tolist()},
        "mitislurs": hits(mitislurs),
    }
