import numpy as np
import pytest

from barsmith.baselines.decoding.ngram_model import BaselineModel
from barsmith.baselines.training.ngram_counts import count_ngrams
from barsmith.conf.settings import Decoding
from barsmith.gan.data.embeddings import Embeddings
from barsmith.gan.decoding.model import load_model
from barsmith.gan.network.constants import FEWEST_WORDS, LOSSES, MARKERS, MOST_WORDS
from barsmith.generation.passages import continue_passages
from barsmith.generation.request import Request
from barsmith.lyrics.prompts import Passages
from barsmith.profanity.matcher import Matcher
from barsmith.safety.gate import Gate
from barsmith.text.words import words
from barsmith.utils.errors import UserError

VERSES = [
    ["We take the late train home", "We take the darn bus home"],
    ["You take the late shift, again!", "We walk the long way round"],
]
PROMPTS = [["Disability divulge"], [], ["We TAKE the...", "?!"]]


@pytest.fixture(params=["gan", "baseline"])
def model(request, make_networks, tmp_path):
    if request.param == "baseline":
        return BaselineModel(3, count_ngrams(VERSES, 3))
    for loss in LOSSES:
        generator, _ = make_networks(loss)
        generator.save(tmp_path / f"gan/{loss}.safetensors")
    words = [*MARKERS, "we", "take", "the", "late", "train", "home", "darn", "bus", "you", "way"]
    Embeddings(words, generator.vectors.numpy(), np.ones(12)).save(tmp_path / "embeddings")
    return load_model(tmp_path / "gan", Decoding())


def new_lines(model, prompts, bars, seed=0, ban=None):
    verses = model.continue_verses(
        prompts, Request(bars, seed=seed), ban and Gate(Matcher(ban=ban))
    )
    return [list(lines) for lines in verses]


def test_prompts_count_as_bars(model):
    for prompt, lines in zip(PROMPTS, new_lines(model, PROMPTS, 5), strict=True):
        assert len(prompt) + len(lines) == 5
        for line in lines:
            assert FEWEST_WORDS <= len(line.split()) <= MOST_WORDS
            assert "<" not in line
    assert new_lines(model, [], 5) == []


def test_the_seed_decides_the_verse(model):
    first, again, other = (new_lines(model, PROMPTS, 8, seed) for seed in (1, 1, 2))
    assert first == again != other


def test_every_new_line_is_allowed(model):
    assert "darn" in str(new_lines(model, [[]], 30))
    assert "darn" not in str(new_lines(model, [["darn it"]], 30, ban=["darn"]))


def test_a_model_with_nothing_allowed_says_so(model):
    every_word = {word for verse in VERSES for line in verse for word in words(line)}
    with pytest.raises(UserError, match="no allowed line"):
        new_lines(model, [[]], 2, ban=every_word)
    with pytest.raises(UserError, match="test prompt 1 of 1: "):
        continue_passages(model, Passages([["a", "b"]], []), 0, Gate(Matcher(ban=every_word)))


def test_passages_keep_their_prompts_and_lengths(model):
    written = continue_passages(model, Passages([["a", "b"]], [["c", "d", "e"]]), seed=0)
    shapes = {kind: [(text[0], len(text)) for text in texts] for kind, texts in written.items()}
    assert shapes == {"couplets": [("a", 2)], "verses": [("c", 3)]}


def test_ngram_counts():
    counts = count_ngrams(VERSES, 3)
    assert counts["take the"] == {"late": 2, "darn": 1}
    assert counts["home <break>"] == {"we": 1}
    assert counts["<break>"] == {"we": 3, "you": 1}
    assert counts[""]["the"] == 4


def test_the_baseline_leaves_a_context_that_leads_only_to_a_banned_word():
    model = BaselineModel(3, count_ngrams([["we ride all night", "darn the early light"]], 3))
    assert new_lines(model, [["all night"]], 2, ban=["darn"]) == [["we ride all night"]]
