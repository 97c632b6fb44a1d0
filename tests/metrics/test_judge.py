import math

import numpy as np
import pytest
import torch
from transformers import GPT2Config, GPT2LMHeadModel

from barsmith.conf.hardware import Hardware
from barsmith.conf.metrics import EvaluateSettings
from barsmith.lm.network.loading import LanguageModel
from barsmith.lm.network.tiny import tiny_tokenizer
from barsmith.metrics.counts import neighbour_similarity, shuffled_similarity
from barsmith.metrics.judge import Judge
from barsmith.metrics.loading import load_embedder, load_judge
from barsmith.metrics.perplexity import verse_counts
from barsmith.utils.errors import UserError

TINY = EvaluateSettings(tiny=True)
BYTES = tiny_tokenizer([])


def network(context):
    torch.manual_seed(0)
    shape = {"n_embd": 8, "n_layer": 1, "n_head": 1, "initializer_range": 1.0}
    return GPT2LMHeadModel(GPT2Config(vocab_size=len(BYTES), n_positions=context, **shape)).eval()


@pytest.mark.parametrize("context", [64, 4])
def test_each_word_pays_for_its_own_tokens_and_the_last_for_the_break(context):
    uniform = network(context)
    torch.nn.init.zeros_(uniform.lm_head.weight)
    [lines] = Judge(uniform, BYTES).word_bits([["Go on, home!", "...", "café"]])
    tokens = [[round(bits / math.log2(len(BYTES)), 3) for bits in line] for line in lines]
    assert tokens == [[2, 3, 6], [], [6]]


def test_the_bits_add_up_to_the_model_s_own_loss():
    model = network(64)
    ids = torch.tensor([[BYTES.bos_token_id, *BYTES.encode("go on\nup\n")]])
    expected = model(ids, labels=ids).loss.item() * (ids.numel() - 1) / math.log(2)
    [lines] = Judge(model, BYTES).word_bits([["go on", "up"]])
    assert sum(map(sum, lines)) == pytest.approx(expected, rel=1e-4)


def test_perplexity_reads_a_verse_after_the_token_that_the_model_was_trained_with():
    model = network(64)
    model.config.start_token_id = BYTES.eos_token_id + 1
    ids = torch.tensor([[model.config.start_token_id, *BYTES.encode("go on")]])
    nats, tokens, _ = verse_counts(LanguageModel(model, BYTES), "go on")
    assert nats / tokens == pytest.approx(model(ids, labels=ids).loss.item(), rel=1e-4)


def test_a_longer_neighbour_in_the_batch_changes_nothing():
    judge = load_judge(TINY, Hardware())
    [[alone]] = judge.word_bits([["short one"]])
    _, [beside], wordless = judge.word_bits([["a much longer line"] * 3, ["short one"], [""]])
    assert beside == pytest.approx(alone, rel=1e-4)
    assert wordless == [[]]


def test_embeddings_ignore_case_and_padding():
    embedder = load_embedder(TINY, Hardware())
    first, _, wordless = embedder.embed(["Rain, again!", "a far longer line than that", "?"])
    assert first == pytest.approx(embedder.embed(["rain again"])[0], abs=1e-5)
    assert np.linalg.norm(first) == pytest.approx(1)
    assert not wordless.any()


def test_shuffling_pairs_each_line_with_the_other_verses_only():
    x, y = np.eye(2, dtype=np.float32)
    verses = [np.array([x, x, y]), np.array([y, y])]
    assert [neighbour_similarity(verse) for verse in verses] == [(1, 2), (1, 1)]
    assert shuffled_similarity(verses) == [(2, 6), (2, 6)]


@pytest.mark.parametrize(
    ("judge", "relative", "advice"),
    [
        ("HuggingFaceTB/SmolLM2-360M", "HuggingFaceTB/SmolLM2-135M-Instruct", "gpt2-medium"),
        ("openai-community/gpt2-medium", "gpt2", "SmolLM2-360M"),
        ("openai-community/gpt2-medium", "distilbert/distilgpt2", "SmolLM2-360M"),
    ],
)
def test_the_writer_s_relative_may_not_judge(judge, relative, advice):
    settings = EvaluateSettings(judge=judge)
    settings.check_judge("Qwen/Qwen2.5-0.5B")
    with pytest.raises(UserError, match=f"same family.*evaluate.judge to .*{advice}"):
        settings.check_judge(relative)


@pytest.mark.slow
def test_the_real_models_prefer_sense():
    sense = ["the baker lit the oven before dawn", "and pulled the bread out while it was warm"]
    salad = [sense[0], "warm out and was the while it pulled bread"]
    good, bad = load_judge(EvaluateSettings(), Hardware()).word_bits([sense, salad])
    assert sum(good[1]) < sum(bad[1]) - 20
    lines = load_embedder(EvaluateSettings(), Hardware()).embed([*sense, "my train is late"])
    assert lines[0] @ lines[1] > lines[0] @ lines[2] + 0.2
