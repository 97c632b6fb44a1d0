"""Fit the vector that steers a base model towards the style of the example verses.

    python scripts/fit_style_vector.py [BASE] [--layer 18]

The model continues some examples' first lines by itself. The vector is the mean hidden state of
the examples' other lines, less that of its own.
"""

import argparse

import numpy as np
import torch
from tqdm import tqdm

from barsmith.conf.hardware import Hardware
from barsmith.conf.writer import DEFAULT_BASE
from barsmith.generation.request import Request
from barsmith.lm.decoding.base_model import load_for_tree
from barsmith.lm.decoding.token_tree import Node, TokenTree, hidden_states
from barsmith.lm.network.layers import decoder_layers
from barsmith.lm.network.loading import LanguageModel
from barsmith.utils.hardware import dtype_of
from barsmith.utils.process import tune_process
from barsmith.writer.decoding.fitted import LayerWeights, save_fitted
from barsmith.writer.decoding.formats import FewShotFormat
from barsmith.writer.rules.examples import SHOWN, Example, all_examples

VERSES = 32
LAYER_SHARE = 0.45
MOST_TOKENS = 130
TEMPERATURE = 0.8


def openings(model: LanguageModel, tree: TokenTree, examples: list[Example]) -> list[Node]:
    """Each example's prompt and first line, as branches from what they all share."""
    form = FewShotFormat(model)
    contexts = [form.context(lines[:1], Request(len(lines)), lines[0]) for _, lines in examples]
    shared = next(
        at for at, tokens in enumerate(zip(*contexts, strict=False)) if len({*tokens}) > 1
    )
    root = tree.start(contexts[0][:shared])
    return tree.extend((root, context[shared:]) for context in contexts)


def sample_verses(model: LanguageModel, tree: TokenTree, tips: list[Node]) -> None:
    draws = np.random.default_rng(0)
    for _ in tqdm(range(MOST_TOKENS), "sampling", leave=False):
        noisy = (tip.logprobs / TEMPERATURE + draws.gumbel(size=len(tip.logprobs)) for tip in tips)
        steps = zip(tips, (int(scores.argmax()) for scores in noisy), strict=True)
        tips = tree.extend((tip, [t]) for tip, t in steps if t != model.tokenizer.eos_token_id)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("base", nargs="?", default=DEFAULT_BASE)
    parser.add_argument("--layer", type=int, help="default: a little below the middle")
    args = parser.parse_args()
    tune_process()
    model = load_for_tree(args.base, Hardware())
    layers = decoder_layers(model.network)
    layer = args.layer or max(1, round(LAYER_SHARE * len(layers)))
    examples = all_examples()[SHOWN :: len(all_examples()) // VERSES][:VERSES]
    tree = TokenTree(model.network, kv_dtype=dtype_of(Hardware()))
    starts = openings(model, tree, examples)

    states: list[torch.Tensor] = []
    layers[layer - 1].register_forward_hook(
        lambda _, __, output: states.append(hidden_states(output))
    )
    verses = (model.encode("\n".join(example.lines[1:])) for example in examples)
    tree.extend(zip(starts, verses, strict=True))
    wanted = torch.cat(states).float().mean(0)
    states.clear()
    sample_verses(model, tree, starts)
    vector = (wanted - torch.cat(states).float().mean(0)).cpu().numpy()
    print(save_fitted(args.base, "style", LayerWeights(layer, vector)))


if __name__ == "__main__":
    main()
