"""barsmith write"""

import re
import secrets
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from barsmith.api import Verse, as_verse, stream_verses, with_artist
from barsmith.artists.likeness import Likeness
from barsmith.cli.options import add_models, add_word_lists
from barsmith.cli.progress import counting_bars
from barsmith.generation.request import Request
from barsmith.lyrics.formats.plain_text import TEXT_LIMIT, read_text
from barsmith.registry import DEFAULT_MODEL, MODELS, Shelf
from barsmith.utils.errors import UserError
from barsmith.utils.terminal import print_json, printable

EXAMPLE = 'barsmith write "Steam on the window of the last bus home" --bars 8 --scheme ABAB'


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    source = parser.add_mutually_exclusive_group()
    source.add_argument(
        "prompt",
        nargs="?",
        help="the first lines; a last one that ends in ... is finished; - reads standard input",
    )
    source.add_argument("--prompts", metavar="FILE", help="write a verse for each line of FILE")
    add("--model", choices=MODELS, default=DEFAULT_MODEL, help="default: %(default)s")
    add("--bars", type=int, default=Request.bars, help="lines, with the prompt's (default: 16)")
    add("--scheme", default=Request.scheme, help="rhyme pattern; X is a free line (default: AABB)")
    add("--syllables", type=_range, metavar="10-14", help="a line (default: near the prompt's)")
    add("--topic", default="", metavar="TEXT", help="what the verse is about")
    add("--brief", default="", metavar="TEXT", help='what to write: "a diss of my landlord"')
    add(
        "--use",
        action="append",
        default=[],
        metavar="WORD",
        help="a word or name that the verse must hold; may be repeated",
    )
    add("--end", default="", metavar="WORD", help="the verse's last word")
    add(
        "--flow",
        default="",
        metavar="LINE",
        help="give each line this one's syllables and stresses",
    )
    add("--artist", default="", metavar="NAME", help="write like an artist of your corpus")
    add("--density", type=float, metavar="0..1", help="how much rhyme there is inside lines")
    add_word_lists(parser)
    add("--explicit", action="store_true", help="allow profanity and adult content")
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
    request = Request(
        bars=args.bars,
        scheme=args.scheme,
        syllables=args.syllables,
        topic=args.topic,
        density=args.density,
        seed=seed,
        brief=args.brief,
        use=tuple(args.use),
        end=args.end,
        flow=args.flow,
    )
    prompts, shelf = _prompts(args), Shelf(args.models)
    gate = shelf.gate(args.ban, args.allow, args.explicit)
    request, corpus = with_artist(request, args.artist, shelf, gate)
    if sys.stderr.isatty():
        print(f"Loading the {args.model} model…", file=sys.stderr)
    verses = stream_verses(prompts, args.model, request, shelf, gate, args.enhance)
    errors: dict[int, str] = {}  # by a prompt's index; filled as the verses are read
    if args.prompts is not None:
        verses = [_to_first_error(lines, index, errors) for index, lines in enumerate(verses)]
    with counting_bars(len(verses) * args.bars) as progress:
        written: list[Verse] = []
        for prompt, lines in zip(prompts, verses, strict=True):
            if written and not args.json:
                progress.write("")
            shown = list(_counted(lines, progress, echo=not args.json))
            written.append(as_verse(shown, prompt, request, corpus))
            if written[-1].likeness and not args.json:
                progress.write(_describe(written[-1].likeness), file=sys.stderr)
    if args.json:
        print_json([_record(verse, errors.get(index)) for index, verse in enumerate(written)])
    if args.seed is None and sys.stderr.isatty():
        print(f"\nWrite this again with --seed {seed}", file=sys.stderr)
    if errors:
        numbers = ", ".join(str(index + 1) for index in errors)
        subject = f"prompts {numbers}" if len(errors) > 1 else f"prompt {numbers}"
        raise UserError(f"{subject} of {len(prompts)} stayed unfinished: {errors[min(errors)]}")


def _to_first_error(lines: Iterator[str], index: int, errors: dict[int, str]) -> Iterator[str]:
    """One prompt's dead end must not cost the others their verses."""
    try:
        yield from lines
    except UserError as error:
        errors[index] = str(error)


def _counted(lines: Iterator[str], progress: Any, echo: bool) -> Iterator[str]:
    for line in lines:
        progress.update()
        if echo:
            progress.write(printable(line))
            sys.stdout.flush()
        yield line


def _describe(likeness: Likeness) -> str:
    others = "" if likeness.to_others is None else f", to the others {likeness.to_others:.2f}"
    return (
        f"Likeness to {printable(likeness.artist)} {likeness.to_artist:.2f}{others} (place "
        f"{likeness.rank} of {likeness.artists}); to their nearest verse {likeness.copying:.2f}"
    )


def _record(verse: Verse, error: str | None) -> dict[str, Any]:
    fields = asdict(verse) | {"error": error}
    return {key: value for key, value in fields.items() if value is not None}
