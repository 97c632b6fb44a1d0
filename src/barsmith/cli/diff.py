"""barsmith diff: compare settings and metrics with a Git revision."""

import argparse
from dataclasses import asdict

from barsmith.reporting.comment import as_markdown, as_text
from barsmith.reporting.diff import diff
from barsmith.utils.terminal import print_json, printable

EXAMPLE = "barsmith diff main"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "revision", nargs="?", default="HEAD", help="a branch, tag or commit (default: HEAD)"
    )
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--markdown", action="store_true", help="print a pull request's comment")
    form.add_argument("--json", action="store_true", help="print every change as JSON")


def run(args: argparse.Namespace) -> None:
    changes = diff(args.revision)
    if args.json:
        print_json(asdict(changes))
        return
    for line in (as_markdown if args.markdown else as_text)(changes).split("\n"):
        print(printable(line))
