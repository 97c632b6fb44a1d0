"""Records the losses of Raply's models, and of the untuned one, on each test verse."""

import random
from functools import cache
from typing import TYPE_CHECKING

from barsmith.conf import paths
from barsmith.lm.decoding.inference import for_inference
from barsmith.lm.network.loading import LanguageModel, load, load_base
from barsmith.lyrics.song import load_verses
from barsmith.metrics.perplexity import CORPORA, verse_counts
from barsmith.raply.format import as_text
from barsmith.utils.files import write_json

if TYPE_CHECKING:
    from barsmith.conf.settings import Settings


def run(settings: "Settings") -> None:
    seed, recipe = settings.seed, settings.gpt2
    tests = {}
    for corpus in CORPORA:
        verses = load_verses(paths.split_file("test", paths.ANNOTATED / corpus))
        shuffled = random.Random(settings.prepare.split_seed).sample(verses, len(verses))
        tests[corpus] = [as_text(verse) for verse in shuffled[: settings.perplexity.verses]]

    def counts_on(model: LanguageModel, *corpora: str) -> dict[str, list[tuple[float, int, int]]]:
        ready = for_inference(model, settings.hardware)
        count = cache(lambda text: verse_counts(ready, text))
        return {corpus: [count(text) for text in tests[corpus]] for corpus in corpora}

    common = CORPORA[0]
    untuned = counts_on(load_base(recipe.base, recipe.tiny, tests[common], seed), *CORPORA)
    losses = {}
    for corpus in CORPORA:
        tuned = counts_on(load(paths.MODELS_FOLDER / corpus), corpus, common)
        losses[corpus] = {
            "own": tuned[corpus],
            "common": tuned[common],
            "untuned_own": untuned[corpus],
            "untuned_common": untuned[common],
        }
    write_json(paths.PERPLEXITY, losses)
