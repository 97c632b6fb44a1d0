"""barsmith prompts: print the test prompts as JSON Lines."""

import argparse
from dataclasses import asdict

from barsmith.experiments.outside import prompts
from barsmith.utils.terminal import print_json

EXAMPLE = "barsmith prompts > data/test-prompts.jsonl"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """It takes none."""


def run(args: argparse.Namespace) -> None:
    for prompt in prompts():
        print_json(asdict(prompt))
