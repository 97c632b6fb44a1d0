"""Fine-tunes the writer's language model on the text that prepare_writer chose."""

import json
import shutil
from typing import TYPE_CHECKING

from barsmith.conf import paths
from barsmith.lm.training.finetune import fine_tune
from barsmith.stages.records import save_records
from barsmith.training.fit import Run
from barsmith.utils.model_files import saving_model
from barsmith.writer.corpus.folder import COPY_INDEX, WORD_COUNTS

if TYPE_CHECKING:
    from barsmith.conf.settings import Settings


def run(settings: "Settings") -> None:
    train, validation = (
        json.loads((paths.WRITER_TEXT / f"{split}.json").read_bytes())
        for split in ("train", "validation")
    )
    job = Run("writer", settings.seed, settings.hardware)
    model, fitted = fine_tune(train, validation, settings.writer, settings.writer.lr, job)
    if fitted.is_main:
        with saving_model(paths.MODELS_FOLDER / "writer") as folder:
            model.save(folder)
            for name in WORD_COUNTS, COPY_INDEX:
                shutil.copyfile(paths.WRITER_TEXT / name, folder / name)
        save_records("writer", fitted)
