"""Saving artists' songs from Genius, one file a song, so that a stopped fetch can go on."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from hashlib import sha256
from itertools import count, islice
from pathlib import Path

from tqdm import tqdm

from barsmith.conf.lyrics import Genius
from barsmith.lyrics.genius.client import IMPORT_INSTEAD, Client, Listing, NotFoundError, name_key
from barsmith.utils.errors import UserError
from barsmith.utils.files import write_json, write_text

_RAPPERS = Path(__file__).with_name("rappers.txt")
_BLOCKED_IN_A_ROW = 3


@dataclass
class Fetched:
    songs: dict[str, int] = field(default_factory=dict)
    """How many of each artist's songs are saved, by this run or an earlier one."""
    without_lyrics: int = 0
    not_found: list[str] = field(default_factory=list)
    """Names on the built-in list that Genius does not know. The user's own are an error."""

    def __str__(self) -> str:
        summary = (
            f"{sum(self.songs.values()):,} songs by {len(self.songs)} artist(s) are saved;"
            f" {self.without_lyrics:,} more have no lyrics."
        )
        return summary + (f" Not on Genius: {', '.join(self.not_found)}." if self.not_found else "")


def rappers() -> list[str]:
    """The built-in list of American rappers."""
    return _RAPPERS.read_text(encoding="utf-8").splitlines()


def fetch(settings: Genius, folder: Path) -> Fetched:
    """Save every listed artist's songs under `folder`, asking only for what is not there yet."""
    client = Client(settings.pause)
    fetched = Fetched()
    problems: list[UserError] = []
    names = [*(rappers() if settings.rappers else []), *settings.artists]
    for name in {name_key(name): name for name in names}.values():
        try:
            blocked = _fetch_artist(_Catalogue(client, name, folder), settings.max_songs, fetched)
        except NotFoundError as error:
            if name in settings.artists:
                problems.append(error)
            fetched.not_found.append(name)
        else:
            problems += map(_blocked_error, blocked)
    if problems:  # only now, so that one bad name or page does not hold up the rest
        raise problems[0]
    return fetched


class _Catalogue:
    """An artist's list of songs. It is kept on disk, and grows a page at a time."""

    def __init__(self, client: Client, name: str, parent: Path) -> None:
        key = name_key(name)
        slug = re.sub(r"\W+", "-", key).strip("-")[:40]
        self.client, self.name = client, name
        self.folder = parent / f"{slug}-{sha256(key.encode()).hexdigest()[:6]}"
        self._path = self.folder / ".catalogue.json"
        if self._path.exists():
            self._state = json.loads(self._path.read_text(encoding="utf-8"))
        else:
            self._state = {"id": client.artist_id(name), "next_page": 1, "songs": []}
            write_text(self.folder / ".gitignore", "*\n")  # wherever the folder is, Git skips it
            write_json(self._path, self._state)

    def __iter__(self) -> Iterator[Listing]:
        songs = self._state["songs"]
        for place in count():
            while place == len(songs) and self._state["next_page"]:
                self._add_page()
            if place == len(songs):
                return
            yield Listing(**songs[place])

    def mark_without_lyrics(self, song: Listing) -> None:
        for listed in self._state["songs"]:
            if listed["id"] == song.id:
                listed["has_lyrics"] = False
        write_json(self._path, self._state)

    def _add_page(self) -> None:
        page, following = self.client.songs(self._state["id"], self._state["next_page"])
        known = {song["id"] for song in self._state["songs"]}  # ranks shift between requests
        self._state["songs"] += [vars(song) for song in page if song.id not in known]
        self._state["next_page"] = following
        write_json(self._path, self._state)


def _fetch_artist(catalogue: _Catalogue, max_songs: int | None, fetched: Fetched) -> list[Listing]:
    """Add one artist to `fetched`, and return the songs whose pages could not be read."""
    blocked: list[Listing] = []
    saved = in_a_row = 0
    songs = islice(catalogue, max_songs)
    for song in tqdm(songs, catalogue.name, unit=" songs", disable=None):
        path = catalogue.folder / f"{song.id}.json"
        if song.has_lyrics and not path.exists():
            lyrics = catalogue.client.lyrics(song)
            if lyrics is None:
                blocked.append(song)
                in_a_row += 1
                if in_a_row == _BLOCKED_IN_A_ROW:
                    raise _blocked_error(song)
                continue
            if lyrics:
                details = {"artist": song.artist, "title": song.title, "year": song.year}
                write_json(path, details | {"lyrics": lyrics})
            else:
                catalogue.mark_without_lyrics(song)
        in_a_row = 0
        saved += path.exists()
        fetched.without_lyrics += not path.exists()
    fetched.songs[catalogue.name] = saved
    return blocked


def _blocked_error(song: Listing) -> UserError:
    return UserError(
        f"Genius sent a page with no lyrics for {song.title}, so it is blocking this address or"
        f" has changed its pages; try from another network, {IMPORT_INSTEAD}"
    )
