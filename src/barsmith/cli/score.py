"""barsmith score: score verses written elsewhere, as one more model."""

import argparse

from barsmith.experiments.outside import score
from barsmith.metrics.definitions import METRICS
from barsmith.reporting.rendering import Cell, Table, score_cell
from barsmith.reporting.scores import Score
from barsmith.utils.terminal import print_json

EXAMPLE = "barsmith score data/theirs.jsonl --name theirs"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", help='JSON Lines of {"id", "lines"}, the prompt first; or -')
    add("--name", required=True, help="the system's name in the tables")
    add("--json", action="store_true", help="print the scores as JSON")


def run(args: argparse.Namespace) -> None:
    numbers = score(args.file, args.name)
    if args.json:
        print_json(numbers)
        return
    rows = [
        [Cell(metric.label), score_cell(found, metric.number_format)]
        for metric in METRICS.values()
        if (found := Score.find(numbers, metric.name))
    ]
    print(Table(["Measure", args.name], rows).text())
    print(f"\nScored {numbers['verses']} verses and {numbers['couplets']} couplets.")
    print(f"`barsmith compare {args.name} MODEL` tests it, and `dvc repro` adds it to the report.")
