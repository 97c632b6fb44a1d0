"""Fine-tunes the writer's language model."""

from pathlib import Path
from typing import TYPE_CHECKING

from barsmith.files import replacing
from barsmith.gpt2.finetune import fine_tune
from barsmith.lyrics.copying import CopyIndex
from barsmith.lyrics.song import load_verses
from barsmith.profanity.lexicon import load_lexicon
from barsmith.profanity.matcher import Matcher
from barsmith.stages.records import save_records
from barsmith.training.fit import Run
from barsmith.writer.folder import COPY_INDEX, WORD_COUNTS
from barsmith.writer.lessons import as_lessons, best_verses
from barsmith.writer.touchy import TOUCHY
from barsmith.writer.word_counts import WordCounts

if TYPE_CHECKING:
    from barsmith.settings import Settings

WORDS_PER_TOKEN = 0.72


def run(settings: "Settings") -> None:
    recipe = settings.writer
    verses = load_verses(Path("data/prepared/train.jsonl"))
    lines = [line for verse in verses for line in verse]
    counts = WordCounts.of(lines)
    tokens = recipe.max_steps and recipe.max_steps * recipe.batch_size * recipe.block
    matcher = Matcher(load_lexicon(), TOUCHY)
    chosen = best_verses(verses, matcher, tokens and int(tokens * WORDS_PER_TOKEN))
    model, fitted = fine_tune(
        as_lessons(chosen, counts, settings.seed),
        as_lessons(load_verses(Path("data/prepared/validation.jsonl")), counts, settings.seed),
        recipe,
        recipe.lr,
        Run("writer", settings.seed, settings.hardware),
    )
    if fitted.is_main:
        with replacing(Path("models/writer")) as folder:
            model.save(folder)
            counts.save(folder / WORD_COUNTS)
            CopyIndex.of(lines).save(folder / COPY_INDEX)
        save_records("writer", fitted)
