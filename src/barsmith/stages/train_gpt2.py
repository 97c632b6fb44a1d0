"""Fine-tunes GPT-2 on one of Raply's two corpora."""

from typing import TYPE_CHECKING

from barsmith.conf import paths
from barsmith.lm.training.finetune import fine_tune
from barsmith.lyrics.song import load_verses
from barsmith.raply.format import as_text
from barsmith.stages.records import save_records
from barsmith.training.fit import Run
from barsmith.utils.model_files import saving_model

if TYPE_CHECKING:
    from barsmith.conf.settings import Settings


def run(settings: "Settings", corpus: str) -> None:
    train, validation = (
        [as_text(verse) for verse in load_verses(paths.split_file(split, paths.ANNOTATED / corpus))]
        for split in ("train", "validation")
    )
    job = Run(corpus, settings.seed, settings.hardware)
    model, fitted = fine_tune(train, validation, settings.gpt2, settings.lr, job)
    if fitted.is_main:
        with saving_model(paths.MODELS_FOLDER / corpus) as folder:
            model.save(folder)
        save_records(corpus, fitted)
