"""barsmith clean"""

import sys
from argparse import ArgumentParser, Namespace
from dataclasses import asdict

from barsmith.api import clean
from barsmith.cli.options import add_models, add_word_lists
from barsmith.lyrics.as_typed import read_lyric_text
from barsmith.utils.terminal import print_json, printable

EXAMPLE = "barsmith clean verse.txt > verse-clean.txt"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("path", help="a text file, which is left as it is; - reads standard input")
    parser.add_argument("--mute", action="store_true", help="mask words instead of rewriting them")
    parser.add_argument(
        "--strict", action="store_true", help="also edit and flag drugs and weapons"
    )
    add_word_lists(parser)
    add_models(parser)
    parser.add_argument("--json", action="store_true", help="print JSON, with changes and flags")


def run(args: Namespace) -> None:
    text = read_lyric_text(args.path)
    edit = clean(
        text, ban=args.ban, allow=args.allow, mute=args.mute, strict=args.strict, models=args.models
    )
    if args.json:
        print_json(asdict(edit))
    else:
        for line in edit.lines:
            print(printable(line))
        for flag in edit.flagged:
            print(f"barsmith: line {flag.line + 1} may be unfit: {flag.category}", file=sys.stderr)
