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
from torch.nn.functional import binary_cross_entropy_with_logits

from barsmith.phonetics.reading import read_aloud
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
from barsmith.utils.files import write_text

STANZAS = 100  # about this many of each poet are fitted on, so that rap keeps most of the weight
SYNTHETIC = 1500  # of each kind
UNITS = 64
STEPS, BATCH, DRAWS = 4000, 512, 32
FIRST_NOISE, SECOND_NOISE = 0.25, 0.5  # in standard deviations of each feature
DROPOUT, SPARSITY = 0.2, 5e-5
TARGET_WEIGHTS = torch.tensor([1, 0.25, 0.25])
PLAIN_RHYME = 0.92  # by `end_rhyme`; a listener hears such a one anywhere in a short text
UNKNOWN = -1.0


class Example:
    """A labelled verse of MCFlow or stanza of Chicago, or a synthetic text, with its features."""

    def __init__(self, lines: list[str], gold: RapVerse | Stanza | None = None) -> None:
        self.lines, self.gold = lines, gold
        self.spoken = spoken_words(lines)
        self.text = EncodedText.of(self.spoken)
        self.pairs = candidates(self.text)
        self.features = features(self.text, self.pairs)
        a, b = self.pairs.a, self.pairs.b
        self.labels = np.zeros((len(self.spoken),) * 2, np.float32)
        self.labels[a, b] = list(map(self._label, a, b))
        rhyming = (self.labels == 1) & (self.text.word[:, None] != self.text.word)
        self.rhymed = (rhyming.any(0) | rhyming.any(1)).astype(np.float32)

    def _label(self, a: int, b: int) -> float:
        x, y = self.spoken[a], self.spoken[b]
        if isinstance(self.gold, Stanza):
            return self.gold.scheme[x.line] == self.gold.scheme[y.line]
        if x.sound.word == y.sound.word:  # a repeated line end keeps its place in the scheme
            return True
        if self.gold is None:
            said = (read_aloud(" ".join(self.lines[z.line].split()[: z.word + 1])) for z in (x, y))
            score = end_rhyme(*said)
            rhymes = score >= RHYME_THRESHOLD
            if score >= PLAIN_RHYME and not (x.sound.weak_rank or y.sound.weak_rank):
                return True
            if len(self.lines) == 1 or (a in self.text.last_word and b in self.text.last_word):
                return rhymes
            return UNKNOWN if rhymes or x.line == y.line else False
        pair = (x[:2], y[:2])
        return UNKNOWN if pair in self.gold.unscored else pair in self.gold.rhyming


def examples_of(work: Sequence[RapVerse | Stanza]) -> list[Example]:
    """Every verse of a song, or an even sample of a poet's stanzas."""
    return [Example(text.lines, text) for text in work[:: max(1, len(work) // STANZAS)]]


def excerpts(examples: Sequence[Example]) -> list[Example]:
    """Couplets and quatrains from the rap verses, since that is what people most often type."""
    verses = [one.gold for one in examples if isinstance(one.gold, RapVerse)]
    found = (
        verse.excerpt(range(start + offset, start + offset + size))
        for verse in verses
        for start in range(0, len(verse.lines) - 8, 10)
        for offset, size in ((0, 4), (6, 2))
    )
    return [Example(verse.lines, verse) for verse in found]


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
            rhyming = max(others, key=lambda other: end_rhyme(read_aloud(first), read_aloud(other)))
            look_alike = next((other for other in others if other[-2:] == first[-2:]), text[-1])
            text[-1] = rng.choice((text[-1], rhyming, look_alike))
            on_one_line = pool is not lines and rng.random() < 0.25
            found.append(Example([" ".join(text)] if on_one_line else text))
    return found


def targets(example: Example, pairs: Pairs) -> np.ndarray:
    """For each pair: whether it rhymes, and whether each of its words rhymes with anything."""
    labels = example.labels[pairs.a, pairs.b]
    return np.stack([labels, example.rhymed[pairs.a], example.rhymed[pairs.b]], axis=1)


def fit_network(
    examples: Sequence[Example], seen: Sequence[tuple[Pairs, np.ndarray]], noise: float
) -> MLP:
    """The labels are few, so noise, dropout and sparse weights guard against overfitting."""
    y = np.vstack([targets(one, pairs) for one, (pairs, _) in zip(examples, seen, strict=True)])
    known = y[:, 0] != UNKNOWN
    x, y = (
        torch.from_numpy(np.vstack([rows for _, rows in seen])[known]),
        torch.from_numpy(y[known]),
    )
    mean, spread = x.mean(0), x.std(0) + 0.1
    x = (x - mean) / spread

    torch.manual_seed(0)
    hidden, output = torch.nn.Linear(x.shape[1], UNITS), torch.nn.Linear(UNITS, y.shape[1])
    parameters = [*hidden.parameters(), *output.parameters()]
    optimizer = torch.optim.AdamW(parameters, lr=0.01, weight_decay=0.2, fused=True)
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0.01, STEPS)
    # Drawn once, since drawing costs more than a step.
    jitter = noise * torch.randn(DRAWS, BATCH, x.shape[1])
    dropout = (torch.rand(DRAWS, BATCH, UNITS) > DROPOUT) / (1 - DROPOUT)
    for step, batch in enumerate(torch.randint(len(x), (STEPS, BATCH))):
        units = hidden(x[batch] + jitter[step % DRAWS]).relu() * dropout[step % DRAWS]
        loss = binary_cross_entropy_with_logits(output(units), y[batch], TARGET_WEIGHTS)
        optimizer.zero_grad()
        (y.shape[1] * loss + SPARSITY * hidden.weight.abs().sum()).backward()
        optimizer.step()
        schedule.step()

    weights = hidden.weight.T / spread[:, None]  # so that the rows need no scaling later
    layers = (
        torch.vstack([weights, hidden.bias - mean @ weights]),
        torch.cat([output.weight[0], output.bias[:1]]),
    )
    return MLP(*(layer.detach().numpy().round(3) for layer in layers))


def fit(examples: Sequence[Example]) -> RhymeClassifier:
    rap = [one for one in examples if isinstance(one.gold, RapVerse)]  # counts twice
    examples = [*examples, *rap, *excerpts(examples), *synthetic_examples(examples)]
    first = fit_network(
        examples, [(one.pairs, one.features.rows()) for one in examples], FIRST_NOISE
    )
    seen = [second_stage_inputs(first, one.text, one.features) for one in examples]
    return RhymeClassifier(first, fit_network(examples, seen, SECOND_NOISE))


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
