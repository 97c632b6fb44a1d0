"""Fetch the listed artists' songs from Genius."""

from typing import TYPE_CHECKING

from barsmith.conf import paths
from barsmith.lyrics.genius.fetching import fetch
from barsmith.lyrics.workspace import genius_folder
from barsmith.utils.files import write_json

if TYPE_CHECKING:
    from barsmith.conf.settings import Settings


def run(settings: "Settings") -> None:
    # DVC deletes a stage's outputs before it runs, so the songs are not among them.
    fetched = fetch(settings.genius, genius_folder())
    if fetched.songs or fetched.not_found:
        print(fetched)
    write_json(paths.FETCHED, fetched.songs)
