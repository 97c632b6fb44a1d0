"""barsmith diff: compare settings and metrics between revisions or experiments."""

import argparse
from dataclasses import asdict

from barsmith.reporting.comment import as_markdown, as_text
from barsmith.reporting.diff import diff
from barsmith.utils.terminal import print_json, printable

EXAMPLE = "barsmith diff main\n  barsmith diff rate-1 rate-2"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "revision",
        nargs="?",
        default="HEAD",
        help="a branch, tag, commit or experiment (default: HEAD)",
    )
    parser.add_argument("other", nargs="?", help="another one (default: the workspace)")
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--markdown", action="store_true", help="print a pull request's comment")
    form.add_argument("--json", action="store_true", help="print every change as JSON")


def run(args: argparse.Namespace) -> None:
    changes = diff(args.revision, other=args.other)
    if args.json:
        print_json(asdict(changes))
        return
    for line in (as_markdown if args.markdown else as_text)(changes).split("\n"):
        print(printable(line))
