"""Songs as their writer typed them, for scoring: only Genius debris and headers go."""

from barsmith.lyrics.formats.entries import Entry, parse_entries
from barsmith.lyrics.formats.folders import Paths, find_files
from barsmith.lyrics.formats.plain_text import TEXT_LIMIT, read_text
from barsmith.lyrics.sections import parse_sections
from barsmith.lyrics.song import Song


def read_as_typed(paths: Paths, limit: int = TEXT_LIMIT) -> list[Song]:
    """Every song in these files and folders, even one with no lines. A stanza is a verse."""
    files, _ = find_files(paths)
    return [_song(entry) for path in files for entry in parse_entries(read_text(path, limit), path)]


def _song(entry: Entry) -> Song:
    stanzas = [stanza for section in parse_sections(entry.text) for stanza in section.stanzas]
    return Song(entry.artist, entry.title, entry.year, stanzas)
