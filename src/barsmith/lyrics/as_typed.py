"""Lyrics as their writer typed them, for scoring and editing: no hook or ad-lib is dropped."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path, PurePath

from barsmith.lyrics.formats.folders import Paths
from barsmith.lyrics.formats.plain_text import TEXT_LIMIT, name_of, read_bytes, too_large
from barsmith.lyrics.formats.raw_songs import RawSong, raw_songs_of, read_raw_songs
from barsmith.lyrics.formats.readers import PLAIN_TEXT, SUFFIXES, format_of
from barsmith.lyrics.formats.repair import repair_characters
from barsmith.lyrics.formats.source_file import SourceFile, no_lyrics_message
from barsmith.lyrics.formats.unpacking import unpack
from barsmith.lyrics.headers import parse_header, without_repeat_mark
from barsmith.lyrics.sections import parse_sections
from barsmith.lyrics.song import Song
from barsmith.utils.errors import UserError

_DIVIDER = re.compile(r"[-=*_~#♪♫ ]+")
_DASH_BETWEEN_WORDS = re.compile(r"(?<=[^\W\d_]{2})—(?=[^\W\d_]{2})")  # but not in f—k
_NO_WORDS = re.compile(
    r"""\W*+(?: (?:this\ song\ is\ an\ )?instrumental | no\ lyrics(?:\ yet|\ available|\ found)?
    | (?:the\ )?lyrics\ (?:(?:for|to)\ this\ song|will\ be|coming\ soon).* )?\W*""",
    re.IGNORECASE | re.VERBOSE,
)


def read_as_typed(paths: Paths, dropped: Counter[str] | None = None) -> list[Song]:
    """Every song in these files and folders, even one with no lines. A stanza is a verse."""
    counts = Counter() if dropped is None else dropped
    return [_song(raw) for raw in read_raw_songs(paths, TEXT_LIMIT, counts)]


def lyric_text(data: bytes, name: str) -> str:
    """The lyric in a file called `name`, with its headers and blank lines.

    Plain text comes back line for line. The songs of any other file are parted by blank lines.
    """
    if len(data) > TEXT_LIMIT:
        raise too_large(name, TEXT_LIMIT)
    files = list(unpack(SourceFile(name, PurePath(name), data, TEXT_LIMIT), SUFFIXES, Counter()))
    if len(files) == 1 and format_of(files[0]) is PLAIN_TEXT:
        return repair_characters(files[0].text)
    songs = [raw.text for raw in raw_songs_of(files, Counter()) if _song(raw).verses]
    if not songs:
        raise UserError(no_lyrics_message(name))
    return "\n\n".join(songs) + "\n"


def read_lyric_text(path: str | Path) -> str:
    """`lyric_text` of a file, or of standard input for `-`."""
    return lyric_text(read_bytes(path, TEXT_LIMIT), name_of(path))


def _song(raw: RawSong) -> Song:
    stanzas = (stanza for section in parse_sections(raw.text) for stanza in section.stanzas)
    verses = [bars for stanza in stanzas if (bars := list(_bars(stanza)))]
    sung = any(not _NO_WORDS.fullmatch(line) for verse in verses for line in verse)
    return Song(raw.artist, raw.title, raw.year, verses if sung else [])


def _bars(stanza: list[str]) -> Iterator[str]:
    """The lines less speakers' tags, repeat marks and dividers."""
    for line in stanza:
        tag = parse_header(line)
        bar = without_repeat_mark(tag.rest if tag and not tag.opens_section else line)
        if bar and not _DIVIDER.fullmatch(bar):
            yield _DASH_BETWEEN_WORDS.sub(" — ", bar)
