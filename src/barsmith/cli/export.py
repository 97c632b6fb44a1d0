"""`barsmith export`: a model as a folder that is fit to publish."""

import argparse

from barsmith.publishing.export import export
from barsmith.utils.terminal import printable

EXAMPLE = "barsmith export mitislurs data/exported"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("model", metavar="MODEL", help="slurs, mitislurs, or a tuned writer")
    parser.add_argument("folder", metavar="DIR", help="a new or empty folder")


def run(args: argparse.Namespace) -> None:
    card = export(args.model, args.folder) / "README.md"
    print(printable(f"Exported {args.model}. Read its model card before you share it: {card}"))
