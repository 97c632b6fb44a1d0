"""Makes the writer's folder. It has weights only if the settings ask for tuning or a tiny model."""

import json
import shutil
from typing import TYPE_CHECKING

from wordfreq import top_n_list

from barsmith.conf import paths
from barsmith.lm.network.loading import LanguageModel, load_base
from barsmith.lm.network.tree_check import check_tree_attention
from barsmith.lm.training.finetune import fine_tune
from barsmith.stages.records import save_measurements, save_records
from barsmith.training.fit import Run, training_cost
from barsmith.utils.model_files import saving_model
from barsmith.writer.corpus.folder import WORD_COUNTS

if TYPE_CHECKING:
    from barsmith.conf.settings import Settings

TINY_WORDS = 2000  # what a tiny model's tokenizer is learnt from


def run(settings: "Settings") -> None:
    recipe = settings.writer
    if not recipe.tune:
        texts = [f" {word}" for word in top_n_list("en", TINY_WORDS)]
        _save(load_base("", True, texts, settings.seed) if recipe.tiny else None)
        save_measurements("writer", [], training_cost(settings.hardware))
        return
    train, validation = (
        json.loads((paths.WRITER_TEXT / f"{split}.json").read_bytes())
        for split in ("train", "validation")
    )
    check_tree_attention(load_base(recipe.base, recipe.tiny, train, settings.seed))
    job = Run("writer", settings.seed, settings.hardware)
    model, fitted = fine_tune(train, validation, recipe, recipe.lr, job)
    if fitted.is_main:
        _save(model, WORD_COUNTS)
        save_records("writer", fitted)


def _save(model: LanguageModel | None, *prepared: str) -> None:
    with saving_model(paths.MODELS_FOLDER / "writer") as folder:
        if model:
            model.save(folder)
        for name in prepared:
            shutil.copyfile(paths.WRITER_TEXT / name, folder / name)
