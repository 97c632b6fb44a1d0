"""Cross-validate the rhyme analyser on labelled rap and verse, or fit its weights.

    python scripts/fit_rhyme_classifier.py          # pairwise F1 on songs and poets left out
    python scripts/fit_rhyme_classifier.py --fit    # fit on all, and write weights/classifier.json

BARSMITH_DATA names a folder with rhyme/mcflow and rhyme/chicago. Their readers and scorers are
tools/rhyme_gold.py, beside that folder.
"""

import argparse
import json
import os
import random
import runpy
import sys
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np
import torch

from barsmith.phonetics.syllables import count_syllables
from barsmith.rhyme.classifier import LISTENER, Listener, Network, second_look
from barsmith.rhyme.encoding import Layout, spoken_words
from barsmith.rhyme.families import find_rhymes
from barsmith.rhyme.features import evidence
from barsmith.rhyme.pairs import Pairs, candidates
from barsmith.rhyme.similarity import RHYME_THRESHOLD, end_rhyme
from barsmith.text.words import words
from barsmith.utils.files import write_text

FOLDS = 4
STANZAS = 100  # about this many of each poet are fitted on, so that rap keeps most of the weight
DECOYS = 1500  # of each kind
UNITS = 24
STEPS = 1500
UNKNOWN = -1.0


class Example:
    """A labelled verse of MCFlow or stanza of Chicago, or a decoy, with its evidence."""

    def __init__(self, lines: list[str], gold: Any = None) -> None:
        self.lines, self.gold = lines, gold
        self.spoken = spoken_words(lines)
        self.text = Layout.of(self.spoken)
        self.pairs = candidates(self.text)
        self.rows = evidence(self.text, self.pairs)

    def labels(self, pairs: Pairs) -> list[float]:
        return [self._label(a, b) for a, b in zip(pairs.a, pairs.b, strict=True)]

    def _label(self, a: int, b: int) -> float:
        x, y = self.spoken[a], self.spoken[b]
        if hasattr(self.gold, "scheme"):
            return self.gold.scheme[x.line] == self.gold.scheme[y.line]
        if x.sound.word == y.sound.word:  # a repeated line end keeps its place in the scheme
            return True
        if self.gold is None:
            said = (words(" ".join(self.lines[z.line].split()[: z.word + 1])) for z in (x, y))
            heard = end_rhyme(*said) >= RHYME_THRESHOLD
            if len(self.lines) == 1 or (a in self.text.last_word and b in self.text.last_word):
                return heard
            return UNKNOWN if heard or x.line == y.line else False
        pair = (x[:2], y[:2])
        return UNKNOWN if pair in self.gold.neutral else pair in self.gold.links


def decoys(examples: Sequence[Example]) -> list[Example]:
    """Short texts of unrelated lines or end words, labelled by `end_rhyme`.

    Nearly every line of the corpora has a rhyme, and a listener who met only those would hear one
    in any two lines.
    """
    rng = random.Random(0)
    rap = [line for one in examples if hasattr(one.gold, "links") for line in one.lines]
    lines = [line for line in rap if count_syllables(line.split()[-1])]
    found = []
    for pool in (lines, [line.split()[-1] for line in lines]):
        for _ in range(DECOYS):
            first, *others = rng.sample(pool, 30)
            text = [first, *others[: rng.choice((1, 1, 1, 2, 3))]]
            rhyming = max(others, key=lambda other: end_rhyme(words(first), words(other)))
            look_alike = next((other for other in others if other[-2:] == first[-2:]), text[-1])
            text[-1] = rng.choice((text[-1], rhyming, look_alike))
            on_one_line = pool is not lines and rng.random() < 0.25
            found.append(Example([" ".join(text)] if on_one_line else text))
    return found


def fit_network(examples: Sequence[Example], seen: Sequence[tuple[Pairs, np.ndarray]]) -> Network:
    labels = [y for one, (pairs, _) in zip(examples, seen, strict=True) for y in one.labels(pairs)]
    y = torch.tensor(labels, dtype=torch.float32)
    x = torch.from_numpy(np.vstack([rows for _, rows in seen]))
    x, y = x[y != UNKNOWN], y[y != UNKNOWN]
    mean, spread = x.mean(0), x.std(0) + 0.1
    x = (x - mean) / spread

    torch.manual_seed(0)
    hidden, output = torch.nn.Linear(x.shape[1], UNITS), torch.nn.Linear(UNITS, 1)
    network = torch.nn.Sequential(hidden, torch.nn.ReLU(), output, torch.nn.Flatten(0))
    optimizer = torch.optim.AdamW(network.parameters(), lr=0.01, weight_decay=0.2, fused=True)
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0.01, STEPS)
    for batch in torch.randint(len(x), (STEPS, 512)):
        loss = torch.nn.functional.binary_cross_entropy_with_logits(network(x[batch]), y[batch])
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        schedule.step()

    weights = hidden.weight.T / spread[:, None]  # so that the rows need no scaling later
    layers = (
        torch.vstack([weights, hidden.bias - mean @ weights]),
        torch.cat([output.weight[0], output.bias]),
    )
    return Network(*(layer.detach().numpy().round(3) for layer in layers))


def fit(examples: Sequence[Example]) -> Listener:
    examples = [*examples, *decoys(examples)]
    first = fit_network(examples, [(one.pairs, one.rows) for one in examples])
    seen = [second_look(first, one.text, one.pairs, one.rows) for one in examples]
    return Listener(first, fit_network(examples, seen))


def cross_validate(gold: Any, songs: list, poets: list, examples: list[list[Example]]) -> None:
    """Each song and poet is analysed by a listener that was fitted without it."""
    verses, families, stanzas, schemes = [], [], [], []
    for fold in range(FOLDS):
        held_out = {*range(fold, len(songs), FOLDS)}
        held_out |= {*range(len(songs) + fold, len(examples), FOLDS)}
        listener = fit(
            [one for n, work in enumerate(examples) if n not in held_out for one in work]
        )
        rap = [verse for song in songs[fold::FOLDS] for verse in song]
        poems = [stanza for poet in poets[fold::FOLDS] for stanza in poet]
        found = [find_rhymes(verse.lines, listener).families for verse in rap]
        labelled = [
            " ".join(label or "-" for label in find_rhymes(stanza.words, listener).scheme)
            for stanza in poems
        ]
        report(f"MCFlow, fold {fold}", gold.score_mcflow(rap, found))
        report(f"Chicago, fold {fold}", gold.score_chicago(poems, labelled))
        verses += rap
        families += found
        stanzas += poems
        schemes += labelled
    report("MCFlow", gold.score_mcflow(verses, families))
    report("Chicago", gold.score_chicago(stanzas, schemes))
    report("end_rhyme on MCFlow", score_line_ends(gold, verses))


def score_line_ends(gold: Any, verses: Sequence[Any]) -> Any:
    """`end_rhyme` alone, on neighbouring lines that end in different words."""
    correct = predicted = true = 0
    for verse in verses:
        for line, (a, b) in enumerate(pairwise(verse.lines)):
            pair = ((line, len(a.split()) - 1), (line + 1, len(b.split()) - 1))
            if pair not in verse.neutral and words(a)[-1:] != words(b)[-1:]:
                heard = end_rhyme(words(a), words(b)) >= RHYME_THRESHOLD
                correct += heard and pair in verse.links
                predicted += heard
                true += pair in verse.links
    return gold.Score(correct, predicted, true)


def report(name: str, score: Any) -> None:
    print(
        f"{name:20} precision {score.precision:.3f}  recall {score.recall:.3f}  F1 {score.f1:.3f}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fit", action="store_true")
    args = parser.parse_args()
    data = Path(os.environ.get("BARSMITH_DATA") or sys.exit("skipped: BARSMITH_DATA is unset"))
    gold = SimpleNamespace(**runpy.run_path(str(data.resolve().parent / "tools/rhyme_gold.py")))
    songs = [gold.read_mcflow(path) for path in sorted(data.glob("rhyme/mcflow/*.rap"))]
    poets = [gold.read_chicago(path) for path in sorted(data.glob("rhyme/chicago/*.pgold"))]
    samples = [poet[:: max(1, len(poet) // STANZAS)] for poet in poets]
    examples = [[Example(verse.lines, verse) for verse in song] for song in songs]
    examples += [[Example(stanza.words, stanza) for stanza in poet] for poet in samples]
    if not args.fit:
        cross_validate(gold, songs, poets, examples)
        return
    listener = fit([one for work in examples for one in work])
    stored = [[layer.astype(float).round(3).tolist() for layer in network] for network in listener]
    write_text(LISTENER, json.dumps(stored, separators=(",", ":")).replace("],", "],\n") + "\n")


if __name__ == "__main__":
    main()
