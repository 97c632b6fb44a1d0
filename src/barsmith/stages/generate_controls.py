"""Continues the test prompts with the two controls, each on the terms of the model it checks."""

import random
from typing import TYPE_CHECKING

from barsmith.conf import paths
from barsmith.controls.retrieval import Retrieval
from barsmith.controls.untrained import untrained_writer
from barsmith.generation.passages import continue_first_lines, continue_passages
from barsmith.lyrics.prompts import load_passages
from barsmith.lyrics.song import load_verses
from barsmith.registry import Shelf
from barsmith.utils.files import write_json

if TYPE_CHECKING:
    from barsmith.conf.settings import Settings


def run(settings: "Settings") -> None:
    human, seed = load_passages(paths.PROMPTS), settings.seed

    corpus = load_verses(paths.split_file("train"))
    random.Random(seed).shuffle(corpus)
    retrieval = Retrieval.fit(corpus[: settings.baseline.max_verses], seed)
    write_json(paths.generated_file("retrieval"), continue_passages(retrieval, human, seed))

    untrained = untrained_writer(settings.search, seed)
    gate = Shelf(paths.MODELS_FOLDER, settings).gate()
    verses = continue_first_lines(untrained, human.verses[: settings.search.verses], seed, gate)
    couplets = [verse[:2] for verse in verses]
    write_json(paths.generated_file("untrained"), {"couplets": couplets, "verses": verses})
