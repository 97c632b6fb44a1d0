"""Chooses the test passages that every model continues."""

from typing import TYPE_CHECKING

from barsmith.conf import paths
from barsmith.lyrics.prompts import choose_passages
from barsmith.lyrics.song import load_songs
from barsmith.utils.files import write_json

if TYPE_CHECKING:
    from barsmith.conf.settings import Settings


def run(settings: "Settings") -> None:
    songs = load_songs(paths.split_file("test"))
    caps = settings.prompts
    passages = choose_passages(songs, caps.couplets, caps.verses, settings.prepare.split_seed)
    write_json(paths.PROMPTS, vars(passages))
