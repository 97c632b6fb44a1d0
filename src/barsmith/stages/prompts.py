"""Chooses the test passages that every model continues."""

from pathlib import Path
from typing import TYPE_CHECKING

from barsmith.lyrics.prompts import choose_passages
from barsmith.lyrics.song import load_songs
from barsmith.utils.files import write_json

if TYPE_CHECKING:
    from barsmith.conf.settings import Settings


def run(settings: "Settings") -> None:
    songs = load_songs(Path("data/prepared/test.jsonl"))
    caps = settings.prompts
    passages = choose_passages(songs, caps.couplets, caps.verses, settings.seed)
    write_json(Path("data/prompts.json"), vars(passages))
