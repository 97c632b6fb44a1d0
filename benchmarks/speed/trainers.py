"""Fine-tuning GPT-2 our way and with transformers' Trainer, on the same packed blocks."""

import shutil
import time
from tempfile import TemporaryDirectory

import torch
from inputs import songs
from transformers import (
    AutoModelForCausalLM,
    AutoTokenizer,
    Trainer,
    TrainerCallback,
    TrainingArguments,
)

from barsmith.conf.settings import load_settings
from barsmith.lm.network.loading import LanguageModel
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


class Stopwatch(TrainerCallback):
    """Stops after so many steps. `max_steps` would shorten the rate's schedule too."""

    def __init__(self, steps):
        self.steps = steps

    def on_train_begin(self, *_, **__):
        self.start = clock()

    def on_step_end(self, args, state, control, **_):
        self.seconds = clock() - self.start
        control.should_training_stop = state.global_step >= self.steps


def train_peer(stopwatch, folder=None):
    """Trainer's defaults, with bf16 where we would use it."""
    settings = load_settings()
    network = AutoModelForCausalLM.from_pretrained(settings.gpt2.base)
    tokenizer = AutoTokenizer.from_pretrained(settings.gpt2.base)
    blocks, _ = pack(texts("train"), tokenizer, settings.gpt2.block, MOST_BLOCKS, 0)
    usual = {
        "bf16": dtype_of(settings.hardware) == torch.bfloat16,
        "use_cpu": not torch.cuda.is_available(),
        "save_strategy": "no",
        "num_train_epochs": UNCAPPED_EPOCHS,
    }
    with TemporaryDirectory() as scratch:
        Trainer(
            network,
            TrainingArguments(scratch, **usual),
            train_dataset=[{"input_ids": ids, "labels": ids} for ids in blocks],
            callbacks=[stopwatch],
        ).train()
    if folder:
        LanguageModel(network, tokenizer).save(folder)


def clock():
    if torch.cuda.is_available():
        torch.cuda.synchronize()
    return time.perf_counter()
