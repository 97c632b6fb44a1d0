"""Counts the baseline's n-grams."""

import json
import random
from pathlib import Path
from typing import TYPE_CHECKING

from barsmith.baselines.training.ngram_counts import count_ngrams
from barsmith.lyrics.song import load_verses
from barsmith.utils.files import write_text

if TYPE_CHECKING:
    from barsmith.conf.settings import Settings


def run(settings: "Settings") -> None:
    plan = settings.baseline
    verses = load_verses(Path("data/prepared/train.jsonl"))
    random.Random(settings.seed).shuffle(verses)
    model = {"order": plan.order, "counts": count_ngrams(verses[: plan.max_verses], plan.order)}
    write_text(Path("models/baseline/ngrams.json"), json.dumps(model))
