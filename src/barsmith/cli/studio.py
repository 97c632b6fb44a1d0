"""barsmith studio"""

import webbrowser
from argparse import ArgumentParser, Namespace

from barsmith.cli.options import add_models, add_word_lists
from barsmith.studio.server import PORT, serve_studio

EXAMPLE = "barsmith studio --open"


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--port", type=int, default=PORT, help="0 takes any free one (default: %(default)s)")
    add("--open", action="store_true", help="open the page in your browser")
    add_word_lists(parser)
    add_models(parser)


def run(args: Namespace) -> None:
    def announce(address: str) -> None:
        print(f"The studio is at {address} (Ctrl+C stops it)", flush=True)
        if args.open:
            webbrowser.open(address)

    serve_studio(args.port, ban=args.ban, allow=args.allow, models=args.models, ready=announce)
