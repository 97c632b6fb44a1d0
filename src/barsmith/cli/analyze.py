"""`barsmith analyze`."""

import argparse
import os
import sys
from collections import Counter
from statistics import fmean

from tqdm import tqdm

from barsmith.analysis.analyze import analyze
from barsmith.cli.analysis_text import analysis_text
from barsmith.lyrics.as_typed import read_as_typed
from barsmith.lyrics.formats.raw_songs import lacks_line_breaks
from barsmith.lyrics.formats.source_file import no_lyrics_message
from barsmith.lyrics.song import Song
from barsmith.profanity.lexicon import load_lexicon
from barsmith.profanity.matcher import Matcher
from barsmith.rhyme.density import LOOKBACK
from barsmith.utils.errors import UserError
from barsmith.utils.terminal import print_json

EXAMPLE = r"""barsmith analyze verse.txt

Each row has the line's letter in the rhyme scheme, its syllables, its stresses
(/ strong, \ medium, . weak) and its words. Words that rhyme share a colour, or a [number].
Below them is one likely flow: each syllable on one of its bar's 16 steps."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", metavar="PATH", help="files, folders or - for stdin")
    parser.add_argument(
        "--lookback",
        type=int,
        default=LOOKBACK,
        metavar="N",
        help="earlier words that rhyme density compares a word with (default: %(default)s)",
    )
    parser.add_argument("--lexicon", metavar="CSV", help="replaces the built-in profanity list")
    parser.add_argument(
        "--color",
        choices=["auto", "always", "never"],
        default="auto",
        help="auto colours a terminal, unless NO_COLOR is set",
    )
    parser.add_argument("--json", action="store_true", help="print a JSON list, one entry a song")


def run(args: argparse.Namespace) -> None:
    matcher = Matcher(load_lexicon(args.lexicon)) if args.lexicon else None
    songs = _songs_with_lyrics(args.paths)
    analyses = [
        analyze(
            song.lines,
            title=song.title,
            lookback=args.lookback,
            matcher=matcher,
            stanzas=map(len, song.verses),
        )
        for song in tqdm(songs, unit="song", delay=1, leave=False, disable=None)
    ]
    if args.json:
        print_json([vars(analysis) for analysis in analyses])
        return
    automatic = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    colour = automatic if args.color == "auto" else args.color == "always"
    texts = [
        "\n".join(analysis_text(analysis, map(len, song.verses), colour))
        for song, analysis in zip(songs, analyses, strict=True)
    ]
    if len(songs) > 1:
        mean = fmean(analysis.rhyme_density for analysis in analyses)
        texts.append(f"{len(songs)} songs, mean rhyme density {mean:.2f}")
    print("\n\n".join(texts))


def _songs_with_lyrics(paths: list[str]) -> list[Song]:
    dropped: Counter[str] = Counter()
    found = read_as_typed(paths, dropped=dropped)
    songs = [song for song in found if song.verses]
    if not songs:
        raise UserError(no_lyrics_message(", ".join(paths)))
    lined = [song for song in songs if not lacks_line_breaks("\n".join(song.lines))] or songs
    flattened = len(songs) - len(lined) + dropped["files_without_line_breaks"]
    left_out = {
        "with no lyrics": len(found) - len(songs) + dropped["empty_files"],
        "whose line breaks are missing": flattened,
    }
    for why, count in left_out.items():
        if count:
            print(f"Left out {count:,} {why}.", file=sys.stderr)
    return lined
