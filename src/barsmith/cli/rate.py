"""`barsmith rate`: make blind rating sheets, and turn the ratings into metrics."""

import shlex
from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict

from barsmith.rating.key import FOLDER
from barsmith.rating.sheets import BARS, RATERS, VERSES, make_rating_sheets
from barsmith.rating.tally import Tally, tally_ratings
from barsmith.utils.terminal import print_json, printable

_SHEET_EXAMPLE = "barsmith rate sheet writer slurs mine=verses.jsonl --raters 3"
_TALLY_EXAMPLE = f"barsmith rate tally {FOLDER}/sheets/*.csv"
EXAMPLE = f"{_SHEET_EXAMPLE}\n  {_TALLY_EXAMPLE}"
_FORMATS = {
    "sense": ".1f",
    "subject": ".1f",
    "rhyme": ".1f",
    "overall": ".1f",
    "keep": ".0%",
    "share_of_human": ".2f",
}


def add_arguments(parser: ArgumentParser) -> None:
    steps = parser.add_subparsers(title="steps", dest="step", metavar="STEP", required=True)
    for name, summary, example, add_options in (
        ("sheet", "make a shuffled, blind sheet for each rater", _SHEET_EXAMPLE, _sheet_options),
        ("tally", "turn filled sheets into metrics", _TALLY_EXAMPLE, _tally_options),
    ):
        step = steps.add_parser(
            name,
            help=summary,
            description=f"{summary.capitalize()}.",
            epilog=f"example:\n  {example}",
            formatter_class=RawDescriptionHelpFormatter,
        )
        add_options(step)


def _sheet_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("systems", nargs="+", metavar="SYSTEM", help="a model, a file of verses, or NAME=FILE")
    add("--human", metavar="FILE", help="the human verses (default: the run's test verses)")
    for name, default, purpose in (
        ("raters", RATERS, "sheets to make"),
        ("bars", BARS, "lines a verse, with the first"),
        ("verses", VERSES, "the most verses a system"),
        ("seed", 0, "of the shuffle"),
    ):
        add(
            f"--{name}",
            type=int,
            default=default,
            metavar="N",
            help=f"{purpose} (default: {default})",
        )
    add("--into", default=FOLDER, metavar="DIR", help=f"a new folder (default: {FOLDER})")


def _tally_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("sheets", nargs="+", metavar="FILE", help="the filled sheets, as CSV")
    add("--key", metavar="FILE", help="default: the key.json beside the sheets or their folder")
    add("--seed", type=int, default=0, metavar="N", help="of the bootstrap (default: 0)")
    add("--json", action="store_true", help="print JSON")


def run(args: Namespace) -> None:
    if args.step == "sheet":
        lines = _make_sheets(args)
    else:
        tally = tally_ratings(args.sheets, key=args.key, seed=args.seed)
        if args.json:
            print_json(asdict(tally))
            return
        lines = _as_text(tally)
    for line in lines:
        print(printable(line))


def _make_sheets(args: Namespace) -> Iterator[str]:
    made = make_rating_sheets(
        args.systems,
        human=args.human,
        raters=args.raters,
        bars=args.bars,
        verses=args.verses,
        seed=args.seed,
        into=args.into,
    )
    folder = made.instructions.parent
    counts = ", ".join(f"{name} {count}" for name, count in made.verses.items())
    yield f"Verses on each sheet: {counts}."
    yield f"Give each rater one sheet from {folder}, with {made.instructions.name}."
    yield f"Keep {made.key} from them. Put the filled sheets back, then run:"
    yield ""
    yield f"  barsmith rate tally {shlex.quote(str(folder))}/*.csv"


def _as_text(tally: Tally) -> Iterator[str]:
    yield from _aligned(
        ["system", "verses", *(name.replace("_", " ") for name in _FORMATS)],
        *(
            [system, str(metrics["verses"]), *(_cell(metrics, *each) for each in _FORMATS.items())]
            for system, metrics in tally.systems.items()
        ),
    )
    if tally.pairs:
        yield ""
        yield from _aligned(
            ["overall, by prompt", "wins", "ties", "losses", "difference"],
            *(
                [
                    f"{pair.a} against {pair.b}",
                    *map(str, (pair.wins, pair.ties, pair.losses)),
                    _cell(vars(pair), "difference", "+.1f"),
                ]
                for pair in tally.pairs
            ),
        )
    alphas = [
        f"{scale} {alpha:.2f}" for scale, alpha in tally.agreement.items() if alpha is not None
    ]
    yield ""
    yield "In brackets: 95% bootstrap intervals over verses."
    yield f"Agreement (Krippendorff's alpha): {', '.join(alphas) or 'too few marks to say'}."
    yield f"Raters: {tally.raters}. Rows rated: {tally.rated}. Rows unrated: {tally.unrated}."


def _cell(metrics: Mapping[str, float], name: str, style: str) -> str:
    if name not in metrics:
        return "-"
    value, low, high = (format(metrics[name + end], style) for end in ("", "_low", "_high"))
    return f"{value} [{low}, {high}]"


def _aligned(*rows: Sequence[str]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  ".join(map(str.ljust, row, widths)).rstrip()
