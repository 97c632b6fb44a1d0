"""Turning a file of any supported format into songs that are not yet cleaned."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from barsmith.lyrics.debris import cut_into_songs, strip_debris
from barsmith.lyrics.records import COLUMNS, json_records
from barsmith.lyrics.tables import find_header, match_columns, read_table
from barsmith.lyrics.text import name_of

_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?=\d{4}$|\D|$)")
_JSON_START = re.compile(r'\s*(?:\[\s*)?\{\s*"[^"\n]*"\s*:')
_LYRICS_ENDING = re.compile(r"[ _-]lyrics$", re.IGNORECASE)


@dataclass(frozen=True)
class Entry:
    artist: str | None
    title: str | None
    year: int | None
    text: str
    """The lyrics with their section headers, less Genius debris."""
    bounded: bool = True
    """False for a text with no song boundaries, which may hold one song or hundreds."""


def parse_entries(text: str, path: Path) -> Iterator[Entry]:
    """The songs of one file. Its suffix tells the format; failing that, its first lines do."""
    if not text.strip():
        return
    suffix, name = path.suffix.lower(), name_of(path)
    if suffix in (".json", ".jsonl", ".ndjson") or _JSON_START.match(text):
        yield from map(_entry, json_records(text, name))
    elif suffix in (".csv", ".tsv") or _has_header_row(text):
        yield from (_entry(row.cells) for row in read_table(text, name, COLUMNS, ["lyrics"]))
    else:
        yield from text_entries(text, None if name != str(path) else path.stem)


def text_entries(text: str, stem: str | None) -> Iterator[Entry]:
    """The songs of a plain text. The file's name is the title of one song, the artist of many."""
    songs = [strip_debris(part) for part in cut_into_songs(text)]
    label = stem and _LYRICS_ENDING.sub("", stem)
    for title, lyrics in songs:
        if len(songs) == 1:
            yield Entry(None, title or label, None, lyrics, bounded=title is not None)
        else:
            yield Entry(label, title, None, lyrics, bounded=title is not None)


def _has_header_row(text: str) -> bool:
    header = find_header(text, COLUMNS, ["lyrics"])
    return header is not None and len(match_columns(header[2], COLUMNS)) > 1


def _entry(cells: Mapping[str, str]) -> Entry:
    banner_title, lyrics = strip_debris(cells.get("lyrics", ""))
    title = cells.get("title", "").removesuffix(" Lyrics") or banner_title
    year = _YEAR.search(cells.get("year", ""))
    return Entry(cells.get("artist") or None, title, int(year[0]) if year else None, lyrics)
