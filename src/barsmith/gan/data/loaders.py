"""The paper's five loaders, as word ids."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from safetensors.numpy import load_file, save_file

from barsmith.gan.network.constants import BREAK, MARKERS
from barsmith.utils.errors import UserError
from barsmith.utils.files import replacing

if TYPE_CHECKING:
    from barsmith.conf.gan import DataSettings

Lines = list[list[int]]
_WIDTH = 48  # the words of a line or sentence that the discriminator reads


@dataclass(frozen=True)
class Loaders:
    generator_train: np.ndarray
    """A stream of lines, each ended by BREAK."""
    generator_validation: np.ndarray
    discriminator_train: np.ndarray
    """Pairs of a rap line and a news sentence, padded with BREAK: (pairs, 2, words)."""
    discriminator_validation: np.ndarray
    adversarial_lines: np.ndarray
    adversarial_prompts: np.ndarray
    """One for each of the real lines above: in turn lyrics, news and random words."""

    def save(self, path: Path) -> None:
        with replacing(path) as draft:
            save_file(vars(self), draft)

    @classmethod
    def load(cls, path: Path) -> "Loaders":
        return cls(**load_file(path))


def shuffled_lines(documents: Sequence[Sequence[str]], most: int | None, seed: int) -> list[str]:
    """Whole songs or articles in a random order, so that a later cut divides at most one."""
    order = random.Random(seed).sample(documents, len(documents))
    return [line for document in order for line in document][:most]


def build_loaders(
    rap: Lines, songs: Lines, news: Lines, vocabulary: int, settings: "DataSettings", seed: int
) -> Loaders:
    cut = round(len(rap) * settings.generator_share)
    swapped = min(round(cut * settings.song_share), len(songs))
    pairs = min(len(rap) - cut, len(news))

    def hold_out(lines: Lines) -> tuple[Lines, Lines]:
        held = round(len(lines) / (settings.train_per_validation + 1))
        return lines[held:], lines[:held]

    rap_train, rap_held = hold_out(rap[: cut - swapped])
    song_train, song_held = hold_out(songs[:swapped])
    paired_train, paired_held = hold_out(rap[cut : cut + pairs])
    news_train, news_held = hold_out(news[:pairs])
    validation = _stream(rap_held + song_held)
    if not paired_held or len(validation) <= settings.context:
        raise UserError(
            f"{len(rap)} rap lines and {len(news)} news sentences leave the GAN nothing to "
            "validate on; add text to corpus.rap or corpus.news"
        )

    real = rap_train + rap[cut - swapped : cut] + paired_train + rap[cut + pairs :]
    rng = np.random.default_rng(seed)
    prompts = rng.integers(len(MARKERS), vocabulary, (len(real), settings.context), dtype=np.int32)
    for turn, source in enumerate((_stream(real), _stream(news_train))):
        ends = rng.choice(np.flatnonzero(source == BREAK), (len(prompts[turn::3]), 1))
        prompts[turn::3] = source.take(ends + np.arange(1 - settings.context, 1), mode="wrap")
    prompts[:, -1] = BREAK
    return Loaders(
        generator_train=_stream(rap_train + song_train),
        generator_validation=validation,
        discriminator_train=np.stack([_padded(paired_train), _padded(news_train)], axis=1),
        discriminator_validation=np.stack([_padded(paired_held), _padded(news_held)], axis=1),
        adversarial_lines=_padded(real),
        adversarial_prompts=prompts,
    )


def _stream(lines: Lines) -> np.ndarray:
    return np.array([word for line in lines for word in (*line, BREAK)], dtype=np.int32)


def _padded(lines: Lines) -> np.ndarray:
    rows = np.full((len(lines), _WIDTH), BREAK, dtype=np.int32)
    for row, line in zip(rows, lines, strict=True):
        row[: len(line)] = line[:_WIDTH]
    return rows
