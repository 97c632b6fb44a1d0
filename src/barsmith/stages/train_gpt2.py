"""Fine-tunes GPT-2 on one of Raply's two corpora."""

from pathlib import Path
from typing import TYPE_CHECKING

from barsmith.lm.training.finetune import fine_tune
from barsmith.lyrics.song import load_verses
from barsmith.raply.format import as_text
from barsmith.stages.records import save_records
from barsmith.training.fit import Run
from barsmith.utils.files import replacing

if TYPE_CHECKING:
    from barsmith.conf.settings import Settings


def run(settings: "Settings", corpus: str) -> None:
    train, validation = (
        [as_text(verse) for verse in load_verses(Path("data/annotated", corpus, f"{split}.jsonl"))]
        for split in ("train", "validation")
    )
    job = Run(corpus, settings.seed, settings.hardware)
    model, fitted = fine_tune(train, validation, settings.gpt2, settings.lr, job)
    if fitted.is_main:
        with replacing(Path("models", corpus)) as folder:
            model.save(folder)
        save_records(corpus, fitted)
