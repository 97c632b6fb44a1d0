"""Songs as their writer typed them, for scoring: only Genius's boilerplate and headers go."""

from barsmith.lyrics.formats.folders import Paths, find_files
from barsmith.lyrics.formats.plain_text import TEXT_LIMIT, read_text
from barsmith.lyrics.formats.raw_songs import RawSong, parse_raw_songs
from barsmith.lyrics.sections import parse_sections
from barsmith.lyrics.song import Song


def read_as_typed(paths: Paths, limit: int = TEXT_LIMIT) -> list[Song]:
    """Every song in these files and folders, even one with no lines. A stanza is a verse."""
    files, _ = find_files(paths)
    return [_song(raw) for path in files for raw in parse_raw_songs(read_text(path, limit), path)]


def _song(raw: RawSong) -> Song:
    stanzas = [stanza for section in parse_sections(raw.text) for stanza in section.stanzas]
    return Song(raw.artist, raw.title, raw.year, stanzas)
