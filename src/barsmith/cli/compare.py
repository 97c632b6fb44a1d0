"""barsmith compare: test two models, or two groups of seeds, against each other."""

import argparse
from dataclasses import asdict

from barsmith.cli.table_output import add_table_options, print_table
from barsmith.experiments.compare import compare
from barsmith.experiments.tables import comparison_table
from barsmith.utils.terminal import print_json

EXAMPLE = """barsmith compare slurs mitislurs --measure slur_score
  barsmith compare usual slow         # two groups that `barsmith seeds` ran
  barsmith compare theirs slow:slurs  # an outside system, and one model of a group"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("a", metavar="A", help="a model, a group of experiments, or GROUP:MODEL")
    parser.add_argument("b", metavar="B", help="the same, to be tested against A")
    add_table_options(parser, "all, which takes a larger difference")


def run(args: argparse.Namespace) -> None:
    comparison = compare(args.a, args.b, measures=args.measure)
    if args.json:
        print_json(asdict(comparison))
    else:
        print_table(comparison_table(comparison), args.format)
