import math
from copy import deepcopy

import pytest
import torch
from torch.nn.functional import cross_entropy
from transformers import AutoModelForCausalLM

from barsmith.conf.hardware import Hardware
from barsmith.conf.lm import FineTuning
from barsmith.lm.network.loading import LanguageModel
from barsmith.lm.training import sampled_softmax
from barsmith.lm.training.finetune import fine_tune
from barsmith.lm.training.frozen import freeze, in_int8
from barsmith.lm.training.packing import IGNORED, pack
from barsmith.metrics.perplexity import bits_per_byte, perplexity, verse_counts
from barsmith.raply.format import as_text
from barsmith.training.fit import Run
from barsmith.utils.hardware import runs_bf16


def test_real_ends_of_text_are_learnt_and_padding_is_not(model):
    inputs, labels = pack(["go", "go on now"], model.tokenizer, 16, None, seed=0)
    learnt = labels[labels != IGNORED]
    assert (learnt == model.tokenizer.eos_token_id).sum() == 2
    assert len(learnt) == len(model.encode("go")) + len(model.encode("go on now")) + 2
    assert inputs.flatten()[1 : len(learnt)].tolist() == learnt[:-1].tolist()


def test_lyrics_cannot_spell_a_special_token(model):
    assert model.tokenizer.eos_token_id not in model.encode(model.tokenizer.eos_token)


def test_freezing_leaves_only_the_upper_layers(model):
    freeze(model.network, 0.5)
    trained = [name for name, weight in model.network.named_parameters() if weight.requires_grad]
    assert trained
    assert all(name.startswith("transformer.h.1.") for name in trained)


def test_frozen_layers_run_in_int8_and_come_back_exact():
    torch.manual_seed(0)
    layers, inputs = torch.nn.Sequential(torch.nn.Linear(64, 8)), torch.randn(3, 64)
    exact = layers(inputs)
    with in_int8(layers), torch.autocast("cpu", enabled=runs_bf16("cpu")):
        assert 0 < (layers(inputs) - exact).norm() < 0.03 * exact.norm()
    assert torch.equal(layers(inputs), exact)


@pytest.mark.parametrize(("common", "sampled", "tolerance"), [(20, 60, 0.03), (4096, 3072, 1e-5)])
def test_a_sampled_softmax_estimates_the_loss(model, monkeypatch, common, sampled, tolerance):
    monkeypatch.setattr(sampled_softmax, "COMMON_TOKENS", common)
    monkeypatch.setattr(sampled_softmax, "SAMPLED_TOKENS", sampled)
    torch.manual_seed(0)
    network = model.network.eval()
    inputs, labels = pack(["go", "go on now"], model.tokenizer, 16, None, seed=0)
    logits, places = sampled_softmax.SampledSoftmax(network, labels)(inputs, labels)
    assert logits.shape[2] == min(common + sampled + 16, len(model.tokenizer))
    exact = cross_entropy(network(inputs).logits[0], labels[0])
    assert cross_entropy(logits[0], places[0]).item() == pytest.approx(exact.item(), abs=tolerance)


def test_a_uniform_model_is_as_perplexed_as_its_vocabulary_is_large(model):
    model.network.lm_head.weight.data.zero_()
    counts, size = verse_counts(model, " go on"), len(model.tokenizer)
    assert perplexity(*counts) == pytest.approx(size, rel=1e-4)
    assert bits_per_byte(*counts) == pytest.approx(2 * math.log2(size) / 6, rel=1e-4)


def tune(precision="auto", **changes):
    texts = [as_text(["rain on the window", "late for the train"])] * 40
    usual = {"base": "", "epochs": 9, "batch_size": 4, "block": 16, "schedule": "linear"}
    usual |= {"frozen": 0, "dropout": False, "max_steps": 30, "validation_blocks": 2, "tiny": True}
    run = Run("test", 0, Hardware(accelerator="cpu", precision=precision))
    return fine_tune(texts, texts, FineTuning(**usual | changes), 0.01, run)


def test_int8_and_a_sampled_softmax_learn_as_much_and_resume_exactly(model, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("BARSMITH_CHECKPOINT_SECONDS", "0")
    monkeypatch.setattr(sampled_softmax, "COMMON_TOKENS", 20)
    monkeypatch.setattr(sampled_softmax, "SAMPLED_TOKENS", 20)
    torch.manual_seed(0)
    config = deepcopy(model.network.config)
    config.n_embd = 64
    LanguageModel(AutoModelForCausalLM.from_config(config), model.tokenizer).save(tmp_path / "base")
    settings = {"base": "base", "frozen": 0.5, "max_steps": 8, "tiny": False}
    # The last checkpoint is of the step before the end, so a second run resumes there.
    (whole, fitted), (resumed, _) = tune(**settings), tune(**settings)
    _, exact = tune("fp32", **settings)
    assert all(map(torch.equal, whole.network.parameters(), resumed.network.parameters()))
    assert fitted.checkpoints != exact.checkpoints
    losses = [each.curves[-1]["validation_loss"] for each in (fitted, exact)]
    assert losses[0] == pytest.approx(losses[1], abs=0.02)


def test_frozen_embeddings_are_saved_unchanged_and_still_tied(model, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    model.save(tmp_path / "base")
    tuned, _ = tune(base="base", frozen=0.5, max_steps=2, tiny=False)
    tuned.save(tmp_path / "tuned")
    loaded = AutoModelForCausalLM.from_pretrained(tmp_path / "tuned")
    assert loaded.lm_head.weight is loaded.transformer.wte.weight
    assert torch.equal(loaded.lm_head.weight, model.network.lm_head.weight)


def test_fine_tuning_learns_and_saves_what_transformers_loads(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    model, fitted = tune()
    assert fitted.curves[-1]["validation_loss"] < fitted.curves[0]["train_loss"] / 3
    model.save(tmp_path / "model")
    loaded = AutoModelForCausalLM.from_pretrained(tmp_path / "model")
    assert torch.equal(loaded.lm_head.weight, model.network.lm_head.weight.cpu())
