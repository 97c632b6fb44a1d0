from pathlib import Path

import pytest

from barsmith.conf.writer import SearchSettings
from barsmith.lm.network.loading import load_base
from barsmith.lyrics.reading import read
from barsmith.writer.corpus.word_counts import WordCounts
from barsmith.writer.decoding.decoder import Decoder
from barsmith.writer.decoding.writer import Writer
from barsmith.writer.training.dataset import training_texts

SAMPLE = Path(__file__).parents[2] / "data/sample/rap"


@pytest.fixture(scope="package", params=["untuned", "tuned"])
def writer(request):
    """A writer whose language model is random: only the rules make its verses."""
    verses = [verse for song in read(SAMPLE).songs[:40] for verse in song.verses]
    lines = [line for verse in verses for line in verse] + ["darn the heck out of it"] * 40
    counts = WordCounts.of(lines)
    model = load_base("", True, training_texts([*verses, lines[-40:]], counts, 0), seed=0)
    model.network.eval()
    decoder = Decoder(model, counts if request.param == "tuned" else None)
    return Writer(decoder, SearchSettings(candidates=8))


@pytest.fixture
def decoder(writer):
    return writer.decoder


@pytest.fixture
def favour(decoder):
    """Makes the model insist on some words."""
    hooks = []

    def insist(*spoken):
        tokens = [token for word in spoken for token in decoder.model.encode(f" {word}")]

        def boost(_module, _inputs, logits):
            logits[..., tokens] += 200

        hooks.append(decoder.model.network.lm_head.register_forward_hook(boost))

    yield insist
    for hook in hooks:
        hook.remove()
