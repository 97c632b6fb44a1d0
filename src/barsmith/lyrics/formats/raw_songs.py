"""Turning a file of any supported format into songs that are not yet cleaned."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

from barsmith.lyrics.formats.boilerplate import cut_into_songs, strip_boilerplate
from barsmith.lyrics.formats.csv_rows import find_header, match_columns, read_table
from barsmith.lyrics.formats.json_records import COLUMNS, json_records
from barsmith.lyrics.formats.plain_text import name_of

_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?=\d{4}$|\D|$)")
_JSON_START = re.compile(r'\s*(?:\[\s*)?\{\s*"[^"\n]*"\s*:')
_LYRICS_ENDING = re.compile(r"[ _-]lyrics$", re.IGNORECASE)


@dataclass(frozen=True)
class RawSong:
    artist: str | None
    title: str | None
    year: int | None
    text: str
    """The lyrics with their section headers, less Genius's boilerplate."""
    bounded: bool = True
    """False for a text with no song boundaries, which may hold one song or hundreds."""


def parse_raw_songs(text: str, path: Path) -> Iterator[RawSong]:
    """The songs of one file. Its suffix tells the format; failing that, its first lines do."""
    if not text.strip():
        return
    suffix, name = path.suffix.lower(), name_of(path)
    if suffix in (".json", ".jsonl", ".ndjson") or _JSON_START.match(text):
        yield from map(_raw_song, json_records(text, name))
    elif suffix in (".csv", ".tsv") or _has_header_row(text):
        rows = read_table(text, name, COLUMNS, ["lyrics"])
        yield from _join_line_rows(_raw_song(row.cells) for row in rows)
    else:
        yield from _text_songs(text, None if name != str(path) else path.stem)


def _text_songs(text: str, stem: str | None) -> Iterator[RawSong]:
    """The songs of a plain text. The file's name is the title of one song, the artist of many."""
    songs = [strip_boilerplate(part) for part in cut_into_songs(text)]
    label = _name(stem and _LYRICS_ENDING.sub("", stem))
    for title, lyrics in songs:
        if len(songs) == 1:
            yield RawSong(None, _name(title) or label, None, lyrics, bounded=title is not None)
        else:
            yield RawSong(label, _name(title), None, lyrics, bounded=title is not None)


def _join_line_rows(songs: Iterable[RawSong]) -> Iterator[RawSong]:
    """Some tables give each line of a song a row of its own."""
    for _, group in groupby(songs, lambda raw: (raw.artist, raw.title)):
        rows = list(group)
        if len(rows) >= 4 and all(0 < len(row.text) < 200 and "\n" not in row.text for row in rows):
            text = "\n".join(row.text for row in rows)
            yield replace(rows[0], text=text, bounded=rows[0].title is not None)
        else:
            yield from rows


def _has_header_row(text: str) -> bool:
    header = find_header(text, COLUMNS, ["lyrics"])
    return header is not None and len(match_columns(header[2], COLUMNS)) > 1


def _raw_song(cells: Mapping[str, str]) -> RawSong:
    banner_title, lyrics = strip_boilerplate(cells.get("lyrics", ""))
    title = _name(cells.get("title", "").removesuffix(" Lyrics") or banner_title)
    year = _YEAR.search(cells.get("year", ""))
    return RawSong(_name(cells.get("artist")), title, int(year[0]) if year else None, lyrics)


def _name(text: str | None) -> str | None:
    return " ".join(unicodedata.normalize("NFC", text or "").replace("\u200b", "").split()) or None
