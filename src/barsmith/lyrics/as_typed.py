"""Songs as their writer typed them, for scoring: only Genius's boilerplate and headers go."""

from pathlib import Path

from barsmith.lyrics.formats.folders import Paths, find_files
from barsmith.lyrics.formats.plain_text import TEXT_LIMIT, decode, name_of, read_bytes, read_text
from barsmith.lyrics.formats.raw_songs import RawSong, parse_raw_songs
from barsmith.lyrics.sections import parse_sections
from barsmith.lyrics.song import Song
from barsmith.utils.errors import UserError


def read_as_typed(paths: Paths, limit: int = TEXT_LIMIT) -> list[Song]:
    """Every song in these files and folders, even one with no lines. A stanza is a verse."""
    files, _ = find_files(paths)
    return [_song(raw) for path in files for raw in parse_raw_songs(read_text(path, limit), path)]


def lyric_text(data: bytes, name: str) -> str:
    """The lyric in a file called `name`, with its headers and blank lines."""
    text = decode(data, name)
    if Path(name).suffix.lower() not in (".csv", ".tsv", ".json", ".jsonl", ".ndjson"):
        return text
    songs = [raw.text for raw in parse_raw_songs(text, Path(name)) if raw.text]
    if not songs:
        raise UserError(f"no lyrics in {name}; give a file with some lines in it")
    return "\n\n".join(songs)


def read_lyric_text(path: str | Path) -> str:
    """`lyric_text` of a file, or of standard input for `-`."""
    return lyric_text(read_bytes(path, TEXT_LIMIT), name_of(path))


def _song(raw: RawSong) -> Song:
    stanzas = [stanza for section in parse_sections(raw.text) for stanza in section.stanzas]
    return Song(raw.artist, raw.title, raw.year, stanzas)
