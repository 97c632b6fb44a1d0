"""Counts the short runs of words in lyrics and news."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import chain
from pathlib import Path

from barsmith.lyrics.song import load_songs
from barsmith.text.lemmas import restore_g
from barsmith.text.words import WORD, straighten, words

LONGEST = 4  # words; a longer run could be somebody's lyric
BREAK = "|"
_CLAUSE_END = re.compile(r"[\n.,;:!?()\"–—]| - ")
_RESPELT = {"em": "'em", "ya": "you", "tha": "the", "da": "the", "wit": "with"}

Run = tuple[str, ...]


@dataclass
class Counts:
    """A source is an artist, or a news article."""

    uses: Counter[Run] = field(default_factory=Counter)
    sources: Counter[Run] = field(default_factory=Counter)
    ends: Counter[Run] = field(default_factory=Counter)
    """Uses at the end of a clause."""
    ending_sources: Counter[Run] = field(default_factory=Counter)
    after_commonest: Counter[Run] = field(default_factory=Counter)
    """Sources that have the run after its commonest word."""
    capitalised: Counter[str] = field(default_factory=Counter)
    """Uses of a word with a capital, inside a line."""


def by_artist(corpora: Iterable[Path]) -> list[str]:
    lines = defaultdict(list)
    for song in chain.from_iterable(map(load_songs, corpora)):
        lines[re.sub(r"\W", "", song.artist or "").lower()] += song.lines
    return ["\n".join(dict.fromkeys(each)) for each in lines.values()]


def by_article(folder: Path) -> list[str]:
    return [file.read_text("utf-8", "replace") for file in sorted(folder.rglob("*.txt"))]


def count(texts: list[str]) -> Counts:
    """Of the single words, and of the runs that end a clause in some text."""
    counts = Counts()
    streams = list(map(_stream, texts))
    for text, stream in zip(texts, streams, strict=True):
        breaks = [at for at, word in enumerate(stream) if word == BREAK]
        ends = [tuple(stream[at - size : at]) for size in range(1, LONGEST + 1) for at in breaks]
        ends = [run for run in ends if run and BREAK not in run]
        counts.ends.update(ends)
        counts.ending_sources.update(set(ends))
        names = re.findall(rf"(?<=[a-z,] )(?=[A-Z]){WORD.pattern}", straighten(text))
        counts.capitalised.update(map(str.lower, names))
    for stream in streams:
        kept = [*_runs(stream, 1)]
        for size in range(2, LONGEST + 1):
            kept += filter(counts.ends.__contains__, _runs(stream, size))
        counts.uses.update(kept)
        counts.sources.update(set(kept))
    for run, sources in counts.sources.items():
        if len(run) > 1 and sources > counts.after_commonest[run[1:]]:
            counts.after_commonest[run[1:]] = sources
    return counts


def _stream(text: str) -> list[str]:
    return [
        word for clause in _CLAUSE_END.split(text) for word in (*map(_spelt, words(clause)), BREAK)
    ]


@cache
def _spelt(word: str) -> str:
    plain = restore_g(word)
    return _RESPELT.get(plain, plain)


def _runs(stream: list[str], size: int) -> Iterator[Run]:
    return zip(*(stream[start:] for start in range(size)), strict=False)
