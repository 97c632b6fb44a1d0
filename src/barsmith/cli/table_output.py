"""The options of commands that print a table of measures, and printing it."""

from argparse import ArgumentParser

from barsmith.reporting.formats import FORMATS
from barsmith.reporting.rendering import Table
from barsmith.utils.terminal import printable


def add_table_options(parser: ArgumentParser, default_measures: str) -> None:
    parser.add_argument(
        "--measure",
        action="append",
        default=[],
        metavar="KEY",
        help=f"such as rhyme_density; may be repeated (default: {default_measures})",
    )
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--format", choices=FORMATS, default="text", help="default: text")
    form.add_argument("--json", action="store_true", help="print JSON")


def print_table(table: Table, form: str) -> None:
    for line in FORMATS[form](table).split("\n"):
        print(printable(line))
