"""Fit the flow model on MCFlow's transcriptions, and write flow/weights.safetensors.

    BARSMITH_DATA=DIR python scripts/fit_flow.py

DIR holds rhyme/mcflow. benchmarks/flow_accuracy.py cross-validates this fit.
"""

import argparse
import random
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain

import numpy as np
import torch
from mcflow import Phrase, Verse, load_songs, phrase_text
from safetensors.numpy import save_file
from torch.nn.functional import dropout, embedding_bag, pad

from barsmith.flow.decoding import GAPS, STEPS, STEPS_IN_BEAT, pair_probabilities
from barsmith.flow.features import SIZES, syllable_features
from barsmith.flow.network import DILATIONS, WEIGHTS, FlowNetwork
from barsmith.flow.placing import padded
from barsmith.rhyme.encoding import encode_line
from barsmith.utils.files import replacing

UNITS = 48
EPOCHS = 12
BATCH = 8  # stanzas
STANZA_PHRASES = (4, 24)
LEARNING_RATE = 0.006
WEIGHT_DECAY = 0.1
DROPOUT = 0.15
FEATURE_DROPOUT = 0.15
JOINED = 0.1

Line = tuple[str, list[int]]  # its text, and its syllables' steps


def labelled(phrase: Phrase) -> Line:
    """A syllable between two steps takes the earlier, and one that was not rapped a neighbour's."""
    steps = []
    for word, sound in zip(phrase, encode_line(phrase_text(phrase)), strict=True):
        count = len(sound.stresses)
        steps += [int(word[at * len(word) // count].onset) % STEPS for at in range(count)]
    return phrase_text(phrase), steps


def stanzas_of(lines: Sequence[Line], rng: random.Random) -> Iterator[list[Line]]:
    """A verse cut at random, with some phrases joined, since a written line often holds two."""
    stanza: list[Line] = []
    left = rng.randint(*STANZA_PHRASES)
    for text, steps in lines:
        if not left:
            yield stanza
            stanza, left = [], rng.randint(*STANZA_PHRASES)
        if stanza and len(stanza[-1][1] + steps) <= STEPS and rng.random() < JOINED:
            before, earlier = stanza.pop()
            text, steps = before + rng.choice((" ", ", ")) + text, earlier + steps
        stanza.append((text, steps))
        left -= 1
    yield stanza


def batches(verses: Sequence[list[Line]], rng: random.Random) -> list[tuple]:
    """One epoch's features, masks and steps, in batches of stanzas of like length."""
    stanzas = [stanza for verse in verses for stanza in stanzas_of(verse, rng)]
    features, _ = syllable_features([[text for text, _ in stanza] for stanza in stanzas])
    steps = [np.concatenate([steps for _, steps in stanza]) for stanza in stanzas]
    pieces = np.split(features, list(accumulate(map(len, steps)))[:-1])
    rows = sorted(zip(pieces, steps, strict=True), key=lambda row: len(row[1]))
    groups = [zip(*rows[at : at + BATCH], strict=True) for at in range(0, len(rows), BATCH)]
    found = [(*padded(features), padded(steps)[0]) for features, steps in groups]
    rng.shuffle(found)
    return found


def _patterns() -> torch.Tensor:
    """The sets of pairs of steps that share an output: by step, gap, and place in the beat."""
    step = np.broadcast_to(np.arange(STEPS), GAPS.shape)
    in_beat = step % STEPS_IN_BEAT
    kinds = (step, GAPS, in_beat, step % 2, step % 8, in_beat + STEPS_IN_BEAT * np.minimum(GAPS, 5))
    return torch.tensor(
        np.array([kind.ravel() == value for kind in kinds for value in np.unique(kind)])
    ).float()


class Trainee(torch.nn.Module):
    """`FlowNetwork`, with dropout and with outputs that pairs of steps share."""

    def __init__(self) -> None:
        super().__init__()
        layers, self.patterns = len(DILATIONS), _patterns()
        self.embeddings = torch.nn.Parameter(0.1 * torch.randn(sum(SIZES.values()), UNITS))
        self.filters = torch.nn.Parameter(0.04 * torch.randn(layers, 3, UNITS, UNITS))
        self.biases = torch.nn.Parameter(torch.zeros(layers, UNITS))
        self.output = torch.nn.Parameter(torch.zeros(UNITS, len(self.patterns)))
        self.output_bias = torch.nn.Parameter(torch.zeros(STEPS * STEPS))

    def forward(self, features: torch.Tensor, present: torch.Tensor) -> torch.Tensor:
        mask, ids = present[..., None].float(), features.flatten(0, 1)
        kept = dropout(torch.ones(ids.shape), FEATURE_DROPOUT)
        hidden = embedding_bag(ids, self.embeddings, mode="sum", per_sample_weights=kept)
        hidden = hidden.view(*present.shape, -1) * mask
        for dilation, taps, bias in zip(DILATIONS, self.filters, self.biases, strict=True):
            wide = pad(hidden, (0, 0, 0, 0, dilation, dilation))
            seen = torch.cat([wide[: len(hidden)], hidden, wide[2 * dilation :]], dim=2)
            change = torch.relu(seen @ taps.flatten(0, 1) + bias)
            hidden = hidden + change * (torch.rand(change.shape) > DROPOUT) * (mask / (1 - DROPOUT))
        scores = (hidden @ self.output @ self.patterns + self.output_bias) * mask
        return scores.unflatten(2, (STEPS, STEPS))

    def network(self) -> FlowNetwork:
        weights = dict(self.named_parameters(), output=self.output @ self.patterns)
        return FlowNetwork(**{name: array.detach().numpy() for name, array in weights.items()})


def likelihood_gradient(scores: np.ndarray, steps: np.ndarray) -> np.ndarray:
    """That of a CRF's negative log-likelihood: the expected pairs of steps, less the true ones."""
    gradient = pair_probabilities(scores)
    before = np.vstack([(steps[:1] - 2) % STEPS, steps[:-1]])
    gradient[*np.indices(steps.shape), before, steps] -= 1
    return gradient


def fit(verses: Sequence[Verse], seed: int = 0) -> FlowNetwork:
    torch.manual_seed(seed)
    rng = random.Random(seed)
    lines = [[line for line in map(labelled, verse) if line[1]] for verse in verses]
    model = Trainee()
    optimizer = torch.optim.AdamW(model.parameters(), weight_decay=WEIGHT_DECAY, fused=True)
    for epoch in range(EPOCHS):
        for number, (features, present, steps) in enumerate(todo := batches(lines, rng)):
            done = (epoch + (number + 1) / len(todo)) / EPOCHS
            optimizer.param_groups[0]["lr"] = LEARNING_RATE * min(20 * done, 1 - done)
            scores = model(torch.from_numpy(features), torch.from_numpy(present))
            optimizer.zero_grad()
            scores.backward(torch.from_numpy(likelihood_gradient(scores.detach().numpy(), steps)))
            optimizer.step()
    return model.network()


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    network = fit(list(chain.from_iterable(load_songs())))
    with replacing(WEIGHTS) as draft:
        save_file({name: array.astype(np.float16) for name, array in vars(network).items()}, draft)


if __name__ == "__main__":
    main()
