"""A song's fields, the names that they go by, and tables that give each line a row."""

import ast
import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain, groupby, islice
from typing import Any

from barsmith.lyrics.formats.csv_rows import TOP_ROWS, match_columns
from barsmith.lyrics.headers import is_section_header

Record = dict[str, str]
"""The text of some of the fields of `COLUMNS`. `rows` says how many rows of a table made it."""


def _names(text: str) -> tuple[str, ...]:
    return tuple(text.split(", "))


SONG_COLUMNS = {
    "lyrics": _names(
        "lyrics, lyric, song lyrics, verses, text, verse, lines, content, plain lyrics,"
        " synced lyrics, lyrics body, lyrics text, lyric text, full lyrics, raw lyrics,"
        " clean lyrics, cleaned lyrics, lyrics clean, track lyrics, song text, sections, line,"
        " bars, text content, completion"
    ),
    "title": _names(
        "title, song title, song name, track title, sname, song, track name, track, name,"
        " metadata title, meta title"
    ),
    "artist": _names(
        "artist, artist name, primary artist, artists, rapper, singer, artist names, track artist,"
        " primary artist name, aname, performer, band, author, metadata artist, meta artist"
    ),
    "year": _names(
        "year, release year, release date, date, album release date for display, released,"
        " album release date, track album release date, metadata year, metadata release date"
    ),
}
COLUMNS = SONG_COLUMNS | {
    "song_id": ("song id", "track id"),
    "line_number": ("line number", "line no", "line num", "line n", "line index", "line"),
    "section": ("section", "section name", "part"),
}
METADATA = {"metadata": ("metadata", "meta", "info", "song info", "details", "song", "track")}
_LINE_COLUMNS = {
    "words": (*SONG_COLUMNS["lyrics"], "words", "word"),
    "label": ("section", "label", "type", "part", "name"),
}
_LONGEST_LINE = 200
_STRING = re.compile(r"""'(?:[^'\\\n]|\\.)*+'|"(?:[^"\\\n]|\\.)*+\"""")
_PRINTED_LIST = re.compile(rf"\[(?:{_STRING.pattern}|[\[\],\s]|array\(|dtype=object\))*+")


@lru_cache(maxsize=256)
def places_of(keys: tuple[str, ...]) -> dict[str, int]:
    return match_columns(keys, COLUMNS)


def fields_of(value: Mapping[str, Any]) -> dict[str, Any]:
    """The values that a mapping has for the fields of `COLUMNS`."""
    values = list(value.values())
    return {field: values[place] for field, place in places_of(tuple(value)).items()}


def to_record(value: Mapping[str, Any]) -> Record:
    """One song's fields, with those that it keeps one level down, as under `metadata`."""
    fields = fields_of(value)
    record = {
        field: _lyrics(item) if field == "lyrics" else _label(item)
        for field, item in fields.items()
    }
    for key, inner in value.items():
        if isinstance(inner, dict) and (
            inner is fields.get("lyrics") or match_columns([key], METADATA)
        ):
            nested = {f: _label(item) for f, item in fields_of(inner).items() if f != "lyrics"}
            record = record | {f: text for f, text in nested.items() if not record.get(f)}
    return record


def records_under_header(rows: Iterable[Sequence[object]]) -> list[Record] | None:
    """The rows of a sheet, or None if no row near the top names the lyrics."""
    rest = filter(any, rows)
    table = list(islice(rest, TOP_ROWS))
    found = [places_of(tuple(map(_label, row))) for row in table]
    headers = [(len(places), -top) for top, places in enumerate(found) if "lyrics" in places]
    if not headers:
        return None
    top = -max(headers)[1]
    headings = [_label(cell) for cell in table[top]]
    body = (row for row in chain(table[top + 1 :], rest) if row != table[top])
    return [to_record(dict(zip(headings, row, strict=False))) for row in body]


def unpack_list(cell: str) -> str | list[list[str]]:
    """The lists in a cell that holds Python's or NumPy's print of one, as pandas saves it."""
    if not _PRINTED_LIST.fullmatch(cell):
        return cell
    lists: list[list[str]] = []
    try:
        for gap, string in zip(_STRING.split(cell), _STRING.findall(cell), strict=False):
            lists += [[]] if "[" in gap else []
            lists[-1].append(ast.literal_eval(string))
    except (SyntaxError, ValueError):
        return cell
    return lists or ""


def join_line_rows(records: list[Record]) -> list[Record]:
    """Some tables give each line of a song a row of its own."""
    texts = [record.get("lyrics", "") for record in records]
    lengths = [len(text) for text in texts]
    only_lines = not any("\n" in text for text in texts) and sum(lengths) < 100 * len(texts)
    if only_lines:
        records = _in_line_order(list(_fill_down(records)))
    joined = []
    for _, group in groupby(records, _song_key):
        rows = list(group)
        if only_lines or (len(rows) >= 4 and all(map(_is_line, rows))):
            joined.append(rows[0] | {"lyrics": "\n".join(_lines(rows)), "rows": str(len(rows))})
        else:
            joined += rows
    return joined


def _song_key(record: Record) -> tuple[str, ...]:
    fields = (record.get(field, "") for field in ("artist", "title", "song_id"))
    return tuple(" ".join(text.split()).casefold() for text in fields)


def _is_line(record: Record) -> bool:
    text = record.get("lyrics", "")
    return 0 < len(text) < _LONGEST_LINE and "\n" not in text


def _fill_down(records: list[Record]) -> Iterator[Record]:
    """A sheet may name a song on its first row only."""
    named: Record = {}
    for record in records:
        if any(_song_key(record)) or "title" not in record:
            named = record
        yield named | {field: text for field, text in record.items() if text or field == "lyrics"}


def _in_line_order(records: list[Record]) -> list[Record]:
    """Rows that were sorted by something else go back, if each has a line number of its own."""
    places = {(_song_key(record), record.get("line_number", "")) for record in records}
    if len(places) < len(records) or not all(n.isdecimal() and len(n) < 10 for _, n in places):
        return records
    songs = {key: rank for rank, key in enumerate(dict.fromkeys(map(_song_key, records)))}
    return sorted(records, key=lambda row: (songs[_song_key(row)], int(row["line_number"])))


def _lines(rows: list[Record]) -> Iterator[str]:
    for section, group in groupby(rows, lambda row: row.get("section", "")):
        yield _under_header(section, "\n".join(row.get("lyrics", "") for row in group))


def _under_header(label: str, text: str) -> str:
    return f"[{label.strip('[]')}]\n{text}" if is_section_header(label) else text


def _lyrics(value: object) -> str:
    """A text; a list of lines or of verses; or objects that each hold a line or a section."""
    if isinstance(value, str):
        lists = unpack_list(value.strip())
        value = lists[0] if isinstance(lists, list) and len(lists) == 1 else lists
    if isinstance(value, list):
        texts = [f"[Verse]\n{_lyrics(v)}" if isinstance(v, list) else _lyrics(v) for v in value]
        stanzas = all(isinstance(item, str) and "\n" in item.strip() for item in value)
        return ("\n\n" if stanzas else "\n").join(texts)
    if not isinstance(value, dict):
        return _text(value)
    labels = [key.replace("_", " ") for key in value]
    if len(value) > 1 and all(map(is_section_header, labels)):
        return "\n\n".join(map(_under_header, labels, map(_lyrics, value.values())))
    items = list(value.values())
    parts = {part: items[place] for part, place in match_columns(labels, _LINE_COLUMNS).items()}
    text = _lyrics(parts.get("words"))
    if " " not in text:  # a line whose words are timed one by one
        return text.replace("\n", " ")
    return _under_header(_label(parts.get("label")), text) if "\n" in text else text


def _label(value: object) -> str:
    if isinstance(value, str) and isinstance(lists := unpack_list(value), list):
        value = lists[0]
    if isinstance(value, dict):
        return _label(value.get("name"))
    return ", ".join(map(_label, value)) if isinstance(value, list) else _text(value)


def _text(value: object) -> str:
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return ""
    if isinstance(value, bytes):
        return value.decode(errors="replace").strip()
    # JSON can spell half a surrogate pair, which no file can hold.
    return str(value).encode(errors="ignore").decode().strip()
