"""Samples one of Raply's models, unfiltered, since its profanity is what gets measured."""

from pathlib import Path
from typing import TYPE_CHECKING

from barsmith.generation.interface import continue_passages
from barsmith.lyrics.prompts import load_passages
from barsmith.raply.decoding.sampling import Raply
from barsmith.utils.files import write_json

if TYPE_CHECKING:
    from barsmith.conf.settings import Settings


def run(settings: "Settings", corpus: str) -> None:
    model = Raply.load(Path("models", corpus), settings.sampling, settings.hardware)
    generated = continue_passages(model, load_passages(Path("data/prompts.json")), settings.seed)
    write_json(Path("data/generated", f"{corpus}.json"), generated)
