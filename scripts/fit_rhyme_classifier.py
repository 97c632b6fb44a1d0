"""Fit the rhyme classifier on labelled rap and poetry, and write weights/classifier.json.

    BARSMITH_DATA=DIR python scripts/fit_rhyme_classifier.py

DIR holds rhyme/mcflow and rhyme/chicago. benchmarks/rhyme_accuracy.py cross-validates this fit.
"""

import argparse
import json
import random
from collections.abc import Sequence

import numpy as np
import torch
from rhyme_labels import RapVerse, Stanza, load_corpora

from barsmith.phonetics.syllables import count_syllables
from barsmith.rhyme.classifier import (
    CLASSIFIER_WEIGHTS,
    MLP,
    RhymeClassifier,
    second_stage_inputs,
)
from barsmith.rhyme.encoding import EncodedText, spoken_words
from barsmith.rhyme.features import features
from barsmith.rhyme.pairs import Pairs, candidates
from barsmith.rhyme.similarity import RHYME_THRESHOLD, end_rhyme
from barsmith.text.words import words
from barsmith.utils.files import write_text

STANZAS = 100  # about this many of each poet are fitted on, so that rap keeps most of the weight
SYNTHETIC = 1500  # of each kind
UNITS = 24
STEPS = 1500
UNKNOWN = -1.0


class Example:
    """A labelled verse of MCFlow or stanza of Chicago, or a synthetic text, with its features."""

    def __init__(self, lines: list[str], gold: RapVerse | Stanza | None = None) -> None:
        self.lines, self.gold = lines, gold
        self.spoken = spoken_words(lines)
        self.text = EncodedText.of(self.spoken)
        self.pairs = candidates(self.text)
        self.rows = features(self.text, self.pairs)

    def labels(self, pairs: Pairs) -> list[float]:
        return [self._label(a, b) for a, b in zip(pairs.a, pairs.b, strict=True)]

    def _label(self, a: int, b: int) -> float:
        x, y = self.spoken[a], self.spoken[b]
        if isinstance(self.gold, Stanza):
            return self.gold.scheme[x.line] == self.gold.scheme[y.line]
        if x.sound.word == y.sound.word:  # a repeated line end keeps its place in the scheme
            return True
        if self.gold is None:
            said = (words(" ".join(self.lines[z.line].split()[: z.word + 1])) for z in (x, y))
            rhymes = end_rhyme(*said) >= RHYME_THRESHOLD
            if len(self.lines) == 1 or (a in self.text.last_word and b in self.text.last_word):
                return rhymes
            return UNKNOWN if rhymes or x.line == y.line else False
        pair = (x[:2], y[:2])
        return UNKNOWN if pair in self.gold.unscored else pair in self.gold.rhyming


def examples_of(work: Sequence[RapVerse | Stanza]) -> list[Example]:
    """Every verse of a song, or an even sample of a poet's stanzas."""
    return [Example(text.lines, text) for text in work[:: max(1, len(work) // STANZAS)]]


def synthetic_examples(examples: Sequence[Example]) -> list[Example]:
    """Short texts of unrelated lines or end words, labelled by `end_rhyme`.

    Nearly every line of the corpora has a rhyme, and a classifier fitted only on those would
    find one in any two lines.
    """
    rng = random.Random(0)
    rap = [line for one in examples if isinstance(one.gold, RapVerse) for line in one.lines]
    lines = [line for line in rap if count_syllables(line.split()[-1])]
    found = []
    for pool in (lines, [line.split()[-1] for line in lines]):
        for _ in range(SYNTHETIC):
            first, *others = rng.sample(pool, 30)
            text = [first, *others[: rng.choice((1, 1, 1, 2, 3))]]
            rhyming = max(others, key=lambda other: end_rhyme(words(first), words(other)))
            look_alike = next((other for other in others if other[-2:] == first[-2:]), text[-1])
            text[-1] = rng.choice((text[-1], rhyming, look_alike))
            on_one_line = pool is not lines and rng.random() < 0.25
            found.append(Example([" ".join(text)] if on_one_line else text))
    return found


def fit_network(examples: Sequence[Example], seen: Sequence[tuple[Pairs, np.ndarray]]) -> MLP:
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
    return MLP(*(layer.detach().numpy().round(3) for layer in layers))


def fit(examples: Sequence[Example]) -> RhymeClassifier:
    examples = [*examples, *synthetic_examples(examples)]
    first = fit_network(examples, [(one.pairs, one.rows) for one in examples])
    seen = [second_stage_inputs(first, one.text, one.pairs, one.rows) for one in examples]
    return RhymeClassifier(first, fit_network(examples, seen))


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    songs, poets = load_corpora()
    classifier = fit([example for work in (*songs, *poets) for example in examples_of(work)])
    stored = [
        [layer.astype(float).round(3).tolist() for layer in network] for network in classifier
    ]
    write_text(
        CLASSIFIER_WEIGHTS, json.dumps(stored, separators=(",", ":")).replace("],", "],\n") + "\n"
    )


if __name__ == "__main__":
    main()
