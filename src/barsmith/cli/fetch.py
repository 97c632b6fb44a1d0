"""`barsmith fetch`: get artists' lyrics from Genius."""

import argparse
from pathlib import Path

from pydantic import ValidationError

from barsmith.conf.lyrics import Genius
from barsmith.conf.paths import RAW
from barsmith.lyrics.formats.plain_text import TEXT_LIMIT, read_text
from barsmith.lyrics.genius.fetching import fetch
from barsmith.lyrics.workspace import genius_folder
from barsmith.utils.errors import UserError

EXAMPLE = 'GENIUS_ACCESS_TOKEN=... barsmith fetch Rakim "MC Lyte" --max-songs 20'


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "artists",
        nargs="*",
        metavar="ARTIST",
        help="a name as Genius spells it, or id:NUMBER; - reads one a line from standard input",
    )
    parser.add_argument("--rappers", action="store_true", help="add 89 American rappers")
    parser.add_argument(
        "--max-songs", type=int, metavar="N", help="only each artist's N most popular songs"
    )
    parser.add_argument(
        "--pause",
        type=float,
        default=Genius().pause,
        metavar="SECONDS",
        help="between requests (default: %(default)s)",
    )
    parser.add_argument(
        "--into", type=Path, metavar="DIR", help=f"where to save songs (default: {RAW}/genius)"
    )


def run(args: argparse.Namespace) -> None:
    names = [name for name in args.artists if name != "-"]
    if "-" in args.artists:
        names += read_text("-", TEXT_LIMIT).splitlines()
    names = [name for name in names if name.strip()]
    if not names and not args.rappers:
        raise UserError("no artist to fetch; name one, or add --rappers")
    try:
        settings = Genius(
            artists=names, rappers=args.rappers, max_songs=args.max_songs, pause=args.pause
        )
    except ValidationError as error:
        first = error.errors()[0]
        raise UserError(f"--{str(first['loc'][0]).replace('_', '-')}: {first['msg']}") from None
    folder = args.into or genius_folder()
    print(fetch(settings, folder))
    print(f"To train on them, set corpus.rap to {args.into or RAW} in params.yaml.")
