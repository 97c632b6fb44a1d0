"""The step of the bar on which each syllable of a text falls."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, chain, groupby, islice

import numpy as np
from numpy.typing import NDArray

from barsmith.flow.decoding import best_steps
from barsmith.flow.features import syllable_features
from barsmith.flow.network import FlowNetwork, fitted_network
from barsmith.flow.stress import stress_pattern
from barsmith.rhyme.rimes import Ints

# A passage is a stanza, or a piece of a very long one. These two keep memory flat.
_LONGEST_PASSAGE = 512  # syllables
_BATCH = 16  # passages


def likely_flow(
    lines: Sequence[str], stanzas: Iterable[int] = (), network: FlowNetwork | None = None
) -> list[list[int]]:
    """For each line, each syllable's step in its bar, 0 to 15.

    Each stanza is placed by itself. One ends at a line with no syllable, and after each of the
    numbers of lines in `stanzas`.
    """
    lengths = [len(stress_pattern(line)) for line in lines]
    ends = set(accumulate(stanzas))
    numbers = accumulate(not length or at in ends for at, length in enumerate(lengths))
    spoken = (row for row in zip(numbers, lines, lengths, strict=True) if row[2])
    groups = [list(rows) for _, rows in groupby(spoken, key=lambda row: row[0])]
    if not groups:
        return [[] for _ in lines]
    features, _ = syllable_features([[line for _, line, _ in rows] for rows in groups])
    stops = list(accumulate(sum(length for *_, length in rows) for rows in groups))
    passages = [
        stanza[start : start + _LONGEST_PASSAGE]
        for stanza in np.split(features, stops[:-1])
        for start in range(0, len(stanza), _LONGEST_PASSAGE)
    ]
    steps = chain.from_iterable(_place(passages, network or fitted_network()))
    return [list(islice(steps, length)) for length in lengths]


def padded(passages: Sequence[Ints]) -> tuple[Ints, NDArray[np.bool_]]:
    """The passages side by side, by syllable and passage, and where each has a syllable."""
    lengths = list(map(len, passages))
    present = np.arange(max(lengths))[:, None] < lengths
    batch = np.zeros((*present.shape, *passages[0].shape[1:]), np.intp)
    batch.swapaxes(0, 1)[present.T] = np.concatenate(passages)
    return batch, present


def _place(passages: Sequence[Ints], network: FlowNetwork) -> list[list[int]]:
    by_length = sorted(range(len(passages)), key=lambda number: len(passages[number]))
    placed: dict[int, list[int]] = {}
    for start in range(0, len(passages), _BATCH):
        numbers = by_length[start : start + _BATCH]
        features, present = padded([passages[number] for number in numbers])
        flows = best_steps(network.scores(features, present), present.sum(axis=0))
        placed.update(zip(numbers, flows, strict=True))
    return [placed[number] for number in range(len(passages))]
