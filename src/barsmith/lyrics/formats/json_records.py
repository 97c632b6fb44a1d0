"""Songs in JSON and JSON Lines, in the shapes that pandas, scrapers and lyric services write."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

from barsmith.lyrics.formats.records import (
    Record,
    fields_of,
    places_of,
    records_under_header,
    to_record,
    unpack_list,
)
from barsmith.lyrics.formats.source_file import SourceFile
from barsmith.lyrics.headers import is_section_header
from barsmith.utils.errors import UserError

Keys = tuple[str, ...]
"""The keys that lead to a value, less those that name nothing: an artist's first, a title last."""

_SPACE = re.compile(r"\s*")
# Keys that hold songs and are no one's name.
_CONTAINER = re.compile(
    "songs?|tracks?|albums?|artists|discography|data|dataset|corpus|items|rows?|records|results?"
    "|response|messages?|body|train|test|validation|valid|dev",
    re.IGNORECASE,
)
_IDENTIFIER = re.compile(r"\d+|[a-z]+[_:-]?\d+|(?=.*\d)[\w:-]{12,}|https?:.*")


def json_records(file: SourceFile) -> list[Record]:
    values = list(json_values(file.unfenced_text, file.name))
    try:
        records = find_records(values) or _unnamed_records(values, ())
    except RecursionError:
        raise UserError(f"{file.name} is not JSON that holds songs; export it again") from None
    if not records and not all(map(_is_empty, values)):
        raise UserError(
            f"{file.name} has no `lyrics` key; give each song one, or move the file away"
        )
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


def find_records(value: object, keys: Keys = (), artist: str = "") -> list[Record]:
    """The songs at any depth of a value. There are none unless some key names the lyrics."""
    if isinstance(value, list):
        if value and all(isinstance(row, list) for row in value) and _is_header(value[0]):
            return records_under_header(value) or []
        found = [find_records(item, (*keys, ""), artist) for item in value if not _is_prompt(item)]
        # Beside songs, an entry with no lyrics is a song too, and is counted as empty.
        return [record for records in found for record in records or [{}]] if any(found) else []
    if not isinstance(value, dict):
        return []
    if (rows := _table_rows(value)) is not None:
        return [song for index, row in rows for song in find_records(row, keys + index, artist)]
    fields = fields_of(value)
    if isinstance(value.get("segments"), list):  # a transcript, whose `text` is all one line
        value = value | {"lyrics": value["segments"]}
    record = to_record(value)
    if "lyrics" in fields and not _holds_songs(fields["lyrics"]):
        return [_with_keys(record, keys, artist)]
    artist = record.get("artist") or artist or to_record({"artist": value.get("name")})["artist"]
    # A song with no lyrics may have comments with a `text`.
    titled = isinstance(fields.get("title"), str)
    return [
        song
        for key, inner in value.items()
        if (container := _CONTAINER.fullmatch(key) or inner is fields.get("lyrics")) or not titled
        for song in find_records(inner, keys if container else keys + _index(key), artist)
    ]


def _is_prompt(item: object) -> bool:
    """In a chat, only the assistant's turns can be lyrics."""
    return isinstance(item, dict) and item.get("role") in ("system", "user")


def _table_rows(value: dict[str, Any]) -> list[tuple[Keys, dict[str, Any]]] | None:
    """Each row and its index, if the object is a table that is stored by column or split."""
    data, columns = value.get("data"), value.get("columns")
    if isinstance(data, list) and (isinstance(columns, list) or "index" in value):
        if not isinstance(columns, list):  # a Series
            columns, data = [value.get("name")], [[cell] for cell in data]
        index = value.get("index")
        index = index if isinstance(index, list) and len(index) == len(data) else [""] * len(data)
        return [
            (_index(key), dict(zip(map(str, columns), row, strict=False)))
            for key, row in zip(index, data, strict=True)
            if isinstance(row, list)
        ]
    fields = fields_of(value)
    lyrics = fields.get("lyrics")
    if isinstance(lyrics, dict) and _is_column(lyrics, list(fields.values())):
        cells = {name: column for name, column in value.items() if isinstance(column, dict)}
        return [(_index(key), {name: cells[name].get(key) for name in cells}) for key in lyrics]
    if isinstance(lyrics, list) and all(isinstance(field, list) for field in fields.values()):
        lists = {k: v for k, v in value.items() if isinstance(v, list) and len(v) == len(lyrics)}
        whole = len(lists) == len(value) and "verses" not in value
        if len(fields_of(lists)) > 1 or (whole and (len(lists) > 1 or _are_texts(lyrics))):
            rows = zip(*lists.values(), strict=True)
            return [(("",), dict(zip(lists, row, strict=True))) for row in rows]
    return None


def _is_column(lyrics: dict[str, Any], fields: list[Any]) -> bool:
    """Whether the keys under `lyrics` are a table's index, not one song's sections or details."""
    if not all(isinstance(field, dict) and field.keys() == lyrics.keys() for field in fields):
        return False
    sections = all(is_section_header(key.replace("_", " ")) for key in lyrics)
    return len(fields) > 1 or not (sections or "lyrics" in fields_of(lyrics))


def _holds_songs(lyrics: object) -> bool:
    """Whether the value under `lyrics` is a list of titled songs, rather than of lines."""
    first = lyrics[0] if isinstance(lyrics, list) and lyrics else None
    record = to_record(first) if isinstance(first, dict) else {}
    return "lyrics" in record and "title" in record and not is_section_header(record["title"])


def _unnamed_records(value: object, keys: Keys) -> list[Record]:
    """Where no key names the lyrics, they are the texts of several lines."""
    if isinstance(value, dict):
        if isinstance(value.get("data"), list):
            return _unnamed_records(value["data"], keys)
        if details := [field for field in fields_of(value).values() if _is_detail(field)]:
            songs = [inner for key, inner in value.items() if _CONTAINER.fullmatch(key)]
            return _unnamed_records(songs, keys + _index(details[0]))
        found = [
            _unnamed_records(inner, keys if _CONTAINER.fullmatch(key) else keys + _index(key))
            for key, inner in value.items()
            if inner
        ]
        return [song for songs in found for song in songs] if _most(list(map(bool, found))) else []
    if _is_lyric(value):
        return [_with_keys(to_record({"lyrics": value}), keys, "")]
    if not isinstance(value, list):
        return []
    if value and all(isinstance(row, list) and not _is_lyric(row) for row in value):
        columns = [
            cells for cells in zip(*value, strict=False) if _most(list(map(_is_lyric, cells)))
        ]
        if len(columns) == 1 and not _are_texts(value[0][:2]):
            return [to_record({"lyrics": cell}) for cell in columns[0]]
    return [song for item in value for song in _unnamed_records(item, (*keys, ""))]


def _is_detail(value: object) -> bool:
    """Whether the value of a key such as `name` describes a song, or is one with that title."""
    return isinstance(value, str) and not _is_lyric(value)


def _is_lyric(value: object) -> bool:
    """A text of several lines, or a list of lines."""
    if isinstance(value, str):
        return "\n" in value.strip()
    if not isinstance(value, list) or len(value) < 2:
        return False
    lines = [line for line in value if isinstance(line, str) and "\n" not in line.strip()]
    return len(lines) == len(value) and _most([len(line.split()) > 3 for line in lines if line])


def _are_texts(cells: Sequence[object]) -> bool:
    return _most([isinstance(cell, str) and _is_lyric(cell) for cell in cells])


def _most(tests: list[bool]) -> bool:
    return 2 * sum(tests) > len(tests)


def _is_header(row: list[Any]) -> bool:
    names = all(isinstance(cell, str) and "\n" not in cell for cell in row)
    return names and "lyrics" in places_of(tuple(row))


def _is_empty(value: object) -> bool:
    """Such as the dump of an artist who has no songs."""
    if isinstance(value, dict):
        return any(songs == [] and _CONTAINER.fullmatch(key) for key, songs in value.items())
    return value == []


def _index(key: object) -> Keys:
    """The names in a key, or in a row's index. Numbers and identifiers name nothing."""
    if isinstance(key, str) and key.startswith("("):  # how pandas spells a MultiIndex
        lists = unpack_list(f"[{key[1:-1]}]")
        key = lists[0] if isinstance(lists, list) else key
    if isinstance(key, list):
        return tuple(name for part in key for name in _index(part))
    return (key if isinstance(key, str) and not _IDENTIFIER.fullmatch(key) else "",)


def _with_keys(record: Record, keys: Keys, artist: str) -> Record:
    """Fill a missing title from the song's own key, and a missing artist from the outermost."""
    names = [to_record({"title": key})["title"] if key else "" for key in keys]
    if names and not record.get("title") and names[-1]:
        record["title"] = names[-1]
    names = [name for name in names if name and name != record.get("title")]
    return record | {"artist": record.get("artist") or artist or next(iter(names), "")}
