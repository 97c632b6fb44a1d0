"""Fine-tunes BERT on the rap lines, for rhyme enhancement."""

import math
import random
from typing import TYPE_CHECKING

import torch

from barsmith.conf import paths
from barsmith.gan.bert.finetune import BertTuning, candidate_words, load_bert, masked_examples
from barsmith.lyrics.song import load_verses
from barsmith.stages.records import save_records
from barsmith.text.words import words
from barsmith.training.batches import count_steps
from barsmith.training.fit import Run, fit
from barsmith.utils.files import write_json
from barsmith.utils.hub import save_pretrained
from barsmith.utils.model_files import saving_model

if TYPE_CHECKING:
    from barsmith.conf.settings import Settings


def run(settings: "Settings") -> None:
    plan = settings.bert
    lines, held_out = (_lines(split, settings.seed) for split in ("train", "validation"))
    torch.manual_seed(settings.seed)
    bert, tokenizer = load_bert(plan, lines)
    needed = plan.max_steps and math.ceil(plan.max_steps * plan.batch_size / min(plan.epochs, 1))
    train = masked_examples(tokenizer, lines[:needed], plan)
    fitted = fit(
        BertTuning(bert, plan),
        train,
        masked_examples(tokenizer, held_out[: plan.max_validation], plan),
        steps=count_steps(train, plan.batch_size, plan.epochs, plan.max_steps),
        batch_size=plan.batch_size,
        run=Run("bert", settings.seed, settings.hardware),
    )
    if fitted.is_main:
        with saving_model(paths.MODELS_FOLDER / "bert") as draft:
            save_pretrained(draft, bert, tokenizer)
            write_json(draft / "candidates.json", candidate_words(tokenizer, lines, plan.words))
        save_records("bert", fitted)


def _lines(split: str, seed: int) -> list[list[str]]:
    verses = load_verses(paths.split_file(split))
    lines = [found for verse in verses for line in verse if (found := words(line))]
    random.Random(seed).shuffle(lines)
    return lines
