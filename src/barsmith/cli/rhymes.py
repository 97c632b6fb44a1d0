"""`barsmith rhymes`: rank words and phrases that rhyme with a text."""

import argparse
import shutil
from itertools import groupby

from barsmith.lyrics.formats.plain_text import TEXT_LIMIT, read_text
from barsmith.rhyme.finder import LIMIT, rhymes
from barsmith.utils.terminal import print_json

EXAMPLE = 'barsmith rhymes "paper plate" --about sports'


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "text", nargs="+", metavar="TEXT", help="a word, a phrase, a line, or - for standard input"
    )
    parser.add_argument(
        "--limit", type=int, default=LIMIT, metavar="N", help="how many (default: %(default)s)"
    )
    parser.add_argument(
        "--syllables", type=int, metavar="N", help="match the last N syllables, no more or fewer"
    )
    parser.add_argument("--about", default="", metavar="TEXT", help="favour rhymes on this topic")
    parser.add_argument(
        "--explicit", action="store_true", help="allow swear words, sex, gore and the like"
    )
    parser.add_argument("--json", action="store_true", help="print a JSON list, best first")


def run(args: argparse.Namespace) -> None:
    text = read_text("-", TEXT_LIMIT) if args.text == ["-"] else " ".join(args.text)
    found = rhymes(
        text, limit=args.limit, explicit=args.explicit, syllables=args.syllables, about=args.about
    )
    if args.json:
        print_json([vars(one) for one in found])
        return
    if not found:
        print(
            f"No rhymes found; try {'fewer syllables' if args.syllables else 'another last word'}."
        )
    for matched, group in groupby(found, key=lambda one: one.matched):
        print(f"{matched} syllable{'s' * (matched > 1)}")
        print(*_columns([one.text for one in group]), sep="\n")


def _columns(texts: list[str]) -> list[str]:
    """Indented rows that fit the terminal, to be read left to right."""
    width = max(map(len, texts)) + 2
    across = max(1, (shutil.get_terminal_size().columns - 2) // width)
    rows = (texts[start : start + across] for start in range(0, len(texts), across))
    return ["  " + "".join(text.ljust(width) for text in row).rstrip() for row in rows]
