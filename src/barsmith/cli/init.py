"""`barsmith init`: make a new experiment repo."""

import argparse
import shlex

from barsmith.scaffold import init
from barsmith.utils.terminal import printable

EXAMPLE = "barsmith init my-lab && cd my-lab && dvc repro"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", help="a new or empty folder")


def run(args: argparse.Namespace) -> None:
    folder = init(args.folder).resolve()
    print("Made an experiment repo. To train on the sample:\n")
    print(printable(f"  cd {shlex.quote(str(folder))}"))
    print("  dvc repro\n")
    print("Or `make repro`, which gives the repo a Python environment of its own.")
    print("For your own lyrics, see docs/experiments.md there.")
