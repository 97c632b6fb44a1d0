"""barsmith write"""

import re
import secrets
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from dataclasses import asdict

from tqdm import tqdm

from barsmith.api import as_verse, stream_verses
from barsmith.cli.options import add_models, add_word_lists
from barsmith.generation.request import Request
from barsmith.lyrics.formats.plain_text import TEXT_LIMIT, read_text
from barsmith.model_names import MODELS
from barsmith.registry import Shelf
from barsmith.utils.errors import UserError
from barsmith.utils.terminal import print_json, printable

EXAMPLE = 'barsmith write "Steam on the window of the last bus home" --bars 8 --scheme ABAB'


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    source = parser.add_mutually_exclusive_group()
    source.add_argument("prompt", nargs="?", help="the first lines; - reads standard input")
    source.add_argument("--prompts", metavar="FILE", help="write a verse for each line of FILE")
    add("--model", choices=MODELS, default="writer", help="default: writer")
    add("--bars", type=int, default=Request.bars, help="lines, with the prompt's (default: 16)")
    add("--scheme", default=Request.scheme, help="rhyme pattern; X is a free line (default: AABB)")
    add("--syllables", type=_range, metavar="10-14", help="a line (default: near the prompt's)")
    add("--topic", default="", metavar="TEXT", help="what the verse is about")
    add("--density", type=float, metavar="0..1", help="how much rhyme there is inside lines")
    add_word_lists(parser)
    add("--explicit", action="store_true", help="allow profanity")
    add("--enhance", action="store_true", help="let BERT rhyme a paper model's line ends")
    add("--seed", type=int, help="repeats a verse (default: a new one each time)")
    add_models(parser)
    add("--json", action="store_true", help="print JSON")


def _range(text: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"\s*(\d+)(?:\s*[-–]\s*(\d+))?\s*", text)):
        raise ArgumentTypeError(f"{text!r} is no number or range, such as 12 or 10-14")
    return int(match[1]), int(match[2] or match[1])


def _prompts(args: Namespace) -> list[str]:
    if args.prompts is None:
        return [read_text("-", TEXT_LIMIT) if args.prompt == "-" else args.prompt or ""]
    prompts = [line for line in read_text(args.prompts, TEXT_LIMIT).splitlines() if line.strip()]
    if not prompts:
        raise UserError(f"{args.prompts} has no prompts; put one on each line")
    return prompts


def run(args: Namespace) -> None:
    seed = secrets.randbelow(100_000) if args.seed is None else args.seed
    request = Request(args.bars, args.scheme, args.syllables, args.topic, args.density, seed)
    prompts, shelf = _prompts(args), Shelf(args.models)
    matcher = shelf.matcher(args.ban, args.allow, args.explicit)
    verses = stream_verses(prompts, args.model, request, shelf, matcher, args.enhance)
    if args.json:
        progress = tqdm(verses, "writing", len(prompts), leave=False, unit="verse", disable=None)
        print_json([asdict(as_verse(list(lines))) for lines in progress])
    else:
        for number, lines in enumerate(verses):
            if number:
                print()
            for line in lines:
                print(printable(line), flush=True)
    if args.seed is None and sys.stderr.isatty():
        print(f"\nWrite this again with --seed {seed}", file=sys.stderr)
