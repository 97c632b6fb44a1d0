"""Counts the baseline's n-grams."""

import json
import random
from typing import TYPE_CHECKING

from barsmith.baselines.training.ngram_counts import count_ngrams
from barsmith.conf import paths
from barsmith.lyrics.song import load_verses
from barsmith.utils.model_files import saving_model

if TYPE_CHECKING:
    from barsmith.conf.settings import Settings


def run(settings: "Settings") -> None:
    plan = settings.baseline
    verses = load_verses(paths.split_file("train"))
    random.Random(settings.seed).shuffle(verses)
    model = {"order": plan.order, "counts": count_ngrams(verses[: plan.max_verses], plan.order)}
    with saving_model(paths.MODELS_FOLDER / "baseline") as folder:
        (folder / "ngrams.json").write_text(json.dumps(model), encoding="utf-8")
