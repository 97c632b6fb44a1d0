"""`barsmith read`: show what the pipeline would take from files, and what it drops."""

import argparse

from barsmith.lyrics.formats.source_file import no_lyrics_message
from barsmith.lyrics.reading import Reading, read
from barsmith.lyrics.song import Song
from barsmith.utils.errors import UserError
from barsmith.utils.terminal import print_json, printable

EXAMPLE = "barsmith read data/sample/rap"
_LISTED = 20
_NO_LYRICS = {"empty_files", "unsupported_files", "empty_songs", "instrumental_songs", "site_lines"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        nargs="+",
        metavar="PATH",
        help="a text, table, document, subtitle file or archive, a folder of them, or - for stdin",
    )
    parser.add_argument("--verses", action="store_true", help="print every song with its verses")
    parser.add_argument("--keep-ad-libs", action="store_true", help="keep words in round brackets")
    parser.add_argument("--json", action="store_true", help="print songs and drops as JSON")


def run(args: argparse.Namespace) -> None:
    reading = read(args.paths, args.keep_ad_libs)
    if args.json:
        print_json({"songs": [vars(song) for song in reading.songs], "dropped": reading.dropped})
    if not reading.songs and _NO_LYRICS.issuperset(reading.dropped):
        raise UserError(no_lyrics_message(", ".join(args.paths)))
    if not args.json:
        _print_songs(reading, verses=args.verses or len(reading.songs) == 1)


def _print_songs(reading: Reading, verses: bool) -> None:
    for song in reading.songs if verses else reading.songs[:_LISTED]:
        print(printable(_heading(song)))
        for verse in song.verses if verses else []:
            print(*(f"    {printable(line)}" for line in verse), "", sep="\n")
    if not verses and len(reading.songs) > _LISTED:
        print(f"... and {len(reading.songs) - _LISTED:,} more; --verses prints them all")
    _print_totals(reading)


def _heading(song: Song) -> str:
    title = song.title or f'"{song.lines[0]}"'
    credit = ", ".join(str(part) for part in (song.artist, song.year) if part)
    return f"{title}{f' ({credit})' if credit else ''}: {_size([song])}"


def _size(songs: list[Song]) -> str:
    verses = [verse for song in songs for verse in song.verses]
    return f"{_count(len(verses), 'verse')}, {_count(sum(map(len, verses)), 'line')}"


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _print_totals(reading: Reading) -> None:
    print(f"\nKept {_count(len(reading.songs), 'song')}: {_size(reading.songs)}.")
    print("Dropped:" if reading.dropped else "Dropped nothing.")
    for reason, count in sorted(reading.dropped.items(), key=lambda drop: -drop[1]):
        print(f"{count:>9,}  {reason.replace('_', ' ')}")
