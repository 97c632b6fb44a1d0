"""Removing songs and verses that occur twice, however differently they were transcribed."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from barsmith.lyrics.song import Song

_RUN = 5  # words in a row that make one fingerprint
_SHARED_RUNS = 24  # about three bars
_SPELLING = re.compile(r"[^\w\s-]|(?<=in)g\b")
_TITLE_NOTE = re.compile(r"[(\[].*|\W")


def without_duplicates(songs: Iterable[Song], dropped: Counter[str]) -> Iterator[Song | None]:
    """Each song less the verses that an earlier one has, or None if it is itself a copy."""
    first_seen: dict[int, int] = {}
    titles: list[str] = []
    for number, song in enumerate(songs):
        titles.append(_TITLE_NOTE.sub("", (song.title or "").lower()))
        own: set[int] = set()
        verses = []
        same_title = False
        for verse in song.verses:
            runs = _fingerprints(verse)
            sources = Counter(first_seen[run] for run in runs if run in first_seen)
            source, shared = max(sources.items(), key=_most_then_earliest, default=(number, 0))
            if shared >= min(len(runs) / 3, _SHARED_RUNS):
                same_title |= titles[source] == titles[number] != ""
            elif len(runs & own) < 0.7 * len(runs):
                verses.append(verse)
                own |= runs
        if same_title or not verses:
            dropped["duplicate_songs"] += 1
            yield None
            continue
        dropped["duplicate_verses"] += len(song.verses) - len(verses)
        for run in own:
            first_seen.setdefault(run, number)
        yield replace(song, verses=verses)


def _most_then_earliest(source: tuple[int, int]) -> tuple[int, int]:
    return source[1], -source[0]


def _fingerprints(verse: list[str]) -> set[int]:
    """Hashes of every run of words. They are only compared, so their salt changes no result."""
    tokens = _SPELLING.sub("", " ".join(verse).lower()).replace("-", " ").split()
    runs = zip(*(tokens[start:] for start in range(_RUN)), strict=False)
    return set(map(hash, runs)) or {hash(tuple(tokens))}
