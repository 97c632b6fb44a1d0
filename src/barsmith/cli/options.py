"""Options that several commands share."""

from argparse import ArgumentParser


def add_models(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--models", metavar="DIR", help="the trained models (default: this repo's models/)"
    )


def add_word_lists(parser: ArgumentParser) -> None:
    for name, purpose in (("ban", "never use"), ("allow", "do not count as profane")):
        parser.add_argument(
            f"--{name}",
            action="append",
            default=[],
            metavar="WORD",
            help=f"{purpose} this word or phrase, in any form; may be repeated",
        )
