"""The quick ways to run a network give what transformers' plain forward pass gives."""

from copy import deepcopy
from functools import partial

import pytest
import torch
from transformers import AutoConfig, AutoModelForCausalLM

from barsmith.conf.hardware import Hardware
from barsmith.lm.decoding import token_tree
from barsmith.lm.decoding.batch import TextBatch
from barsmith.lm.decoding.inference import for_inference
from barsmith.lm.decoding.prompt_cache import start_cached
from barsmith.lm.decoding.token_tree import TokenTree
from barsmith.lm.network.attention import choose_attention
from barsmith.lm.network.loading import LanguageModel
from barsmith.utils.hardware import runs_bf16

needs_bf16 = pytest.mark.skipif(not runs_bf16("cpu"), reason="this CPU has no bf16")
SHAPES = {
    "gpt2": {"n_embd": 16, "n_layer": 2, "n_head": 2},
    "llama": {
        "hidden_size": 16,
        "intermediate_size": 32,
        "num_hidden_layers": 2,
        "num_attention_heads": 4,
        "num_key_value_heads": 2,
    },
    # It has an attention of its own, which cannot be replaced.
    "gptj": {"n_embd": 16, "n_layer": 2, "n_head": 2, "rotary_dim": 4},
}


@pytest.fixture(params=SHAPES)
def plain(request):
    torch.manual_seed(0)
    shape = SHAPES[request.param]
    config = AutoConfig.for_model(request.param, vocab_size=50, initializer_range=0.5, **shape)
    return AutoModelForCausalLM.from_config(config).eval()


def quick(plain, precision="fp32"):
    hardware = Hardware(accelerator="cpu", precision=precision)
    return for_inference(LanguageModel(deepcopy(plain), None), hardware).network


def check(plain, logits, *texts, tolerance=1e-4):
    alone = torch.stack([plain(torch.tensor([text])).logits[0, -1] for text in texts])
    torch.testing.assert_close(logits.float().softmax(1), alone.softmax(1), atol=tolerance, rtol=0)


def chances(*nodes):
    return torch.stack([torch.from_numpy(node.logprobs) for node in nodes])


def test_each_branch_of_a_tree_reads_as_it_would_alone(plain, monkeypatch):
    monkeypatch.setattr(token_tree, "SPARE_TOKENS", 8)
    tree, close = TokenTree(quick(plain)), partial(check, plain, tolerance=1e-3)
    root = tree.start([1, 2, 3])
    one, other, again = tree.extend([(root, [4, 5]), (root, [9]), (root, [4])])
    close(chances(root, one, other), [1, 2, 3], [1, 2, 3, 4, 5], [1, 2, 3, 9])
    assert again is one.parent
    close(chances(*tree.extend([(again, [6]), (other, [7])])), [1, 2, 3, 4, 6], [1, 2, 3, 9, 7])
    long = list(range(50)) * 3
    for prefix in [1, 2, 8], [1, 2], [1, 2, *long], [7]:
        root = tree.start(prefix)
        close(chances(root, *tree.extend([(root, long)])), prefix, prefix + long)


def test_an_early_exit_gives_the_same_states_and_leaves_the_tree_as_it_was(plain, monkeypatch):
    monkeypatch.setattr(token_tree, "TOKENS_A_PASS", 3)
    tree = TokenTree(quick(plain), probe=1)
    root = tree.start([1, 2, 3])
    (stem,) = tree.extend([(root, [4])])
    branches = [(root, [4, 5, 6, 7, 8]), (stem, [9])]
    early = tree.extend(branches, early_exit=True)
    assert not any(hasattr(node, "logprobs") for node in early)
    whole = tree.extend(branches)
    for one, other in zip(early, whole, strict=True):
        assert one.state == pytest.approx(other.state, abs=1e-5)
    check(plain, chances(*whole), [1, 2, 3, 4, 5, 6, 7, 8], [1, 2, 3, 4, 9], tolerance=1e-3)


def test_a_stored_prompt_reads_as_a_fresh_one_and_a_damaged_one_is_made_again(plain, tmp_path):
    network, passes = quick(plain), []
    network.register_forward_pre_hook(lambda _, inputs: passes.append(inputs))

    def read():
        passes.clear()
        start_cached(tree := TokenTree(network), [1, 2, 3, 4], tmp_path)
        return chances(*tree.extend([(tree.start([1, 2, 3, 9]), [5])])), len(passes)

    (cold, cold_passes), (warm, warm_passes) = read(), read()
    check(plain, cold, [1, 2, 3, 9, 5], tolerance=1e-3)
    assert torch.equal(cold, warm)
    assert warm_passes == cold_passes - 1
    (file,) = tmp_path.rglob("*.safetensors")
    file.write_bytes(file.read_bytes()[:-4] + b"oops")
    assert [read()[1], read()[1]] == [cold_passes, warm_passes]


@needs_bf16
def test_a_tree_may_keep_its_keys_in_bf16(plain):
    tree = TokenTree(quick(plain), kv_dtype=torch.bfloat16)
    tips = tree.extend([(tree.start([1, 2, 3]), [4, 5])])
    check(plain, chances(*tips), [1, 2, 3, 4, 5], tolerance=0.05)


def test_each_row_of_a_batch_reads_as_it_would_alone(plain):
    choose_attention(network := quick(plain), torch.device("cpu"))
    batch = TextBatch(network, [[1, 2, 3], [9], [4, 5]])
    check(plain, batch.logits, [1, 2, 3], [9], [4, 5])
    batch.extend([6, 7, 8])
    check(plain, batch.logits, [1, 2, 3, 6], [9, 7], [4, 5, 8])
    batch.take_back(2, 2)
    batch.drop(0)
    batch.extend([10, 11])
    check(plain, batch.logits, [4, 10], [9, 7, 11])


@needs_bf16
def test_bf16_keeps_small_differences_between_large_logits(plain):
    with torch.no_grad():
        plain.lm_head.weight = torch.nn.Parameter(plain.lm_head.weight / 4 + 50)
    check(plain, TextBatch(quick(plain, "bf16"), [[1]]).logits, [1], tolerance=0.005)


def test_the_cpus_attention_learns_the_same(plain):
    ours, text = deepcopy(plain), torch.tensor([[1, 2, 3, 4], [9, 8, 7, 6]])
    choose_attention(ours, torch.device("cpu"))
    for network in (plain, ours):
        network(text, labels=text).loss.backward()
    for theirs, own in zip(plain.parameters(), ours.parameters(), strict=True):
        torch.testing.assert_close(own.grad, theirs.grad, atol=1e-4, rtol=1e-4)
