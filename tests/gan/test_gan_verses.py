import numpy as np
import pytest

from barsmith.baselines.decoding.ngram_model import BaselineModel
from barsmith.baselines.training.ngram_counts import count_ngrams
from barsmith.gan.data.embeddings import Embeddings
from barsmith.gan.decoding.model import GanModel
from barsmith.gan.network.constants import FEWEST_WORDS, MARKERS, MOST_WORDS
from barsmith.generation.interface import continue_passages
from barsmith.lyrics.prompts import Passages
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
    generator, _ = make_networks("softmax")
    generator.save(tmp_path / "gan/softmax.safetensors")
    words = [*MARKERS, "we", "take", "the", "late", "train", "home", "darn", "bus", "you", "way"]
    Embeddings(words, generator.vectors.numpy(), np.ones(12)).save(tmp_path / "embeddings")
    return GanModel.load(tmp_path)


def test_prompts_come_first_as_typed_and_count_as_bars(model):
    verses = model.continue_verses(PROMPTS, 5, seed=0)
    for prompt, verse in zip(PROMPTS, verses, strict=True):
        assert (verse[: len(prompt)], len(verse)) == (prompt, 5)
        for line in verse[len(prompt) :]:
            assert FEWEST_WORDS <= len(line.split()) <= MOST_WORDS
            assert "<" not in line
    assert model.continue_verses([], 5, seed=0) == []


def test_the_seed_decides_the_verse(model):
    first, again, other = (model.continue_verses(PROMPTS, 8, seed) for seed in (1, 1, 2))
    assert first == again != other


def test_every_new_line_is_allowed(model):
    assert "darn" in " ".join(model.continue_verses([[]], 30, seed=0)[0])
    [verse] = model.continue_verses([["darn it"]], 30, 0, lambda line: "darn" not in line)
    assert [line for line in verse if "darn" in line] == ["darn it"]


def test_a_model_with_nothing_allowed_says_so(model):
    with pytest.raises(UserError, match="no allowed line"):
        model.continue_verses([[]], 2, 0, lambda line: False)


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
    [verse] = model.continue_verses([["all night"]], 2, 0, lambda line: "darn" not in line)
    assert verse[1] == "we ride all night"
