"""Writing verses with a trained generator."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import torch

from barsmith.conf.gan import DecodeSettings
from barsmith.gan.data.embeddings import Embeddings
from barsmith.gan.data.terms import terms
from barsmith.gan.network.constants import BREAK, UNKNOWN
from barsmith.gan.network.generator import Generator
from barsmith.generation.interface import Allowed
from barsmith.generation.line_by_line import grow_verses

_BATCH = 256
_DEFAULTS = DecodeSettings()


@dataclass(frozen=True)
class GanModel:
    embeddings: Embeddings
    generator: Generator
    temperature: float

    @classmethod
    def load(
        cls, models: Path, settings: DecodeSettings = _DEFAULTS, folder: str = "gan"
    ) -> "GanModel":
        """`folder` is `pretrained` for the generator as it was before adversarial training."""
        embeddings = Embeddings.load(models / "embeddings")
        generator = Generator.load(models / folder / f"{settings.loss}.safetensors")
        return cls(embeddings, generator, settings.temperature)

    def continue_verses(
        self, prompts: Sequence[Sequence[str]], bars: int, seed: int, allowed: Allowed = None
    ) -> list[list[str]]:
        rng = torch.Generator().manual_seed(seed)

        def next_lines(verses: list[list[str]]) -> list[str]:
            contexts = torch.tensor([self._context(verse) for verse in verses])
            return [
                " ".join(self.embeddings.words[word] for word in line if word != BREAK)
                for batch in contexts.split(_BATCH)
                for line in self.generator.write(batch, self.temperature, rng).tolist()
            ]

        return grow_verses(prompts, bars, next_lines, allowed)

    def _context(self, verse: list[str]) -> list[int]:
        size = self.generator.context
        ids = [UNKNOWN] * size + [BREAK]
        for line in verse[-size:]:
            ids += [*self.embeddings.encode(terms(line)), BREAK]
        return ids[-size:]
