"""The two labelled rhyme corpora, MCFlow (rap) and Chicago (poetry), and their pairwise scores."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations, groupby
from pathlib import Path

from mcflow import Verse, data_files, load_songs, phrase_text

from barsmith.metrics.bootstrap import ratio
from barsmith.rhyme.families import Position, Rhymes

WordPair = tuple[Position, Position]  # the earlier word first
SCORED_LINES_APART = 4


@dataclass(frozen=True)
class PairScore:
    """Counts of rhyming pairs, which add up over texts."""

    correct: int = 0
    predicted: int = 0
    labelled: int = 0

    @classmethod
    def of(cls, predicted: set, labelled: set) -> "PairScore":
        return cls(len(predicted & labelled), len(predicted), len(labelled))

    def __add__(self, other: "PairScore") -> "PairScore":
        return PairScore(*(count + getattr(other, name) for name, count in vars(self).items()))

    def __str__(self) -> str:
        return (
            f"precision {ratio(self.correct, self.predicted):.3f}"
            f"  recall {ratio(self.correct, self.labelled):.3f}"
            f"  F1 {ratio(2 * self.correct, self.predicted + self.labelled):.3f}"
        )


@dataclass(frozen=True)
class RapVerse:
    lines: list[str]
    rhyming: set[WordPair]
    unscored: set[WordPair]
    """Pairs whose only shared label is on an unstressed syllable."""

    def score(self, found: Rhymes) -> PairScore:
        return PairScore.of(_word_pairs(self.lines, found.families) - self.unscored, self.rhyming)

    def excerpt(self, lines: range) -> "RapVerse":
        def within(pairs: set[WordPair]) -> set[WordPair]:
            inside = ((a, b) for a, b in pairs if a[0] in lines and b[0] in lines)
            return {((a[0] - lines[0], a[1]), (b[0] - lines[0], b[1])) for a, b in inside}

        return RapVerse(
            [self.lines[at] for at in lines], within(self.rhyming), within(self.unscored)
        )


@dataclass(frozen=True)
class Stanza:
    lines: list[str]
    """Only the last word of each."""
    scheme: list[str]

    def score(self, found: Rhymes) -> PairScore:
        return PairScore.of(_line_pairs(found.scheme), _line_pairs(self.scheme))


def load_corpora() -> tuple[list[list[RapVerse]], list[list[Stanza]]]:
    """The verses of each song and the stanzas of each poet, from under BARSMITH_DATA."""
    songs = [list(map(rap_verse, song)) for song in load_songs()]
    return songs, list(map(read_chicago, data_files("rhyme/chicago/*.pgold")))


def read_chicago(path: Path) -> list[Stanza]:
    """A stanza is three rows: a tag and its end words, its scheme, and the poem's scheme."""
    rows = [row.split() for row in path.read_text(encoding="utf-8").splitlines() if row.strip()]
    stanzas = map(Stanza, (row[1:] for row in rows[::3]), rows[1::3])
    return [stanza for stanza in stanzas if len(stanza.lines) == len(stanza.scheme)]


def rap_verse(verse: Verse) -> RapVerse:
    places: dict[str, list[Position]] = defaultdict(list)
    for line, phrase in enumerate(verse):
        for place, word in enumerate(phrase):
            for label in (label for syllable in word for label in syllable.rhymes):
                places[label].append((line, place))

    texts = list(map(phrase_text, verse))
    # A label is in capitals on a stressed syllable.
    rhyming = _word_pairs(texts, (places[label] for label in places if label.isupper()))
    caseless = groupby(sorted(places, key=str.upper), key=str.upper)
    related = ([place for label in labels for place in places[label]] for _, labels in caseless)
    return RapVerse(texts, rhyming, _word_pairs(texts, related) - rhyming)


def _word_pairs(lines: Sequence[str], families: Iterable[Iterable[Position]]) -> set[WordPair]:
    """The pairs of nearby, different words that share a family."""
    spelling = {
        (line, place): word.replace("'", "").lower()
        for line, text in enumerate(lines)
        for place, word in enumerate(text.split())
    }
    pairs = (pair for family in families for pair in combinations(sorted(family), 2))
    return {
        (a, b) for a, b in pairs if spelling[a] != spelling[b] and b[0] <= a[0] + SCORED_LINES_APART
    }


def _line_pairs(scheme: Sequence[str]) -> set[tuple[int, int]]:
    return {(a, b) for a, b in combinations(range(len(scheme)), 2) if scheme[a] == scheme[b]}
