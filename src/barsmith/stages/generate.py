"""Samples one of Raply's models, unfiltered, since its profanity is what gets measured."""

from pathlib import Path
from typing import TYPE_CHECKING

from barsmith.files import write_json
from barsmith.gpt2.sampling import Raply
from barsmith.lyrics.prompts import load_passages

if TYPE_CHECKING:
    from barsmith.settings import Settings


def run(settings: "Settings", corpus: str) -> None:
    model = Raply.load(Path("models", corpus), settings.sampling, settings.hardware)
    generated = {
        kind: model.continue_verses([lines[:1] for lines in human], len(human[0]), settings.seed)
        for kind, human in vars(load_passages(Path("data/prompts.json"))).items()
    }
    write_json(Path("data/generated", f"{corpus}.json"), generated)
