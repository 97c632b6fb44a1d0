"""Raply's decoder: top-k sampling for many prompts at once, each at its own pace."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from statistics import median_high

import torch

from barsmith.conf.lm import Sampling
from barsmith.conf.settings import Decoding
from barsmith.generation.line_by_line import PartialVerse, start_verses
from barsmith.generation.request import Request
from barsmith.lm.decoding.batch import TextBatch
from barsmith.lm.decoding.inference import for_inference
from barsmith.lm.network.attention import choose_attention
from barsmith.lm.network.loading import LanguageModel, load
from barsmith.raply.format import MARKER, as_text
from barsmith.safety.gate import Gate
from barsmith.utils.model_files import CAUSAL_MODEL_FILES, loading_model

BATCH = 64
CONTEXT_TOKENS = 400
WIDEST = 800  # tokens, after which a batch starts again from its contexts


@dataclass
class _Row:
    verse: PartialVerse
    context: list[int]  # the tokens that its batch starts from
    line: list[int] = field(default_factory=list)
    forced: list[int] = field(default_factory=list)  # given tokens that are still to be read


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

    def continue_verses(
        self, prompts: Sequence[Sequence[str]], request: Request, gate: Gate | None
    ) -> list[Iterator[str]]:
        verses = start_verses(prompts, request, gate)
        # Rounding depends on the batch, and a person's first verse must be that of a single write.
        alone = 0 if gate is None else 1
        steps = chain(self._steps(verses[:alone]), self._steps(verses[alone:]))
        return [verse.new_lines(steps) for verse in verses]

    def _steps(self, verses: Sequence[PartialVerse]) -> Iterator[None]:
        rows = [_Row(verse, self._context(verse)) for verse in verses if not verse.is_done]
        rows.sort(key=lambda row: len(row.context))  # so that a batch has little padding
        for start in range(0, len(rows), BATCH):
            unfinished = rows[start : start + BATCH]
            while unfinished:
                yield from self._batch_steps(unfinished)
                for row in unfinished:
                    row.context = self._context(row.verse) + row.line

    def _batch_steps(self, rows: list[_Row]) -> Iterator[None]:
        """A token a step, until the batch is too wide. Rows leave the list as they finish."""
        # The longer prompts are read on while the others write, which saves padding.
        usual = median_high(len(row.context) for row in rows)
        batch = TextBatch(self.model.network, [row.context[:usual] for row in rows])
        for row in rows:
            row.forced = row.context[usual:]
        while batch.width < WIDEST:
            tokens = self._draw(batch.logits, rows)
            for place in reversed(range(len(rows))):
                tokens[place] = self._next_token(rows[place], tokens[place], batch, place)
                if rows[place].verse.is_done:
                    batch.drop(place)
                    rows[place], tokens[place] = rows[-1], tokens[-1]
                    del rows[-1], tokens[-1]
            yield
            if not rows:
                return
            batch.extend(tokens)

    def _next_token(self, row: _Row, drawn: int, batch: TextBatch, place: int) -> int:
        """The token that was drawn, unless one of the prompt or the marker is due."""
        if not row.forced and (drawn in self.stops or len(row.line) == self.settings.max_tokens):
            if not row.verse.offer(" ".join(self.model.tokenizer.decode(row.line).split())):
                batch.take_back(place, len(self.marker) + len(row.line))
            row.line, row.forced = [], list(self.marker)
        if row.forced:
            return row.forced.pop(0)
        row.line.append(drawn)
        return drawn

    def _context(self, verse: PartialVerse) -> list[int]:
        earlier = self.model.encode(as_text(verse.lines))[-CONTEXT_TOKENS:]
        return [self.model.start_token, *earlier, *self.marker]

    @torch.inference_mode()
    def _draw(self, logits: torch.Tensor, rows: list[_Row]) -> list[int]:
        short = [
            place for place, row in enumerate(rows) if len(row.line) < self.settings.min_tokens
        ]
        logits[torch.tensor(short, dtype=torch.long)[:, None], self.stop_index] = -torch.inf
        best, tokens = logits.topk(min(self.settings.top_k, logits.shape[1]))
        chances = (best.float().cpu() / self.settings.temperature).softmax(1)
        # A row that reads given tokens draws nothing, so its noise does not depend on its batch.
        return [
            choices[0] if row.forced else row.verse.rng.choices(choices, weights)[0]
            for row, choices, weights in zip(rows, tokens.tolist(), chances.tolist(), strict=True)
        ]


def load_model(folder: Path, settings: Decoding) -> Raply:
    with loading_model(folder, CAUSAL_MODEL_FILES):
        model = load(folder)
    return Raply(for_inference(model, settings.hardware, int8=True), settings.sampling)
