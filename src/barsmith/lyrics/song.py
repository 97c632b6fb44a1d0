"""A cleaned song, and the JSON Lines files that hold the corpus."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from barsmith.utils.files import write_text

SPLITS = ("train", "validation", "test")


@dataclass(frozen=True)
class Song:
    artist: str | None
    title: str | None
    year: int | None
    verses: list[list[str]]

    @property
    def lines(self) -> list[str]:
        return [line for verse in self.verses for line in verse]


def save_songs(path: Path, songs: Iterable[Song]) -> None:
    write_text(path, "".join(json.dumps(vars(song)) + "\n" for song in songs))


def load_songs(path: Path) -> list[Song]:
    with path.open(encoding="utf-8") as rows:
        return [Song(**json.loads(row)) for row in rows]


def load_verses(path: Path) -> list[list[str]]:
    return [verse for song in load_songs(path) for verse in song.verses]
