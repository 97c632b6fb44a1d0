"""Fine-tunes the writer's language model."""

from pathlib import Path
from typing import TYPE_CHECKING

from barsmith.lm.training.finetune import fine_tune
from barsmith.lyrics.song import load_verses
from barsmith.profanity.lexicon import load_lexicon
from barsmith.profanity.matcher import Matcher
from barsmith.profanity.sensitive import SENSITIVE
from barsmith.stages.records import save_records
from barsmith.text.copy_index import CopyIndex
from barsmith.training.fit import Run
from barsmith.utils.files import replacing
from barsmith.writer.corpus.folder import COPY_INDEX, WORD_COUNTS
from barsmith.writer.corpus.word_counts import WordCounts
from barsmith.writer.training.dataset import best_verses, training_texts

if TYPE_CHECKING:
    from barsmith.conf.settings import Settings

WORDS_PER_TOKEN = 0.72


def run(settings: "Settings") -> None:
    recipe = settings.writer
    verses = load_verses(Path("data/prepared/train.jsonl"))
    lines = [line for verse in verses for line in verse]
    counts = WordCounts.of(lines)
    tokens = recipe.max_steps and recipe.max_steps * recipe.batch_size * recipe.block
    matcher = Matcher(load_lexicon(), SENSITIVE)
    chosen = best_verses(verses, matcher, tokens and int(tokens * WORDS_PER_TOKEN))
    model, fitted = fine_tune(
        training_texts(chosen, counts, settings.seed),
        training_texts(load_verses(Path("data/prepared/validation.jsonl")), counts, settings.seed),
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
