"""Raply's decoder: top-k sampling for many prompts at once, each at its own pace."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median_high
from typing import Self

import torch
from tqdm import tqdm

from barsmith.conf.hardware import Hardware
from barsmith.conf.lm import Sampling
from barsmith.generation.interface import Allowed, GrowingVerse
from barsmith.lm.decoding.batch import TextBatch
from barsmith.lm.decoding.inference import for_inference
from barsmith.lm.network.attention import choose_attention
from barsmith.lm.network.loading import LanguageModel, load
from barsmith.raply.format import MARKER, as_text

BATCH = 64
CONTEXT_TOKENS = 400
WIDEST = 800  # tokens, after which a batch starts again from its contexts


@dataclass
class _Row:
    verse: GrowingVerse
    line: list[int] = field(default_factory=list)
    owed: list[int] = field(default_factory=list)  # given tokens that are still to be read


class Raply:
    def __init__(self, model: LanguageModel, settings: Sampling) -> None:
        self.model, self.settings = model, settings
        choose_attention(model.network, model.network.device)
        tokenizer = model.tokenizer
        self.marker = model.encode(MARKER)
        texts = tokenizer.batch_decode([[token] for token in range(len(tokenizer))])
        breaks = {token for token, text in enumerate(texts) if "\n" in text or "\r" in text}
        self.stops = breaks | {self.marker[0], tokenizer.eos_token_id}
        self.stop_index = torch.tensor(sorted(self.stops))

    @classmethod
    def load(cls, folder: Path, settings: Sampling, hardware: Hardware) -> Self:
        return cls(for_inference(load(folder), hardware), settings)

    def continue_verses(
        self, prompts: Sequence[Sequence[str]], bars: int, seed: int, allowed: Allowed = None
    ) -> list[list[str]]:
        """Each prompt's lines, then new ones up to `bars`. Lines not `allowed` are drawn again."""
        generator = torch.Generator().manual_seed(seed)
        verses = [GrowingVerse(prompt, bars, allowed) for prompt in prompts]
        # Prompts of one length share a batch with little padding.
        rows = [_Row(verse) for verse in verses if not verse.is_done]
        rows.sort(key=lambda row: len(self._context(row)))
        starts = range(0, len(rows), BATCH)
        for start in tqdm(starts, desc="sampling", unit="batch", disable=len(starts) < 2):
            unfinished = rows[start : start + BATCH]
            while unfinished:
                self._write(unfinished, generator)
        return [verse.lines for verse in verses]

    def _write(self, rows: list[_Row], generator: torch.Generator) -> None:
        """Go on until the batch is full. Rows leave the list as they finish."""
        contexts = [self._context(row) for row in rows]
        # The longer prompts are read on while the others write, which saves padding.
        usual = median_high(map(len, contexts))
        batch = TextBatch(self.model.network, [context[:usual] for context in contexts])
        for row, context in zip(rows, contexts, strict=True):
            row.owed = context[usual:]
        while batch.width < WIDEST:
            tokens = self._draw(batch.logits, rows, generator)
            for place in reversed(range(len(rows))):
                tokens[place] = self._next_token(rows[place], tokens[place], batch, place)
                if rows[place].verse.is_done:
                    batch.drop(place)
                    rows[place], tokens[place] = rows[-1], tokens[-1]
                    del rows[-1], tokens[-1]
            if not rows:
                return
            batch.extend(tokens)

    def _next_token(self, row: _Row, drawn: int, batch: TextBatch, place: int) -> int:
        """The token that was drawn, unless one of the prompt or the marker is due."""
        if not row.owed and (drawn in self.stops or len(row.line) == self.settings.max_tokens):
            if not row.verse.offer(" ".join(self.model.tokenizer.decode(row.line).split())):
                batch.take_back(place, len(self.marker) + len(row.line))
            row.line, row.owed = [], list(self.marker)
        if row.owed:
            return row.owed.pop(0)
        row.line.append(drawn)
        return drawn

    def _context(self, row: _Row) -> list[int]:
        earlier = self.model.encode(as_text(row.verse.lines))[-CONTEXT_TOKENS:]
        return [self.model.tokenizer.eos_token_id, *earlier, *self.marker, *row.line]

    @torch.inference_mode()
    def _draw(
        self, logits: torch.Tensor, rows: list[_Row], generator: torch.Generator
    ) -> list[int]:
        short = [
            place for place, row in enumerate(rows) if len(row.line) < self.settings.min_tokens
        ]
        logits[torch.tensor(short, dtype=torch.long)[:, None], self.stop_index] = -torch.inf
        best, tokens = logits.topk(min(self.settings.top_k, logits.shape[1]))
        chances = (best.float().cpu() / self.settings.temperature).softmax(1)
        return tokens.cpu().gather(1, chances.multinomial(1, generator=generator))[:, 0].tolist()
