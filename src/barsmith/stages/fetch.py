"""Fetch the listed artists' songs from Genius."""

from pathlib import Path
from typing import TYPE_CHECKING

from barsmith.files import write_json
from barsmith.lyrics.fetching import fetch
from barsmith.lyrics.workspace import genius_folder

if TYPE_CHECKING:
    from barsmith.settings import Settings


def run(settings: "Settings") -> None:
    # DVC deletes a stage's outputs before it runs, so the songs are not among them.
    fetched = fetch(settings.genius, genius_folder())
    if fetched.songs or fetched.not_found:
        print(fetched)
    write_json(Path("data/fetched.json"), fetched.songs)
