"""barsmith seeds: run a setting over several seeds, and report the mean and spread."""

import argparse
from dataclasses import asdict

from barsmith.cli.table_output import add_table_options, print_table
from barsmith.experiments.groups import named_measures
from barsmith.experiments.seeds import SEEDS, SeedSummary, run_seeds, summarize_seeds
from barsmith.experiments.tables import seeds_table
from barsmith.utils.errors import UserError
from barsmith.utils.terminal import print_json

EXAMPLE = """barsmith seeds usual --model slurs
  barsmith seeds slow -S lr=1e-5 --model slurs
  barsmith seeds usual slow --show --format latex"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("names", nargs="+", metavar="NAME", help="the group; its experiments are NAME-SEED")
    add(
        "-S",
        dest="settings",
        action="append",
        default=[],
        metavar="KEY=VALUE",
        help="a setting, as in `dvc exp run`; may be repeated",
    )
    add("--seeds", type=numbers, metavar="N,N", help=f"default: {','.join(map(str, SEEDS))}")
    add(
        "--model",
        action="append",
        default=[],
        help="run only what this model needs; may be repeated (default: the whole pipeline)",
    )
    add("--jobs", type=int, default=1, metavar="N", help="runs at once (default: 1)")
    add("--show", action="store_true", help="run nothing, and report one group or several")
    add_table_options(parser, "those of the results table")


def numbers(text: str) -> list[int]:
    return [int(each) for each in text.split(",")]


def run(args: argparse.Namespace) -> None:
    named_measures(args.measure)  # before hours of training
    summary = _summary(args)
    if args.json:
        print_json(asdict(summary))
    elif summary.systems:
        print_table(seeds_table(summary, args.measure), args.format)
    if unfinished := [each for each in summary.runs if each.state != "finished"]:
        states = ", ".join(f"{each.name} {each.state}" for each in unfinished)
        first = unfinished[0]
        hint = f"`dvc queue logs {first.name}`" if first.state == "failed" else "`dvc queue status`"
        raise UserError(f"{states}{first.cause and f' ({first.cause})'}; see {hint}")


def _summary(args: argparse.Namespace) -> SeedSummary:
    if args.show:
        if args.settings or args.seeds or args.model:
            raise UserError("--show runs nothing, so leave out -S, --seeds and --model")
        return summarize_seeds(args.names)
    if args.names[1:]:
        raise UserError("a run has one name; add --show to report several groups")
    return run_seeds(
        args.names[0], args.settings, seeds=args.seeds or SEEDS, models=args.model, jobs=args.jobs
    )
