"""Continues the test prompts with one model of the table."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING

from barsmith.conf.paths import MODELS_FOLDER, PROMPTS, generated_file
from barsmith.generation.passages import continue_first_lines, continue_passages
from barsmith.lyrics.prompts import load_passages
from barsmith.registry import Shelf, model_spec
from barsmith.utils.errors import UserError
from barsmith.utils.files import write_json

if TYPE_CHECKING:
    from barsmith.conf.settings import Settings


def run(settings: "Settings", name: str = "") -> None:
    spec = model_spec(name)
    if spec.stage is None:
        raise UserError(f"{name} is not part of the pipeline; use `barsmith write --model {name}`")
    if spec.stage != "generate":
        resolve_name(f"barsmith.stages.{spec.stage}:run")(settings)
        return
    shelf, human = Shelf(MODELS_FOLDER, settings), load_passages(PROMPTS)
    # The papers' models are sampled unfiltered, since their profanity is what gets measured.
    model, gate = shelf.model(name), shelf.gate() if spec.always_filtered else None
    if spec.test_verses:
        capped = human.verses[: spec.test_verses(settings)]
        verses = continue_first_lines(model, capped, settings.seed, gate)
        generated = {"couplets": [verse[:2] for verse in verses], "verses": verses}
    else:
        generated = continue_passages(model, human, settings.seed, gate)
    write_json(generated_file(name), generated)
