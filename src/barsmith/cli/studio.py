"""barsmith studio"""

import threading
import webbrowser
from argparse import ArgumentParser, Namespace
from contextlib import ExitStack
from pathlib import Path
from tempfile import NamedTemporaryFile

from barsmith.cli.options import add_models, add_word_lists
from barsmith.studio.server import PORT, serve_studio

EXAMPLE = "barsmith studio --open --songs ~/lyrics"
_BROWSER_START = 60  # seconds


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--port", type=int, default=PORT, help="0 takes any free one (default: %(default)s)")
    add("--open", action="store_true", help="open the page in your browser")
    add("--songs", metavar="DIR", help="keep songs there (default: in your data folder)")
    add_word_lists(parser)
    add_models(parser)


def run(args: Namespace) -> None:
    def announce(address: str) -> None:
        print(f"The studio is at {address} (Ctrl+C stops it)", flush=True)
        if args.open:
            _open_privately(address, cleanup)

    with ExitStack() as cleanup:
        options = {name: getattr(args, name) for name in ("ban", "allow", "models", "songs")}
        serve_studio(args.port, ready=announce, **options)


def _open_privately(address: str, cleanup: ExitStack) -> None:
    """Through a file that only the user can read, since anyone can read a browser's arguments."""
    # A sandboxed browser sees neither /tmp nor hidden folders.
    redirect = cleanup.enter_context(
        NamedTemporaryFile("w", prefix="barsmith-", suffix=".html", dir=Path.home())  # noqa: SIM115
    )
    print(f'<meta http-equiv="refresh" content="0; url={address}">', file=redirect, flush=True)
    removal = threading.Timer(_BROWSER_START, redirect.close)
    removal.start()
    cleanup.callback(removal.cancel)
    webbrowser.open(Path(redirect.name).as_uri())
