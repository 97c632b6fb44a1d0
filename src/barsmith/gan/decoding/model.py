"""Writing verses with a trained generator."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import torch

from barsmith.conf.gan import Loss
from barsmith.conf.paths import EMBEDDINGS
from barsmith.conf.settings import Decoding
from barsmith.gan.data.embeddings import Embeddings
from barsmith.gan.data.terms import terms
from barsmith.gan.network.constants import BREAK, LOSSES, MOST_WORDS, UNKNOWN
from barsmith.gan.network.generator import Generator
from barsmith.generation.line_by_line import PartialVerse, sample_lines, start_verses
from barsmith.generation.request import Request
from barsmith.safety.gate import Gate
from barsmith.utils.hardware import device_of
from barsmith.utils.model_files import loading_model

_BATCH = 256


@dataclass(frozen=True)
class GanModel:
    embeddings: Embeddings
    generator: Generator
    temperature: float

    def continue_verses(
        self, prompts: Sequence[Sequence[str]], request: Request, gate: Gate | None
    ) -> list[Iterator[str]]:
        verses = start_verses(prompts, request, gate)
        # Rounding depends on the batch, so the first verse is alone, as in a single `write`.
        batches = [verses[:1], *(verses[at : at + _BATCH] for at in range(1, len(verses), _BATCH))]
        return [lines for batch in batches for lines in sample_lines(batch, self._next_lines)]

    def _next_lines(self, verses: list[PartialVerse]) -> list[str]:
        device = self.generator.vectors.device
        draws = [[verse.rng.random() for _ in range(MOST_WORDS)] for verse in verses]
        noise = torch.tensor(draws, device=device)
        contexts = torch.tensor([self._context(verse.context) for verse in verses], device=device)
        return [
            " ".join(self.embeddings.words[word] for word in line if word != BREAK)
            for line in self.generator.write(contexts, self.temperature, noise).tolist()
        ]

    def _context(self, verse: list[str]) -> list[int]:
        size = self.generator.context
        ids = [UNKNOWN] * size + [BREAK]
        for line in verse[-size:]:
            ids += [*self.embeddings.encode(terms(line)), BREAK]
        return ids[-size:]


def load_model(folder: Path, settings: Decoding, loss: Loss | None = None) -> GanModel:
    """`folder` is models/gan, or models/pretrained for a generator before adversarial training."""
    decode, embeddings = settings.gan_decode, Embeddings.load(folder.with_name(EMBEDDINGS.name))
    with loading_model(folder, [f"{each}.safetensors" for each in LOSSES]):
        generator = Generator.load(folder / f"{loss or decode.loss}.safetensors")
    return GanModel(embeddings, generator.to(device_of(settings.hardware)), decode.temperature)
