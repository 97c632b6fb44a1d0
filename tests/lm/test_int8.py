from copy import deepcopy

import pytest
import torch
from transformers import AutoConfig, AutoModelForCausalLM

from barsmith.conf.hardware import Hardware
from barsmith.kernels import operators
from barsmith.kernels.int8 import Int8Linear, quantize
from barsmith.lm.decoding import base_model
from barsmith.lm.decoding.base_model import load_for_tree
from barsmith.lm.decoding.inference import for_inference
from barsmith.lm.network.loading import LanguageModel
from barsmith.lm.network.tiny import tiny_tokenizer
from barsmith.utils.errors import UserError

CPU = Hardware(accelerator="cpu")
TEXT = torch.tensor([[5, 9, 77, 3, 120, 8]])


@pytest.mark.filterwarnings("ignore:torch.quantize_per_tensor")
@pytest.mark.parametrize("kernel", [None, operators._dynamic, operators._plain])
def test_a_few_huge_inputs_do_not_drown_the_rest(kernel, monkeypatch):
    if kernel:
        monkeypatch.setattr(operators, "int8_kernel", lambda: kernel)
    torch.manual_seed(0)
    layer, inputs = torch.nn.Linear(256, 64).requires_grad_(False), torch.randn(2, 5, 256)
    inputs[..., 7] = 60
    layer.weight[:, 7] = 0
    inputs[1] /= 1000
    expected = layer(inputs) - layer.bias
    error = Int8Linear(*quantize(layer.weight), layer.bias)(inputs) - layer.bias - expected
    assert (error.norm(dim=2) / expected.norm(dim=2)).max() < 0.07  # unrotated, over 0.12


@pytest.fixture
def saved(tmp_path, monkeypatch):
    """A small Granite that counts as large."""
    monkeypatch.setattr(base_model, "LARGE", 1)
    monkeypatch.setattr("barsmith.lm.decoding.int8_store.user_cache_path", tmp_path.joinpath)
    tokenizer = tiny_tokenizer([])
    shape = {"hidden_size": 64, "intermediate_size": 96, "num_attention_heads": 4}
    config = AutoConfig.for_model(
        "granite", vocab_size=len(tokenizer), num_hidden_layers=2, tie_word_embeddings=True, **shape
    )
    torch.manual_seed(0)
    network = AutoModelForCausalLM.from_config(config).eval()
    LanguageModel(network, tokenizer).save(tmp_path / "base")
    return network


def close_to(plain, model):
    with torch.no_grad():
        expected = plain(TEXT).logits
        return (model.network(TEXT).logits - expected).norm() < 0.05 * expected.norm()


def test_a_model_is_converted_once_and_a_damaged_store_again(saved, tmp_path, capsys):
    model = load_for_tree(tmp_path / "base", CPU)
    assert isinstance(model.network.lm_head, Int8Linear)
    assert close_to(saved, model)
    assert "converting" in capsys.readouterr().err
    assert close_to(saved, load_for_tree(tmp_path / "base", CPU))
    assert "converting" not in capsys.readouterr().err

    (stored,) = tmp_path.glob("barsmith/int8/*/lm_head.safetensors")
    stored.write_bytes(stored.read_bytes()[:-1] + b"\x01")
    assert close_to(saved, load_for_tree(tmp_path / "base", CPU))
    assert "converting" in capsys.readouterr().err


def test_a_small_model_samples_in_int8_though_its_last_states_have_outliers():
    torch.manual_seed(0)
    tokenizer = tiny_tokenizer([])
    shape = {"n_embd": 64, "n_layer": 1, "n_head": 2, "initializer_range": 0.2}
    config = AutoConfig.for_model("gpt2", vocab_size=len(tokenizer), **shape)
    plain = AutoModelForCausalLM.from_config(config).eval().requires_grad_(False)
    plain.transformer.ln_f.bias[7], plain.lm_head.weight[:, 7] = 300, 0  # as in GPT-2
    model = for_inference(LanguageModel(deepcopy(plain), tokenizer), CPU, int8=True)
    assert isinstance(model.network.lm_head, Int8Linear)
    expected, found = (each(TEXT).logits.log_softmax(-1) for each in (plain, model.network))
    assert (expected.exp() * (expected - found)).sum(-1).mean() < 0.01


def test_only_a_tuned_model_is_given_a_start_token_that_its_tokenizer_does_not_add(saved):
    model = LanguageModel(saved, tiny_tokenizer([]))
    assert model.opening == [model.tokenizer.bos_token_id]
    del saved.config.start_token_id
    assert model.opening == []


def test_a_named_precision_is_kept(saved, tmp_path):
    model = load_for_tree(tmp_path / "base", Hardware(accelerator="cpu", precision="fp32"))
    assert not any(isinstance(layer, Int8Linear) for layer in model.network.modules())


def test_damaged_base_weights_are_named(saved, tmp_path):
    weights = tmp_path / "base/model.safetensors"
    weights.write_bytes(weights.read_bytes()[:1000])
    with pytest.raises(UserError, match=r"model\.safetensors is damaged; delete it"):
        load_for_tree(tmp_path / "base", CPU)
