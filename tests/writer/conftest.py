from pathlib import Path

import pytest

from barsmith.conf.writer import Search
from barsmith.lm.network.loading import load_base
from barsmith.lyrics.reading import read
from barsmith.text.copy_index import CopyIndex
from barsmith.writer.corpus.word_counts import WordCounts
from barsmith.writer.decoding.vocabulary import Vocabulary
from barsmith.writer.decoding.writer import Writer
from barsmith.writer.training.dataset import training_texts

SAMPLE = Path(__file__).parents[2] / "data/sample/rap"


@pytest.fixture(scope="package")
def writer():
    """A writer whose language model is random: only the rules make its verses."""
    verses = [verse for song in read(SAMPLE).songs[:40] for verse in song.verses]
    lines = [line for verse in verses for line in verse] + ["darn the heck out of it"]
    counts = WordCounts.of(lines)
    model = load_base("", True, training_texts(verses, counts, 0), seed=0)
    model.network.eval()
    return Writer(Vocabulary(counts, model), CopyIndex.of(lines), Search(drafts=6, plans=2))


@pytest.fixture
def vocabulary(writer):
    return writer.vocabulary


@pytest.fixture
def favour(vocabulary):
    """Makes the model insist on some words."""
    hooks = []

    def insist(*spoken):
        tokens = [token for word in spoken for token in vocabulary.model.encode(f" {word}")]

        def boost(_module, _inputs, logits):
            logits[..., tokens] += 200

        hooks.append(vocabulary.model.network.lm_head.register_forward_hook(boost))

    yield insist
    for hook in hooks:
        hook.remove()
