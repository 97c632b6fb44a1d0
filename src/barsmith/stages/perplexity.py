"""Scores Raply's models, and the untuned one, on their own and on a common test set."""

import random
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from barsmith.lm.decoding.inference import for_inference
from barsmith.lm.network.loading import LanguageModel, load, load_base
from barsmith.lyrics.song import load_verses
from barsmith.metrics.bootstrap import bootstrap, flatten
from barsmith.metrics.perplexity import bits_per_byte, perplexity, verse_counts
from barsmith.raply.format import as_text
from barsmith.utils.files import write_json

if TYPE_CHECKING:
    from barsmith.conf.settings import Settings

CORPORA = ("slurs", "mitislurs")


def run(settings: "Settings") -> None:
    seed, recipe = settings.seed, settings.gpt2
    tests = {}
    for corpus in CORPORA:
        verses = load_verses(Path("data/annotated", corpus, "test.jsonl"))
        shuffled = random.Random(seed).sample(verses, len(verses))
        tests[corpus] = [as_text(verse) for verse in shuffled[: settings.perplexity.verses]]

    def counts_on_both(model: LanguageModel) -> dict[str, list[tuple[float, int, int]]]:
        ready = for_inference(model, settings.hardware)
        count = cache(lambda text: verse_counts(ready, text))
        return {corpus: [count(text) for text in texts] for corpus, texts in tests.items()}

    untuned = counts_on_both(load_base(recipe.base, recipe.tiny, tests["slurs"], seed))
    results = {}
    for corpus in CORPORA:
        tuned = counts_on_both(load(Path("models", corpus)))
        results[corpus] = flatten(
            {
                "perplexity": bootstrap(tuned[corpus], perplexity, seed),
                "perplexity_common": bootstrap(tuned["slurs"], perplexity, seed),
                "untuned_perplexity": bootstrap(untuned[corpus], perplexity, seed),
                "untuned_perplexity_common": bootstrap(untuned["slurs"], perplexity, seed),
                "bits_per_byte": bootstrap(tuned[corpus], bits_per_byte, seed),
            }
        )
    write_json(Path("data/generated/perplexity.json"), results)
