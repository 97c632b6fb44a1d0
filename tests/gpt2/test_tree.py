import pytest
import torch
from transformers import AutoConfig, AutoModelForCausalLM

from barsmith.gpt2.tree import ROOT, TokenTree

SHAPES = {
    "gpt2": {"n_embd": 16, "n_layer": 2, "n_head": 2},
    "llama": {
        "hidden_size": 16,
        "intermediate_size": 32,
        "num_hidden_layers": 2,
        "num_attention_heads": 4,
        "num_key_value_heads": 2,
    },
}


@pytest.mark.parametrize("family", SHAPES)
def test_each_branch_reads_as_it_would_alone(family):
    torch.manual_seed(0)
    config = AutoConfig.for_model(family, vocab_size=50, initializer_range=0.5, **SHAPES[family])
    network = AutoModelForCausalLM.from_config(config).eval()
    tree = TokenTree(network)

    def check(logits, *texts):
        alone = [network(torch.tensor([text])).logits[0, -1] for text in texts]
        torch.testing.assert_close(logits, torch.stack(alone), atol=1e-4, rtol=1e-4)

    (trunk, other), logits = tree.grow([(ROOT, [1, 2, 3]), (ROOT, [9])])
    check(logits, [1, 2, 3], [9])
    _, logits = tree.grow([(trunk, [4, 5]), (other, [6]), (trunk, [7])], every_token=True)
    check(logits, [1, 2, 3, 4], [1, 2, 3, 4, 5], [9, 6], [1, 2, 3, 7])
    tree.cut_back(2)
    check(tree.grow([(1, [8])])[1], [1, 2, 8])
