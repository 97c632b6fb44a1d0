"""Fine-tuning GPT-2 our way and with transformers' Trainer, on the same packed blocks."""

import shutil
import time
from tempfile import TemporaryDirectory

import torch
from inputs import songs
from transformers import AutoModelForCausalLM, AutoTokenizer, Trainer, TrainingArguments

from barsmith.conf.settings import load_settings
from barsmith.lm.training.finetune import fine_tune
from barsmith.lm.training.packing import pack
from barsmith.raply.format import as_text
from barsmith.training.fit import Run
from barsmith.utils.hardware import dtype_of

MOST_BLOCKS = 20_000
UNCAPPED_EPOCHS = 1000


def texts(split):
    return [as_text(verse) for song in songs(split) for verse in song.verses]


def train_ours(steps, folder=None, **changes):
    """The seconds that training took, loading aside."""
    settings = load_settings()
    caps = {"max_steps": steps, "epochs": UNCAPPED_EPOCHS, "validation_blocks": 1}
    recipe = settings.gpt2.model_copy(update=caps | changes)
    job = Run("bench", settings.seed, settings.hardware)
    model, fitted = fine_tune(texts("train"), texts("validation"), recipe, settings.lr, job)
    if folder:
        model.save(folder)
    shutil.rmtree(fitted.checkpoints, ignore_errors=True)  # a short run makes none
    return fitted.cost["seconds"]


def train_peer(callback, block=None, **options):
    """Trainer's defaults but for `options`, with bf16 where we would use it."""
    settings = load_settings()
    base, block = settings.gpt2.base, block or settings.gpt2.block
    blocks, _ = pack(texts("train"), AutoTokenizer.from_pretrained(base), block, MOST_BLOCKS, 0)
    usual = {
        "bf16": dtype_of(settings.hardware) == torch.bfloat16,
        "use_cpu": not torch.cuda.is_available(),
        "save_strategy": "no",
    }
    with TemporaryDirectory() as folder:
        Trainer(
            AutoModelForCausalLM.from_pretrained(base),
            TrainingArguments(folder, **usual | options),
            train_dataset=[{"input_ids": ids, "labels": ids} for ids in blocks],
            callbacks=[callback],
        ).train()


def clock():
    if torch.cuda.is_available():
        torch.cuda.synchronize()
    return time.perf_counter()
