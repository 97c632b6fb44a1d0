"""Raply's decoder: top-k sampling, a line at a time, for many prompts at once."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Self

import torch
from tqdm import tqdm

from barsmith.errors import UserError
from barsmith.gpt2.format import MARKER, as_text
from barsmith.gpt2.loading import LanguageModel, for_inference, load
from barsmith.gpt2.settings import Sampling
from barsmith.gpt2.tree import ROOT, TokenTree
from barsmith.training.settings import Hardware
from barsmith.words import words

ATTEMPTS = 40
CONTEXT_TOKENS = 400
TREE_TOKENS = 3000
"""A token attends over the whole tree, so very large batches stop paying."""


class Raply:
    def __init__(self, model: LanguageModel, settings: Sampling) -> None:
        self.model, self.settings = model, settings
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
        self,
        prompts: Sequence[Sequence[str]],
        bars: int,
        seed: int,
        allowed: Callable[[str], bool] | None = None,
    ) -> list[list[str]]:
        """Each prompt's lines, then new ones up to `bars`. Lines not `allowed` are drawn again."""
        generator = torch.Generator().manual_seed(seed)
        verses = [list(prompt) for prompt in prompts]
        size = max(1, TREE_TOKENS // (bars * 16))
        starts = range(0, len(verses), size)
        for start in tqdm(starts, desc="sampling", unit="batch", disable=len(starts) < 2):
            self._finish(verses[start : start + size], bars, generator, allowed)
        return verses

    def _finish(
        self,
        verses: list[list[str]],
        bars: int,
        generator: torch.Generator,
        allowed: Callable[[str], bool] | None,
    ) -> None:
        tree = TokenTree(self.model.network)
        tips = [ROOT] * len(verses)
        failures = [0] * len(verses)
        while open_rows := [row for row, verse in enumerate(verses) if len(verse) < bars]:
            if any(len(tree.ancestors[tips[row]]) > 1.5 * CONTEXT_TOKENS for row in open_rows):
                tree, tips = TokenTree(self.model.network), [ROOT] * len(verses)
            branches = [
                (tips[row], (self._context(verses[row]) if tips[row] == ROOT else []) + self.marker)
                for row in open_rows
            ]
            drawn = self._draw_lines(tree, branches, generator)
            for row, (tip, line) in zip(open_rows, drawn, strict=True):
                if words(line) and (allowed is None or allowed(line)):
                    verses[row].append(line)
                    tips[row], failures[row] = tip, 0
                    continue
                failures[row] += 1
                if failures[row] == ATTEMPTS:
                    raise UserError(
                        f"the model wrote no acceptable line in {ATTEMPTS} tries; "
                        "ban fewer words, or try another prompt or --seed"
                    )

    def _context(self, lines: Sequence[str]) -> list[int]:
        ids = self.model.encode(as_text(lines))
        return [self.model.tokenizer.eos_token_id, *ids[-CONTEXT_TOKENS:]]

    def _draw_lines(
        self, tree: TokenTree, branches: list[tuple[int, list[int]]], generator: torch.Generator
    ) -> list[tuple[int, str]]:
        """One line after each branch, with the node at which it ends."""
        tips, logits = tree.grow(branches)
        lines: list[list[int]] = [[] for _ in branches]
        rows = list(range(len(branches)))
        for length in range(self.settings.max_tokens):
            tokens = self._draw_tokens(logits, length >= self.settings.min_tokens, generator)
            going = {row: t for row, t in zip(rows, tokens, strict=True) if t not in self.stops}
            if not going:
                break
            rows = list(going)
            nodes, logits = tree.grow([(tips[row], [going[row]]) for row in rows])
            for row, node in zip(rows, nodes, strict=True):
                tips[row] = node
                lines[row].append(going[row])
        texts = self.model.tokenizer.batch_decode(lines)
        return [(tip, " ".join(text.split())) for tip, text in zip(tips, texts, strict=True)]

    def _draw_tokens(
        self, logits: torch.Tensor, may_stop: bool, generator: torch.Generator
    ) -> list[int]:
        if not may_stop:
            logits = logits.index_fill(1, self.stop_index.to(logits.device), -torch.inf)
        best, tokens = logits.topk(min(self.settings.top_k, logits.shape[1]))
        chances = (best.float().cpu() / self.settings.temperature).softmax(1)
        return tokens.cpu().gather(1, chances.multinomial(1, generator=generator))[:, 0].tolist()
