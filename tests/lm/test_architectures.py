"""Base models other than GPT-2: soft caps, start tokens, and layers that cannot read a tree."""

import json
from copy import deepcopy

import pytest
import torch
from transformers import AutoConfig, AutoModelForCausalLM

from barsmith.lm.network.attention import PLAIN_ATTENTION, choose_attention
from barsmith.lm.network.head import centre_head
from barsmith.lm.network.loading import LanguageModel, load
from barsmith.lm.network.tiny import tiny_tokenizer
from barsmith.lm.network.tree_check import check_tree_attention
from barsmith.lm.training.packing import IGNORED, pack
from barsmith.utils.errors import UserError

TEXT = torch.tensor([[1, 2, 3, 4, 5]])
SHAPE = {
    "hidden_size": 16,
    "intermediate_size": 32,
    "num_hidden_layers": 2,
    "num_attention_heads": 4,
    "num_key_value_heads": 2,
    "head_dim": 4,
    "initializer_range": 0.5,
}
EXTRAS = {
    "gemma2": {"final_logit_softcapping": 3.0, "attn_logit_softcapping": 0.5},
    "granite": {"logits_scaling": 8.0},
    "lfm2": {"layer_types": ["conv", "full_attention"]},
}


def tiny(family, bos=None):
    tokenizer = tiny_tokenizer([])
    if bos:
        tokenizer.add_special_tokens({"bos_token": bos})
    shape = SHAPE | EXTRAS.get(family, {})
    torch.manual_seed(0)
    config = AutoConfig.for_model(family, vocab_size=len(tokenizer), **shape)
    network = AutoModelForCausalLM.from_config(config, attn_implementation="eager")
    return LanguageModel(network.eval(), tokenizer)


def assert_same_probabilities(one, other):
    torch.testing.assert_close(*(network(TEXT).logits.softmax(-1) for network in (one, other)))


@pytest.mark.parametrize("family", ["gpt2", "granite", "gemma2"])
def test_centring_changes_no_probability(family):
    plain = tiny(family).network
    centre_head(centred := deepcopy(plain))
    assert_same_probabilities(centred, plain)
    assert (centred.lm_head.weight.mean(0).abs().max() < 1e-6) == (family != "gemma2")


@pytest.mark.parametrize("family", [*sorted(PLAIN_ATTENTION), "gemma2"])
def test_loading_and_the_cpus_attention_change_no_probability(family, tmp_path):
    model = tiny(family)
    model.save(tmp_path)
    choose_attention(network := load(tmp_path).network, torch.device("cpu"))
    assert_same_probabilities(network, model.network)


@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16])
@pytest.mark.parametrize("family", ["gpt2", "granite", "llama", "gemma2"])
def test_plain_attention_passes_the_tree_check_and_keeps_its_mode(family, dtype):
    model = tiny(family)
    model.network.to(dtype).train()
    check_tree_attention(model)
    assert model.network.training


@pytest.mark.parametrize("family", ["bloom", "mpt", "lfm2", "mamba"])
def test_a_model_that_cannot_read_a_tree_is_refused_by_name(family, tmp_path):
    tiny(family).save(tmp_path / "chosen")
    with pytest.raises(UserError, match="chosen cannot decode with tree attention"):
        check_tree_attention(load(tmp_path / "chosen"))


def test_a_start_token_opens_every_text_and_block_and_is_never_a_label():
    model = tiny("llama", bos="<s>")
    start, end = model.start_token, model.tokenizer.eos_token_id
    a, b, c, d = model.encode("abcd")
    inputs, labels = pack(["abcd"] * 2, model.tokenizer, 4, None, 0, start)
    assert start == model.tokenizer.bos_token_id != end
    assert inputs.tolist() == [[start, a, b, c], [start, end, start, a], [start, c, d, end]]
    assert labels.tolist() == [[a, b, c, d], [IGNORED, IGNORED, a, b], [IGNORED, d, end, IGNORED]]


def test_a_model_starts_with_the_token_that_it_was_tuned_with(tmp_path):
    model = tiny("llama", bos="<s>")
    bos, eos = model.tokenizer.bos_token_id, model.tokenizer.eos_token_id
    model.save(tmp_path)
    assert load(tmp_path).start_token == bos

    config = json.loads((tmp_path / "config.json").read_text())
    del config["start_token_id"]
    (tmp_path / "config.json").write_text(json.dumps(config))
    assert load(tmp_path).start_token == eos  # a model of format 1
    assert load(str(tmp_path)).start_token == bos  # a base model that a setting names
