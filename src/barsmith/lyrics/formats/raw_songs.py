"""The one path from files to songs that are not yet cleaned."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from barsmith.lyrics.formats.boilerplate import strip_boilerplate
from barsmith.lyrics.formats.chords import without_chord_rows
from barsmith.lyrics.formats.folders import Paths
from barsmith.lyrics.formats.lrc import LRC_START, parse_lrc, without_time_rows
from barsmith.lyrics.formats.plain_text import name_of
from barsmith.lyrics.formats.readers import PLAIN_TEXT, SUFFIXES, format_of
from barsmith.lyrics.formats.records import Record, join_line_rows
from barsmith.lyrics.formats.repair import repair, repair_characters
from barsmith.lyrics.formats.source_file import NoLyricsError, SourceFile, reading_as
from barsmith.lyrics.formats.text_layout import (
    cut_into_songs,
    split_heading,
    split_title_block,
    without_line_marks,
)
from barsmith.lyrics.formats.unpacking import source_files
from barsmith.utils.errors import UserError

_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?=\d{4}$|\D|$)")
_MILLISECONDS = re.compile(r"-?\d{11,13}")  # since 1970, as pandas writes a date in JSON
_LYRICS_ENDING = re.compile(r"[ _-]lyrics$", re.IGNORECASE)
_NOT_WORDS = re.compile(r"\d+(?:\.\d+)?|https?://\S+|True|False")
_LONGEST_BAR = 25  # words


@dataclass(frozen=True)
class RawSong:
    artist: str | None
    title: str | None
    year: int | None
    text: str
    """The lyrics with their section headers, less a site's boilerplate."""
    bounded: bool = True
    """False for a text with no song boundaries, which may hold one song or hundreds."""


def read_raw_songs(paths: Paths, limit: int, dropped: Counter[str]) -> Iterator[RawSong]:
    """The songs in these files, folders and archives. What is left out is counted in `dropped`."""
    return raw_songs_of(source_files(paths, SUFFIXES, limit, dropped), dropped)


def raw_songs_of(files: Iterable[SourceFile], dropped: Counter[str]) -> Iterator[RawSong]:
    """A folder's file that holds no lyric is only counted, unless no other holds one either."""
    skipped, found = None, False
    for file in files:
        try:
            songs = _file_songs(file, dropped)
        except NoLyricsError as error:
            if not file.in_folder:
                raise
            dropped[error.reason] += 1
            skipped = skipped or error
            continue
        dropped["empty_files"] += not songs
        found = found or bool(songs)
        yield from songs
    if skipped and not found:
        raise skipped


def _file_songs(file: SourceFile, dropped: Counter[str]) -> list[RawSong]:
    if not file.data.removeprefix(b"\xef\xbb\xbf").strip():
        return []
    form = format_of(file)
    with reading_as(form.name, file):
        records = form.read(file)
    piped = file.name == name_of("-")
    if form.is_table or any("rows" in record for record in records):
        _check_for_words(records, file)
        repaired = [record | {"lyrics": repair(record.get("lyrics", ""))} for record in records]
        songs = [_row_song(record, dropped) for record in join_line_rows(repaired)]
    else:
        label = None if piped else _name(_LYRICS_ENDING.sub("", file.path.stem))
        songs = _text_songs(records, label, dropped)
    if _are_flattened(songs) and not (piped and form is PLAIN_TEXT):
        message = (
            f"{file.name}: the line breaks are missing, so each song is one long line;"
            " use a copy that has a bar on each line"
        )
        if len(songs) == 1 and (form.name == "JSON" or not form.is_table):  # a file to a song
            raise NoLyricsError(message, "files_without_line_breaks")
        raise UserError(message)
    return songs


def _check_for_words(records: list[Record], file: SourceFile) -> None:
    texts = [text for record in records if (text := record.get("lyrics"))]
    if texts and all(map(_NOT_WORDS.fullmatch, texts)):
        raise UserError(
            f"{file.name} has only numbers or links where the lyrics should be;"
            " name the column or key that holds the words `lyrics`"
        )


def _row_song(record: Record, dropped: Counter[str]) -> RawSong:
    if LRC_START.match(record["lyrics"]):
        timed = parse_lrc(record["lyrics"])
        record = _merge(record, timed)
    title = record.get("title", "").removesuffix(" Lyrics")
    song = _raw_song(record | {"title": title}, True, dropped)
    # Rows of lines with no title run on from one song into the next.
    return replace(song, bounded=bool(song.title) or int(record.get("rows", 1)) == 1)


def _text_songs(records: list[Record], label: str | None, dropped: Counter[str]) -> list[RawSong]:
    """The songs of a document. The file's name is the title of one song, the artist of many."""
    songs = []
    for record in records:
        text = "\n".join(map(str.rstrip, repair(record["lyrics"]).split("\n")))
        text = without_line_marks(without_time_rows(without_chord_rows(text)))
        titled = bool(record.get("title"))
        for part in [{"lyrics": text}] if titled else cut_into_songs(text):
            heading, lyrics = split_heading(part["lyrics"], record.get("title") or label or "")
            merged = _merge(_merge(record, part), heading | {"lyrics": lyrics})
            song = _raw_song(merged, titled, dropped)
            songs.append(replace(song, bounded=song.title is not None))
    if len(songs) == 1:
        return [replace(songs[0], title=songs[0].title or label)]
    return [replace(song, artist=song.artist or label) for song in songs]


def _raw_song(record: Record, whole_song: bool, dropped: Counter[str]) -> RawSong:
    record = _merge(record, strip_boilerplate(record["lyrics"], whole_song, dropped))
    block, lyrics = split_title_block(record["lyrics"])
    record = _merge(record, block | {"lyrics": lyrics})
    artist, title = _name(record.get("artist")), _name(record.get("title"))
    return RawSong(artist, title, _year(record.get("year", "")), lyrics)


def _merge(record: Record, inner: Record) -> Record:
    """The lyrics that were found inside a record's, and any field that it lacked."""
    known = {field: text for field, text in record.items() if text}
    return inner | known | {"lyrics": inner["lyrics"]}


def lacks_line_breaks(lyrics: str) -> bool:
    return "\n" not in lyrics and len(lyrics.split()) > _LONGEST_BAR


def _are_flattened(songs: list[RawSong]) -> bool:
    texts = [song.text for song in songs if song.text]
    return 2 * sum(map(lacks_line_breaks, texts)) > len(texts)


def _year(date: str) -> int | None:
    if _MILLISECONDS.fullmatch(date):
        return (datetime(1970, 1, 1) + timedelta(milliseconds=int(date))).year
    year = _YEAR.search(date)
    return int(year[0]) if year else None


def _name(text: str | None) -> str | None:
    text = unicodedata.normalize("NFC", repair_characters(text or ""))
    return " ".join(text.replace("\u200b", "").split()) or None
