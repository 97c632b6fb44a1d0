"""The training verses, by artist."""

from collections import Counter
from collections.abc import Iterable
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path
from typing import Self

from barsmith.conf.paths import split_file
from barsmith.lyrics.song import Song, load_songs
from barsmith.profanity.tokens import fold
from barsmith.text.words import words
from barsmith.utils.errors import UserError

NEAREST = 5


class ArtistCorpus:
    """Spellings of a name that differ only in case, accents or punctuation are one artist."""

    def __init__(self, songs: Iterable[Song]) -> None:
        self._names: dict[str, str] = {}
        self.songs: dict[str, list[Song]] = {}
        for song in songs:
            if song.artist:
                name = self._names.setdefault(_key(song.artist), song.artist)
                self.songs.setdefault(name, []).append(song)

    @classmethod
    def load(cls, prepared: Path) -> Self:
        if not (path := split_file("train", prepared)).is_file():
            raise UserError(
                f"--artist needs your corpus, and there is no {path}; set corpus.rap in an "
                "experiment repo and run `dvc repro prepare`"
            )
        return cls(load_songs(path))

    def find(self, name: str) -> str:
        """The name as the corpus spells it."""
        if not self.songs:
            raise UserError("the corpus names no artists; give it an artist column, or fetch songs")
        if _key(name) not in self._names:
            nearest = get_close_matches(_key(name), self._names, NEAREST, cutoff=0)
            listed = ", ".join(self._names[key] for key in nearest)
            raise UserError(f"the corpus has no artist {name!r}; the nearest are {listed}")
        return self._names[_key(name)]

    def verses(self, artist: str) -> list[list[str]]:
        return [verse for song in self.songs[artist] for verse in song.verses]

    @cached_property
    def verses_with(self) -> dict[str, Counter[str]]:
        """By artist and word, the verses that hold it. A word repeated in one counts once."""
        return {
            artist: Counter(w for verse in self.verses(artist) for w in {*words("\n".join(verse))})
            for artist in self.songs
        }

    @cached_property
    def all_verses_with(self) -> Counter[str]:
        total: Counter[str] = Counter()
        for counts in self.verses_with.values():
            total.update(counts)
        return total


def _key(name: str) -> str:
    return "".join(filter(str.isalnum, fold(name.replace("$", "s")))) or name
