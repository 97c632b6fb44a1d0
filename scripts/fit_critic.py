"""Fit the writer's critic for a base model, and report its cross-validated accuracy.

    python scripts/fit_critic.py [BASE] [--layer 17]

The labels are in critic_marks.jsonl: model-written candidates for the next line or couplet of a
verse, each model-labelled from 1 (nonsense, or a forced end word) through 5 (natural) to 9 (keep
it). Only the differences among one verse's candidates are learnt.
"""

import argparse
import json
from pathlib import Path

import numpy as np
from tqdm import tqdm

from barsmith.conf.hardware import Hardware
from barsmith.conf.writer import DEFAULT_BASE
from barsmith.generation.request import Request
from barsmith.lm.decoding.base_model import load_for_tree
from barsmith.lm.decoding.token_tree import TokenTree
from barsmith.lm.network.layers import decoder_layers
from barsmith.lm.network.loading import LanguageModel
from barsmith.utils.hardware import dtype_of
from barsmith.utils.process import tune_process
from barsmith.writer.decoding.critic import line_states
from barsmith.writer.decoding.formats import FewShotFormat
from barsmith.writer.decoding.probe import Probe, save_probe

MARKS = Path(__file__).with_name("critic_marks.jsonl")
LAYER_SHARE = 0.425
RIDGE = 7.0, 11.0  # for the last state and the mean state, in units of their variance
FOLDS = 4
OPENER_SHARE = 0.5  # a couplet's label is its second line's mark, and this share of its first's


def features(model: LanguageModel, tree: TokenTree, group: dict) -> np.ndarray:
    """A row for each candidate: its last line's states, and a share of its opener's."""
    request, before = Request(8, brief=group.get("brief", "")), group["before"]
    subject = "" if request.brief else before[0]
    root = tree.start(FewShotFormat(model).context(before, request, subject))
    newline = model.encode("a\n")[-1:]
    lines = [[model.encode(line) for line in each["lines"]] for each in group["candidates"]]
    tree.extend((root, (each[0] + newline) * (len(each) - 1) + each[-1]) for each in lines)
    rows = []
    for *openers, last in lines:
        node, row = root, 0.0
        for opener in openers:
            tip, node = tree.extend([(root, opener), (root, opener + newline)])
            row = OPENER_SHARE * line_states(tip, len(opener))
        rows.append(row + line_states(tree.extend([(node, last)])[0], len(last)))
    return np.stack(rows)


def ridge(rows: list[np.ndarray], marks: list[np.ndarray]) -> np.ndarray:
    inputs, targets = np.concatenate(rows), np.concatenate(marks)
    variances = [np.square(half).sum(1).mean() for half in np.split(inputs, 2, axis=1)]
    penalty = np.repeat(np.multiply(RIDGE, variances), inputs.shape[1] // 2)
    return np.linalg.solve(inputs.T @ inputs + np.diag(penalty), inputs.T @ targets)


def cross_validate(rows: list[np.ndarray], marks: list[np.ndarray], prompts: list[str]) -> float:
    """The correlation of predicted and given marks, for prompts that the fit did not see."""
    folds = np.unique(prompts, return_inverse=True)[1] % FOLDS
    predicted, given = [], []
    for fold in range(FOLDS):
        seen = np.flatnonzero(folds != fold)
        weights = ridge([rows[n] for n in seen], [marks[n] for n in seen])
        predicted += [rows[n] @ weights for n in np.flatnonzero(folds == fold)]
        given += [marks[n] for n in np.flatnonzero(folds == fold)]
    return float(np.corrcoef(np.concatenate(predicted), np.concatenate(given))[0, 1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("base", nargs="?", default=DEFAULT_BASE)
    parser.add_argument("--layer", type=int, help="default: a little below the middle")
    parser.add_argument("--marks", type=Path, default=MARKS)
    args = parser.parse_args()
    tune_process()
    model = load_for_tree(args.base, Hardware())
    layers = decoder_layers(model.network)
    layer = args.layer or max(1, round(LAYER_SHARE * len(layers)))
    del layers[layer:]  # nothing above is read
    model.network.config.num_hidden_layers = layer
    tree = TokenTree(model.network, layer, dtype_of(Hardware()))

    groups = [json.loads(row) for row in args.marks.read_text(encoding="utf-8").splitlines()]
    rows = [features(model, tree, group) for group in tqdm(groups, "reading", leave=False)]
    marks = [np.float32([each["mark"] for each in group["candidates"]]) for group in groups]
    rows, marks = ([each - each.mean(0) for each in values] for values in (rows, marks))
    prompts = [group.get("brief") or group["before"][0] for group in groups]
    print(f"r = {cross_validate(rows, marks, prompts):.2f} on {sum(map(len, marks)):,} candidates")
    print(save_probe(args.base, Probe(layer, ridge(rows, marks))))


if __name__ == "__main__":
    main()
