"""Chooses the writer's text, if it is to be tuned."""

from typing import TYPE_CHECKING

from barsmith.conf import paths
from barsmith.lyrics.song import load_verses
from barsmith.profanity.lexicon import load_lexicon
from barsmith.profanity.matcher import Matcher
from barsmith.profanity.sensitive import SENSITIVE
from barsmith.utils.files import replacing, write_json
from barsmith.writer.corpus.folder import WORD_COUNTS
from barsmith.writer.corpus.word_counts import WordCounts
from barsmith.writer.training.dataset import best_verses, training_texts

if TYPE_CHECKING:
    from barsmith.conf.settings import Settings
    from barsmith.conf.writer import WriterSettings

WORDS_PER_TOKEN = 0.72


def run(settings: "Settings") -> None:
    with replacing(paths.WRITER_TEXT) as folder:
        folder.mkdir()
        if settings.writer.tune:
            verses = load_verses(paths.split_file("train"))
            counts = WordCounts.of([line for verse in verses for line in verse])
            counts.save(folder / WORD_COUNTS)
            for split, chosen in _splits(verses, settings.writer).items():
                write_json(folder / f"{split}.json", training_texts(chosen, counts, settings.seed))


def _splits(verses: list[list[str]], recipe: "WriterSettings") -> dict[str, list[list[str]]]:
    tokens = recipe.max_steps and recipe.max_steps * recipe.batch_size * recipe.block
    matcher = Matcher(load_lexicon(), SENSITIVE)
    return {
        "train": best_verses(verses, matcher, tokens and int(tokens * WORDS_PER_TOKEN)),
        "validation": load_verses(paths.split_file("validation")),
    }
