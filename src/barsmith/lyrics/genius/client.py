"""A polite Genius client: lyricsgenius, with back-off and with failures that name their cause."""

import logging
import os
import re
import time
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

import lyricsgenius
import requests

from barsmith.text.words import straighten
from barsmith.utils.errors import UserError

TOKEN = "GENIUS_ACCESS_TOKEN"
IMPORT_INSTEAD = "or put lyrics files in data/raw/ instead (see docs/corpus.md)"
_NEW_TOKEN = f"set {TOKEN} to a client access token from https://genius.com/api-clients"
_TIMEOUT = 20
_TRIES = 6
_LONGEST_WAIT = 300
_SEARCH_PAGES = 3
_NO_LYRICS = re.compile(r'class="LyricsPlaceholder|data-lyrics-container="true"')

_log = logging.getLogger(__name__)

Reply = TypeVar("Reply")


@dataclass(frozen=True)
class Listing:
    """A song in an artist's list."""

    id: int
    artist: str
    title: str
    year: int | None
    path: str
    has_lyrics: bool


class NotFoundError(UserError):
    """Genius has no such artist or page."""


class _BusyError(Exception):
    """A reply that asks for another try later."""

    def __init__(self, response: requests.Response) -> None:
        super().__init__(f"HTTP {response.status_code}")
        wait = response.headers.get("Retry-After", "")
        self.wait = float(wait) if wait.isdecimal() else 0.0


def name_key(name: str) -> str:
    """A name without the differences that nobody types: case, odd spaces, curly apostrophes."""
    plain = unicodedata.normalize("NFKC", straighten(name)).replace("\u200b", "")
    return " ".join(plain.casefold().split())


class Client:
    def __init__(self, pause: float) -> None:
        self._pause = pause
        self._last_reply = requests.Response()

    def artist_id(self, name: str) -> int:
        """The id of the artist with exactly this name, or the number in `id:123`."""
        if given := re.fullmatch(r"id: ?(\d+)", name):
            return int(given[1])
        seen: dict[str, int] = {}
        for page in range(1, _SEARCH_PAGES + 1):
            artists = self._search(name, page)
            for found, number in artists:
                if name_key(found) == name_key(name):
                    return number
                seen.setdefault(found, number)
            if not artists:
                break
        others = ", ".join(f"{found} (id:{number})" for found, number in list(seen.items())[:3])
        raise NotFoundError(
            f"Genius has no artist named {name}{f', only {others}' if others else ''};"
            " spell the name as Genius does, or give id:NUMBER"
        )

    def songs(self, artist_id: int, page: int) -> tuple[list[Listing], int | None]:
        """One page of an artist's own songs, most popular first, and the next page's number."""

        def request() -> tuple[list[Listing], int | None]:
            reply = self._api.artist_songs(artist_id, per_page=50, page=page, sort="popularity")
            own = [song for song in reply["songs"] if song["primary_artist"]["id"] == artist_id]
            following = reply.get("next_page")
            return list(map(_listing, own)), following if (following or 0) > page else None

        return self._with_retries(request)

    def lyrics(self, song: Listing) -> str | None:
        """The lyrics; "" if Genius says that there are none; None if the page is something else."""
        try:
            text: str | None = self._with_retries(lambda: self._api.lyrics(song_url=song.path))
        except NotFoundError:
            return ""
        if text and text.strip():
            return text
        return "" if _NO_LYRICS.search(self._last_reply.text) else None

    def _search(self, name: str, page: int) -> list[tuple[str, int]]:
        def request() -> list[tuple[str, int]]:
            hits = self._api.search_songs(name, per_page=20, page=page)["hits"]
            artists = [hit["result"]["primary_artist"] for hit in hits]
            return [(artist["name"], artist["id"]) for artist in artists]

        return self._with_retries(request)

    @cached_property
    def _api(self) -> Any:
        """Made at the first request, so that a finished fetch needs no token."""
        token = os.environ.get(TOKEN, "").strip()
        # Checked here, since the error that requests gives for a bad header quotes it.
        if not re.fullmatch(r"[!-~]+", token):
            raise UserError(f"no usable Genius token; {_NEW_TOKEN}, {IMPORT_INSTEAD}")
        api = lyricsgenius.Genius(token, timeout=_TIMEOUT, sleep_time=self._pause)
        # The library ignores a lyrics page's status, and offers no public way to see it.
        api._session.hooks["response"].append(self._check)
        return api

    def _check(self, response: requests.Response, **_: object) -> None:
        self._last_reply = response
        status = response.status_code
        if status == 429 or status >= 500:
            raise _BusyError(response)
        if status == 401:
            raise UserError(f"Genius rejected the token (HTTP 401); {_NEW_TOKEN}, {IMPORT_INSTEAD}")
        if status in (404, 410):
            raise NotFoundError(f"Genius has nothing at {response.url}; check the artist's id")
        if status != 200 and not response.is_redirect:
            raise UserError(
                f"Genius refused the request (HTTP {status}), as it does to cloud and VPN"
                f" addresses; try from another network, {IMPORT_INSTEAD}"
            )

    def _with_retries(self, request: Callable[[], Reply]) -> Reply:
        for attempt in range(1, _TRIES + 1):
            wait = min(self._pause * 2**attempt, _LONGEST_WAIT)
            try:
                return request()
            except (requests.JSONDecodeError, AttributeError, KeyError, TypeError):
                raise UserError(
                    "Genius sent something other than its data, probably a block page;"
                    f" try from another network, {IMPORT_INSTEAD}"
                ) from None
            except _BusyError as busy:
                cause = str(busy)
                if busy.wait > _LONGEST_WAIT:
                    break
                wait = max(wait, busy.wait)
            except requests.RequestException as error:
                cause = "timed out" if isinstance(error, requests.Timeout) else "no connection"
            if attempt < _TRIES:
                _log.warning("Genius is not answering (%s); trying again in %g s", cause, wait)
                time.sleep(wait)
        raise UserError(
            f"Genius is not answering ({cause}); run this again later to go on from the songs"
            f" already saved, {IMPORT_INSTEAD}"
        )


def _listing(song: dict[str, Any]) -> Listing:
    complete = song.get("lyrics_state", "complete") == "complete"
    return Listing(
        id=int(song["id"]),
        artist=song["primary_artist"]["name"],
        title=song["title"],
        year=(song.get("release_date_components") or {}).get("year"),
        path=song["path"].lstrip("/"),
        has_lyrics=complete and not song.get("instrumental"),
    )
