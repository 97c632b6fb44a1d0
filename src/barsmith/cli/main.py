"""Finds the verb and runs it."""

import argparse
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from barsmith.utils.errors import UserError
from barsmith.utils.exits import exit_status
from barsmith.utils.process import tune_process

# Each verb is a module here with EXAMPLE, add_arguments(parser) and run(args).
VERBS = {
    "write": "continue a prompt into a verse",
    "analyze": "score lyrics and colour their rhymes",
    "rhymes": "rank words and phrases that rhyme with a text",
    "clean": "rewrite only what is profane, keeping rhyme and syllables",
    "studio": "serve the writing page on this computer",
    "read": "show what the pipeline would take from files, and what it drops",
    "fetch": "get artists' lyrics from Genius",
    "prompts": "print the test prompts, for a system outside the pipeline to continue",
    "score": "score verses written elsewhere, as one more model",
    "diff": "compare settings and metrics between revisions or experiments",
    "compare": "test two models, or two groups of seeds, against each other",
    "seeds": "run a setting over several seeds, and report the mean and spread",
    "rate": "make blind rating sheets, and turn the ratings into metrics",
    "export": "write a trained model as a folder to publish, with a model card",
    "init": "make a new experiment repo",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UserError(f"{message}; see `{self.prog} --help`")


def _run(argv: Sequence[str]) -> None:
    parser = _Parser(
        prog="barsmith",
        description="A reproducible lab for rap lyric generation.",
        epilog='example: barsmith write "Steam on the window of the last bus home"',
    )
    verbs = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for verb, summary in VERBS.items():
        options = verbs.add_parser(
            verb,
            help=summary,
            description=f"{summary[0].upper()}{summary[1:]}.",
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        if verb in argv[:1]:
            module = import_module(f"barsmith.cli.{verb}")
            options.epilog = f"example:\n  {module.EXAMPLE}"
            options.set_defaults(run=module.run)
            module.add_arguments(options)
    args = parser.parse_args(argv or ["--help"])
    args.run(args)


def main(argv: Sequence[str] | None = None) -> int:
    tune_process()
    return exit_status(lambda: _run(sys.argv[1:] if argv is None else argv))
