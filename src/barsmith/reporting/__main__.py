"""Prints a run's results, or brings the tables in a Markdown file up to date."""

import argparse
import sys
from pathlib import Path

from barsmith.conf.paths import METRICS_FOLDER
from barsmith.reporting.document import update_tables
from barsmith.reporting.formats import FORMATS
from barsmith.reporting.results import Results
from barsmith.reporting.tables import TABLES
from barsmith.utils.exits import exit_status

parser = argparse.ArgumentParser(prog="python -m barsmith.reporting", description=__doc__)
parser.add_argument("folder", type=Path, nargs="?", default=METRICS_FOLDER, help="default: metrics")
parser.add_argument("--table", choices=TABLES, default="summary", help="default: summary")
parser.add_argument("--format", choices=FORMATS, default="text", help="default: text")
parser.add_argument(
    "--update",
    type=Path,
    metavar="FILE",
    help="rewrite what stands between each `<!-- table: NAME FOLDER -->` and `<!-- /table -->`",
)
args = parser.parse_args()


def report() -> None:
    if args.update:
        update_tables(args.update)
    else:
        print(FORMATS[args.format](TABLES[args.table](Results.load(args.folder))))


sys.exit(exit_status(report))
