"""From files of lyrics to clean songs, with a count of all that was dropped."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from tqdm import tqdm

from barsmith.lyrics.duplicates import without_duplicates
from barsmith.lyrics.filters import is_english, reason_to_drop
from barsmith.lyrics.formats.folders import Paths
from barsmith.lyrics.formats.plain_text import CORPUS_LIMIT
from barsmith.lyrics.formats.raw_songs import RawSong, read_raw_songs
from barsmith.lyrics.sections import parse_sections
from barsmith.lyrics.song import Song
from barsmith.lyrics.verse_finder import SHORTEST_VERSE, FoundVerse, find_verses

_LONGEST_VERSE = 120
_BARS = 16


@dataclass(frozen=True)
class Reading:
    songs: list[Song]
    dropped: dict[str, int]
    """How many were dropped for each reason."""


def read(paths: Paths, keep_ad_libs: bool = False) -> Reading:
    """The English verses in these files and folders, each verse once. `-` is standard input."""
    dropped: Counter[str] = Counter()
    found: list[tuple[Song, bool]] = []
    raw_songs = read_raw_songs(paths, CORPUS_LIMIT, dropped)
    for raw in tqdm(raw_songs, desc="Reading", unit=" songs", delay=2, leave=False, disable=None):
        found += _songs(raw, keep_ad_libs, dropped)
    # Of two copies the first stays, so those with marked verses and a plain title go first.
    order = sorted(range(len(found)), key=lambda i: (not found[i][1], _is_variant(found[i][0])))
    kept = dict(zip(order, without_duplicates((found[i][0] for i in order), dropped), strict=True))
    songs = [song for place in range(len(found)) if (song := kept[place])]
    return Reading(songs, dict(sorted((+dropped).items())))


def _is_variant(song: Song) -> bool:
    return (song.title or "").endswith((")", "]", "*"))


def _songs(raw: RawSong, keep_ad_libs: bool, dropped: Counter[str]) -> Iterator[tuple[Song, bool]]:
    """The songs in a raw one, each with whether headers marked its verses."""
    sections = parse_sections(raw.text)
    if reason := reason_to_drop(raw, sections):
        dropped[reason] += 1
        return
    verses = find_verses(sections, keep_ad_libs, dropped)
    english = [verse for verse in verses if is_english(verse.lines)]
    if 2 * _length(english) <= _length(verses) and (raw.bounded or not english):
        dropped["other_language_songs" if verses else "songs_without_verses"] += 1
        return
    dropped["other_language_verses"] += len(verses) - len(english)
    marked = any(section.kind == "verse" for section in sections)
    if raw.bounded or not _is_collection(english):
        yield Song(raw.artist, raw.title, raw.year, [v.lines for v in english]), marked
    else:
        for song in _cut_collection(english, dropped):
            yield Song(raw.artist or raw.title, None, None, song), marked


def _length(verses: list[FoundVerse]) -> int:
    return sum(len(verse.lines) for verse in verses)


def _is_collection(verses: list[FoundVerse]) -> bool:
    return _length(verses) > (100 if len(verses) >= 10 else 250)


def _cut_collection(verses: list[FoundVerse], dropped: Counter[str]) -> list[list[list[str]]]:
    """Songs from a text with no boundaries: a verse each, unless its number ties it to the last."""
    songs: list[list[list[str]]] = []
    if 2 * sum(len(verse.lines) < SHORTEST_VERSE for verse in verses) > len(verses):
        verses = [FoundVerse([line for verse in verses for line in verse.lines], False)]  # couplets
    for verse in verses:
        lines = verse.lines
        if verse.later and songs:
            songs[-1].append(lines)
        elif len(lines) > _LONGEST_VERSE:
            songs += [[lines[start : start + _BARS]] for start in range(0, len(lines), _BARS)]
        elif len(lines) >= SHORTEST_VERSE:
            songs.append([lines])
        else:
            dropped["fragments"] += 1
    return songs
