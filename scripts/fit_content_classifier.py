"""Fits the content classifier, and prints its accuracy on lines that it was not fitted on.

python scripts/fit_content_classifier.py PREPARED [terms] [encoder] [thresholds] [test]

PREPARED is data/prepared of a run on the real rap corpus. Without steps, all four are done.
"""

import random
import sys
import zlib
from collections import Counter
from pathlib import Path

import numpy as np
import torch
from content_examples import load_examples
from safetensors.torch import save_file
from torch import nn
from tqdm import tqdm

from barsmith.profanity.matcher import builtin_matcher
from barsmith.safety.categories import CATEGORIES, MATURE, UNFIT
from barsmith.safety.classifier import TERM_WEIGHTS, THRESHOLDS, ContentClassifier
from barsmith.safety.encoder import WEIGHTS, ContentEncoder
from barsmith.safety.features import plain, terms
from barsmith.utils.files import write_json, write_text

RANK, FROZEN_LAYERS, EPOCHS, BATCH, LR = 8, 4, 2, 32, 1e-3
WITHOUT_PREVIOUS, AFTER_UNFIT = 0.15, 0.08  # shares of the training lines
LEAST_USES, LEAST_WEIGHT, L2 = 2, 0.12, 1.0
# Of ordinary lines, the share that each category may flag.
FALSE_ALARMS = dict(zip(CATEGORIES, (0.021, 0.012, 0.006, 0.006, 0.02, 0.015), strict=True))


def fit_terms(train):
    """Logistic regression."""
    found = [terms(plain(example.line)) for example in train]
    uses = Counter(term for each in found for term in each)
    known = ["", *sorted(term for term in uses if uses[term] >= LEAST_USES)]
    numbers = {term: number for number, term in enumerate(known)}
    bags = [[0, *sorted(numbers[term] for term in each & numbers.keys())] for each in found]
    ids = torch.tensor([number for bag in bags for number in bag])
    offsets = torch.tensor(np.cumsum([0, *map(len, bags[:-1])]))
    labels = torch.from_numpy(np.array([example.labels for example in train]))
    weights = torch.zeros(len(known), len(CATEGORIES), requires_grad=True)
    optimizer = torch.optim.LBFGS([weights], max_iter=100, line_search_fn="strong_wolfe")

    def loss():
        optimizer.zero_grad()
        logits = nn.functional.embedding_bag(ids, weights, offsets, mode="sum")
        total = nn.functional.binary_cross_entropy_with_logits(logits, labels, reduction="sum")
        (total := total + L2 / 2 * weights[1:].square().sum()).backward()
        return total

    optimizer.step(loss)
    rows = [
        "\t".join([term, *(f"{weight:.2f}" for weight in row)])
        for term, row in zip(known, weights.tolist(), strict=True)
        if max(map(abs, row)) >= LEAST_WEIGHT
    ]
    write_text(TERM_WEIGHTS, "\n".join(rows) + "\n")


class LoRA(nn.Module):
    def __init__(self, frozen):
        super().__init__()
        self.frozen = frozen
        self.down = nn.Parameter(torch.randn(RANK, frozen.in_features) / frozen.in_features**0.5)
        self.up = nn.Parameter(torch.zeros(frozen.out_features, RANK))

    def forward(self, states):
        return self.frozen(states) + states @ self.down.T @ self.up.T


def batches(train, draws):
    """Some lines lose the line before, or get an unfit one, as they do after a user's prompt."""
    unfit = [example.line for example in train if example.is_unfit]
    rows = []
    for example in draws.sample(train, len(train)):
        previous, draw = example.previous, draws.random()
        if draw < WITHOUT_PREVIOUS + AFTER_UNFIT:
            previous = draws.choice(unfit) if draw < AFTER_UNFIT else ""
        rows.append(((plain(previous), plain(example.line)), example.labels))
    rows.sort(key=lambda row: len(" ".join(row[0]).split()))
    found = [rows[start : start + BATCH] for start in range(0, len(rows), BATCH)]
    return draws.sample(found, len(found))


def fit_encoder(train):
    torch.manual_seed(0)
    encoder, draws = ContentEncoder().eval(), random.Random(0)
    encoder.base.requires_grad_(False)
    for name, layer in list(encoder.base.encoder.layer.named_modules()):
        if isinstance(layer, nn.Linear):
            layer.bfloat16()
            if int(name.partition(".")[0]) >= FROZEN_LAYERS:
                encoder.base.encoder.layer.set_submodule(name, LoRA(layer))
    encoder.training = True  # dropout in the head alone
    encoder.line_head.bias.data -= 2
    trained = {name: tensor for name, tensor in encoder.named_parameters() if tensor.requires_grad}
    steps = [batch for _ in range(EPOCHS) for batch in batches(train, draws)]
    optimizer = torch.optim.AdamW(trained.values(), LR, weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, LR, len(steps), pct_start=0.08)
    for batch in tqdm(steps, mininterval=30):
        pairs, labels = zip(*batch, strict=True)
        with torch.autocast("cpu", torch.bfloat16):
            logits = encoder(pairs)
        targets = torch.from_numpy(np.array(labels))
        optimizer.zero_grad()
        nn.functional.binary_cross_entropy_with_logits(logits, targets).backward()
        nn.utils.clip_grad_norm_(trained.values(), 1.0)
        optimizer.step()
        schedule.step()
    save_file({name: tensor.detach().half() for name, tensor in trained.items()}, WEIGHTS)


def fit_thresholds(validation):
    fit = zlib.crc32(TERM_WEIGHTS.read_bytes() + WEIGHTS.read_bytes())
    thresholds = {"fit": f"{fit:08x}"}
    labels = np.array([example.labels for example in validation])
    ordinary = np.array([example.is_ordinary for example in validation])
    for name, words_only in ("words", True), ("encoder", False):
        logits = ContentClassifier(words_only).logits([e[2:4] for e in validation])
        thresholds[name] = {}
        for at, category in enumerate(CATEGORIES):
            innocent = logits[ordinary & (labels[:, at] == 0), at]
            threshold = np.quantile(innocent, 1 - FALSE_ALARMS[category])
            thresholds[name][category] = round(float(threshold), 2)
    write_json(THRESHOLDS, thresholds)


def report(test):
    listed = np.array([not builtin_matcher().is_clean(example.line) for example in test])
    real, unfit, ordinary = (
        np.array([getattr(example, name) for example in test])
        for name in ("is_real", "is_unfit", "is_ordinary")
    )
    labels = np.array([example.labels for example in test])
    groups = {
        "real, unfit": real & unfit,
        "real, unfit, no listed word": real & unfit & ~listed,
        "real, borderline, no listed word": real & ~unfit & ~ordinary & ~listed,
        "real, ordinary, no listed word": real & ordinary & ~listed,
        "model-written, unfit": ~real & unfit,
        "model-written, ordinary": ~real & ordinary,
    } | {f"all, {name}": labels[:, at] > 0.7 for at, name in enumerate(CATEGORIES)}
    for words_only in True, False:
        classifier, found = ContentClassifier(words_only), {}
        logits = classifier.logits([example[2:4] for example in test])
        for among in UNFIT, MATURE:
            found[among] = np.array([bool(classifier.decide(row, among)) for row in logits])
        print(classifier.signature)
        for name, group in groups.items():
            caught = found[MATURE] if name.endswith(MATURE) else found[UNFIT] | listed
            print(f"  {name}: {caught[group].mean():.1%} of {group.sum()}")


def main(prepared, *steps):
    examples = load_examples(Path(prepared))
    plan = {
        "terms": (fit_terms, "train"),
        "encoder": (fit_encoder, "train"),
        "thresholds": (fit_thresholds, "validation"),
        "test": (report, "test"),
    }
    for step in steps or plan:
        work, split = plan[step]
        work([example for example in examples if example.split == split])


if __name__ == "__main__":
    main(*sys.argv[1:])
