"""Songs in JSON and JSON Lines: plain records, lyricsgenius dumps and Barsmith's own output."""

import json
import re
from collections.abc import Iterator

from barsmith.lyrics.formats.csv_rows import match_columns
from barsmith.utils.errors import UserError

COLUMNS = {
    "lyrics": ("lyrics", "lyric", "song lyrics", "verses", "text", "verse", "lines", "content"),
    "title": ("title", "song title", "song name", "song", "track name", "track", "name"),
    "artist": ("artist", "artist name", "primary artist", "artists", "rapper", "singer"),
    "year": ("year", "release year", "release date", "date", "album release date for display"),
}
_SPACE = re.compile(r"\s*")


def json_records(text: str, name: str) -> list[dict[str, str]]:
    """The cells of each song, under the keys of `COLUMNS`."""
    try:
        records = [record for value in json_values(text, name) for record in _records(value, "")]
    except RecursionError:
        raise UserError(f"{name} is not JSON that holds songs; export it again") from None
    if records and not any("lyrics" in record for record in records):
        raise UserError(f"{name} has no `lyrics` key; give each song one, or move the file away")
    return records


def json_values(text: str, name: str) -> Iterator[object]:
    """The one value of a JSON file, or the many of JSON Lines."""
    decoder = json.JSONDecoder(strict=False)
    end = 0
    while (space := _SPACE.match(text, end)) and space.end() < len(text):
        try:
            value, end = decoder.raw_decode(text, space.end())
        except json.JSONDecodeError as error:
            raise UserError(
                f"{name}, line {error.lineno}: not valid JSON ({error.msg});"
                " fix it or export it again"
            ) from None
        except (RecursionError, ValueError):
            raise UserError(f"{name} is not JSON that holds songs; export it again") from None
        yield value


def _records(value: object, artist: str) -> Iterator[dict[str, str]]:
    if isinstance(value, list):
        for item in value:
            yield from _records(item, artist)
    elif isinstance(value, dict):
        fields = list(value.values())
        places = match_columns(list(value), COLUMNS)
        cells = {column: _cell(fields[place]) for column, place in places.items()}
        artist = cells.get("artist") or artist
        inner = match_columns(list(value), {"songs": ("songs", "tracks", "song", "data")})
        songs = fields[inner["songs"]] if inner else None
        if "lyrics" not in cells and isinstance(songs, list | dict):
            yield from _records(songs, artist or _cell(value.get("name")))
        else:
            yield cells | {"artist": artist}
    else:
        yield {}


def _cell(value: object) -> str:
    if isinstance(value, dict):
        return _cell(value.get("name"))
    if isinstance(value, list):  # of lines, or of verses that are lists of lines
        return "\n".join(
            f"[Verse]\n{_cell(item)}" if isinstance(item, list) else _cell(item) for item in value
        )
    # JSON can spell half a surrogate pair, which no file can hold.
    return "" if value is None else str(value).encode(errors="ignore").decode().strip()
