"""Continues the test prompts with the n-gram baseline."""

from pathlib import Path
from typing import TYPE_CHECKING

from barsmith.baselines.decoding.ngram_model import BaselineModel
from barsmith.generation.interface import continue_passages
from barsmith.lyrics.prompts import load_passages
from barsmith.utils.files import write_json

if TYPE_CHECKING:
    from barsmith.conf.settings import Settings


def run(settings: "Settings") -> None:
    human = load_passages(Path("data/prompts.json"))
    written = continue_passages(BaselineModel.load(Path("models")), human, settings.seed)
    write_json(Path("data/generated/baseline.json"), written)
