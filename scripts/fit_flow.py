"""Fit the flow model on MCFlow's transcriptions, and write flow/weights.safetensors.

    BARSMITH_DATA=DIR python scripts/fit_flow.py

DIR holds rhyme/mcflow. benchmarks/flow_accuracy.py cross-validates this fit.
"""

import argparse
import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

import numpy as np
import torch
from mcflow import Phrase, Verse, load_songs, phrase_text
from safetensors.numpy import save
from torch.nn.functional import dropout, embedding_bag, pad

from barsmith.flow.bar import GAPS, SAME_IN_BAR, SAME_IN_BEAT, STEPS, STEPS_IN_BEAT
from barsmith.flow.crf import CRF, Pairs
from barsmith.flow.features import COUNTS, SIZES, syllable_features
from barsmith.flow.network import DILATIONS, WEIGHTS, FlowNetwork
from barsmith.flow.parallels import PARALLELS, parallel_votes
from barsmith.flow.stanzas import Sounds, Stanzas, sound_rows
from barsmith.rhyme.tokens import encode_line
from barsmith.utils.files import replacing

# There are only 34,000 syllables: a larger network, or a longer fit, does worse on unseen songs.
MEMBERS = 3  # networks, whose scores are averaged
UNITS = 24
EPOCHS = 8
BATCH = 8  # stanzas
LEARNING_RATE = 0.012
WEIGHT_DECAY = 0.4
DROPOUT = 0.2
STANZA_PHRASES = (4, 24)
JOINED_PHRASES = 0.1
SHARED_STEP_PENALTY = 3.0  # the transcriptions have faster notes, which a flow has no place for
VOTE_EPOCHS = 2
VOTE_LEARNING_RATE = 0.03


class Line(NamedTuple):
    sounds: np.ndarray
    steps: list[int]


Batch = tuple[Stanzas, np.ndarray]  # with each syllable's true step


def labelled(phrase: Phrase) -> Line:
    """A syllable between two steps takes the earlier, and one that was not rapped a neighbour's."""
    steps, text = [], phrase_text(phrase)
    for word, sound in zip(phrase, encode_line(text), strict=True):
        count = len(sound.stresses)
        steps += [int(word[at * len(word) // count].onset) % STEPS for at in range(count)]
    return Line(sound_rows([text])[0], steps)


def random_stanzas(verse: Sequence[Line], rng: random.Random) -> Iterator[list[Line]]:
    """A verse cut at random, with some phrases joined, since a written line often holds two.

    MCFlow has no punctuation, so half of the joins are given a comma.
    """
    while verse:
        length = rng.randint(*STANZA_PHRASES)
        stanza, verse, rest = [verse[0]], verse[length:], verse[1:length]
        for line in rest:
            if len(stanza[-1].steps + line.steps) <= STEPS and rng.random() < JOINED_PHRASES:
                first = stanza.pop()
                line = Line(np.vstack([first.sounds, line.sounds]), first.steps + line.steps)
                Sounds(*line.sounds.T).pause[len(first.steps) - 1] = rng.randint(0, 1)
            stanza.append(line)
        yield stanza


def batches(verses: Sequence[list[Line]], epochs: int, rng: random.Random) -> list[Batch]:
    found = []
    for _ in range(epochs):
        stanzas = [stanza for verse in verses for stanza in random_stanzas(verse, rng)]
        rng.shuffle(stanzas)
        for start in range(0, len(stanzas), BATCH):
            batch = stanzas[start : start + BATCH]
            steps = np.concatenate([line.steps for line in chain.from_iterable(batch)])
            found.append((Stanzas([[line.sounds for line in stanza] for stanza in batch]), steps))
    return found


def output_patterns() -> torch.Tensor:
    """The sets of pairs of steps that share an output: by step, gap, and place in the beat."""
    step = np.broadcast_to(np.arange(STEPS), GAPS.shape)
    in_beat = step % STEPS_IN_BEAT
    kinds = (step, GAPS, in_beat, step % 2, step % 8, in_beat + STEPS_IN_BEAT * np.minimum(GAPS, 5))
    patterns = [kind.ravel() == value for kind in kinds for value in np.unique(kind)]
    return torch.tensor(np.array(patterns)).float()


def embedding_mixtures() -> torch.Tensor:
    """Each embedding as a mixture of parameters, so that rare values learn from others."""
    blocks = []
    for name, size in SIZES.items():
        block = torch.eye(size)
        if name in COUNTS:  # near counts are alike
            block = (-(torch.arange(size)[:, None] - torch.arange(size)).abs() / 1.5).softmax(1)
        elif name in ("weak_word", "vowel", "coda"):
            block *= 0.4
        if name == "weak_word":  # all weak words share the last parameter
            block[0, 0] = block[1:, -1] = 1
        blocks.append(block)
    return torch.block_diag(*blocks)


class Member(torch.nn.Module):
    """`FlowNetwork.scores`, with dropout and shared parameters."""

    def __init__(self) -> None:
        super().__init__()
        layers, self.patterns, self.mixtures = (
            len(DILATIONS),
            output_patterns(),
            embedding_mixtures(),
        )
        self.embeddings = torch.nn.Parameter(0.03 * torch.randn(len(self.mixtures), UNITS))
        self.filters = torch.nn.Parameter(0.04 * torch.randn(layers, 3, UNITS, UNITS))
        self.biases = torch.nn.Parameter(torch.zeros(layers, UNITS))
        self.outputs = torch.nn.Parameter(torch.zeros(2, UNITS, len(self.patterns)))
        self.output_biases = torch.nn.Parameter(torch.zeros(2, STEPS * STEPS))

    def forward(self, stanzas: Stanzas) -> list[torch.Tensor]:
        ids = torch.from_numpy(syllable_features(stanzas).T.copy())
        kept = dropout(torch.ones(ids.shape), DROPOUT, self.training)
        embeddings = self.mixtures @ self.embeddings
        hidden = embedding_bag(ids, embeddings, mode="sum", per_sample_weights=kept)
        _, before, after = (torch.from_numpy(places[:, None]) for places in stanzas.in_stanza)
        for dilation, taps, bias in zip(DILATIONS, self.filters, self.biases, strict=True):
            wide = pad(hidden, (0, 0, dilation, dilation))
            earlier = wide[: len(hidden)] * (before >= dilation)
            later = wide[2 * dilation :] * (after >= dilation)
            change = torch.relu(torch.hstack([earlier, hidden, later]) @ taps.flatten(0, 1) + bias)
            hidden = hidden + dropout(change, DROPOUT, self.training)
        heads = zip(
            (hidden, hidden[stanzas.line_ends]), self.outputs, self.output_biases, strict=True
        )
        return [
            torch.addmm(bias, rows, out @ self.patterns).view(-1, STEPS, STEPS)
            for rows, out, bias in heads
        ]


@torch.no_grad()
def averaged(members: Sequence[Member]) -> FlowNetwork:
    """One wide network with the members side by side. Its parallels have no vote yet."""
    filters = torch.stack([member.filters.flatten(1, 2).mT for member in members], dim=1)
    outputs = torch.cat([member.outputs @ member.patterns for member in members], dim=1)
    output_biases = sum(member.output_biases for member in members).numpy() / len(members)
    output_biases[0] -= SHARED_STEP_PENALTY * SAME_IN_BAR.ravel()
    return FlowNetwork(
        embeddings=torch.hstack([one.mixtures @ one.embeddings for one in members]).numpy(),
        filters=filters.numpy(),
        biases=torch.stack([member.biases for member in members], dim=1).numpy(),
        outputs=outputs.numpy() / len(members),
        output_biases=output_biases,
        vote_weights=np.zeros(0, np.float32),
    )


def likelihood_gradient(probabilities: Pairs, stanzas: Stanzas, steps: np.ndarray) -> Pairs:
    """Of the whole flow's negative log-likelihood: the expected pairs, less the true ones."""
    previous = np.where(stanzas.in_stanza.before, np.roll(steps, 1), (steps - 2) % STEPS)
    syllables, lines = (array.copy() for array in probabilities)
    ends = stanzas.line_ends
    syllables[np.arange(len(steps)), previous, steps] -= 1
    lines[np.arange(len(ends)), previous[ends + 1 - stanzas.line_lengths], steps[ends]] -= 1
    return Pairs(syllables, lines)


def place_gradient(
    scores: Pairs, probabilities: Pairs, stanzas: Stanzas, steps: np.ndarray
) -> Pairs:
    """Of each syllable's own log loss, in the beat and in the bar.

    The probabilities' Jacobian is symmetric, so one nudge of the scores gives the gradient.
    """
    by_step, nudge = probabilities.by_step(), 0.005
    slope = sum(
        weight * right / ((by_step * right).sum(axis=1, keepdims=True) + 0.1)
        for right, weight in ((SAME_IN_BEAT[steps], 1), (SAME_IN_BAR[steps], 0.3))
    )
    nudged = CRF(scores.favouring(nudge * slope), stanzas).pair_probabilities()
    return Pairs(*((a - b) / nudge for a, b in zip(probabilities, nudged, strict=True)))


def schedule(optimizer: torch.optim.Optimizer, updates: int) -> torch.optim.lr_scheduler.LambdaLR:
    return torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda done: min(20 * (done + 1) / updates, 1 - done / updates)
    )


def fit_member(todo: Sequence[Batch]) -> Member:
    member = Member()
    optimizer = torch.optim.AdamW(
        member.parameters(), LEARNING_RATE, weight_decay=WEIGHT_DECAY, fused=True
    )
    rates = schedule(optimizer, len(todo))
    for stanzas, steps in todo:
        outputs = member(stanzas)
        scores = Pairs(*(output.detach().numpy() for output in outputs))
        probabilities = CRF(scores, stanzas).pair_probabilities()
        gradients = zip(
            likelihood_gradient(probabilities, stanzas, steps),
            place_gradient(scores, probabilities, stanzas, steps),
            strict=True,
        )
        optimizer.zero_grad()
        torch.autograd.backward(outputs, [torch.from_numpy(a + b) for a, b in gradients])
        optimizer.step()
        rates.step()
    return member


def fit_vote_weights(network: FlowNetwork, todo: Sequence[Batch]) -> np.ndarray:
    """Two numbers for each kind of parallel: how it draws to its step, and to its beat's."""
    draws = torch.from_numpy(np.stack([SAME_IN_BAR, SAME_IN_BEAT], axis=2))
    scores = (network.scores(stanzas) for stanzas, _ in todo)
    strengths = torch.zeros(PARALLELS, 2, requires_grad=True)
    optimizer = torch.optim.Adam([strengths], VOTE_LEARNING_RATE)
    rates = schedule(optimizer, len(todo))

    def vote_weights() -> torch.Tensor:
        return torch.einsum("kd,std->kst", strengths, draws).flatten(0, 1)

    for (stanzas, steps), first in zip(todo, scores, strict=True):
        votes = parallel_votes(stanzas, CRF(first, stanzas).step_probabilities())
        bonus = torch.from_numpy(votes).flatten(1) @ vote_weights()
        second = first.favouring(bonus.detach().numpy())
        gradient = place_gradient(second, CRF(second, stanzas).pair_probabilities(), stanzas, steps)
        optimizer.zero_grad()
        bonus.backward(torch.from_numpy(gradient.by_step()))
        optimizer.step()
        rates.step()
    return vote_weights().detach().numpy()


def fit(verses: Sequence[Verse]) -> FlowNetwork:
    torch.manual_seed(0)
    rng = random.Random(0)
    lines = [[line for line in map(labelled, verse) if line.steps] for verse in verses]
    network = averaged([fit_member(batches(lines, EPOCHS, rng)) for _ in range(MEMBERS)])
    return replace(
        network, vote_weights=fit_vote_weights(network, batches(lines, VOTE_EPOCHS, rng))
    )


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    network = fit(list(chain.from_iterable(load_songs())))
    stored = {name: array.astype(np.float16, order="C") for name, array in vars(network).items()}
    with replacing(WEIGHTS) as draft:
        draft.write_bytes(save(stored))


if __name__ == "__main__":
    main()
