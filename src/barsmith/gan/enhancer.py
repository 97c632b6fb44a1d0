"""Rhyme enhancement: BERT proposes line endings, and the best rhyme among them is taken."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from transformers import AutoTokenizer, BertForMaskedLM

from barsmith.conf.gan import EnhanceSettings
from barsmith.conf.hardware import Hardware
from barsmith.gan.bert.masking import logits_at, tokenize
from barsmith.gan.decoding.rhyme_score import rhyme_scores, sounds
from barsmith.text.words import WORD, straighten, words
from barsmith.utils.hardware import device_of, dtype_of
from barsmith.utils.hub import pretrained
from barsmith.utils.model_files import TRANSFORMERS_FILES, loading_model

Allowed = Callable[[str], bool] | None

_CANDIDATES = "candidates.json"
_BATCH = 64
_MOST_PIECES = 12  # a longer word after a mask could push it out of BERT's window
_DEFAULTS, _ANY_HARDWARE = EnhanceSettings(), Hardware()


@dataclass
class _Source:
    """A line to rewrite. Each of its masked words is to rhyme with one of `targets`."""

    verse: list[str]
    place: int
    targets: list[str]
    spans: list[re.Match[str]]
    """The words that are not settled yet. The last of them are the masked ones."""

    def masked(self, tokenizer: Any) -> tuple[str, ...]:
        seen = [span.group().lower() for span in self.spans[: -len(self.targets)]]
        settled = [
            word if len(tokenizer.tokenize(word)) <= _MOST_PIECES else tokenizer.unk_token
            for word in words(self.verse[self.place][self.spans[-1].end() :])
        ]
        return (*seen, *[tokenizer.mask_token] * len(self.targets), *settled)

    def settle(self, choices: Iterable[str], allowed: Allowed) -> None:
        """Put the first allowed choice in the last mask, if it comes before the word there."""
        line, span = self.verse[self.place], self.spans.pop()
        self.targets.pop()
        for word in choices:
            if word == span.group().lower():
                return
            capital = word == "i" or (span.start() == 0 and line[0].isupper())
            draft = line[: span.start()] + (word.title() if capital else word) + line[span.end() :]
            if allowed is None or allowed(draft):
                self.verse[self.place] = draft
                return


class Enhancer:
    def __init__(
        self, bert: Any, tokenizer: Any, candidates: list[str], settings: EnhanceSettings
    ) -> None:
        self.bert, self.tokenizer, self.settings = bert.eval(), tokenizer, settings
        self._words = np.array(candidates, dtype=object)
        self._ids = tokenizer.convert_tokens_to_ids(candidates)
        self._sounds = sounds(candidates)

    @classmethod
    def load(
        cls, models: Path, settings: EnhanceSettings = _DEFAULTS, hardware: Hardware = _ANY_HARDWARE
    ) -> "Enhancer":
        folder = models / "bert"
        with loading_model(folder, [*TRANSFORMERS_FILES, _CANDIDATES]):
            candidates = json.loads((folder / _CANDIDATES).read_bytes())
            bert = pretrained(BertForMaskedLM, folder, dtype=dtype_of(hardware))
            enhancer = cls(bert, pretrained(AutoTokenizer, folder), candidates, settings)
        bert.to(device_of(hardware))
        return enhancer

    def enhance(
        self, verses: Sequence[Sequence[str]], keep: Sequence[int], allowed: Allowed = None
    ) -> list[list[str]]:
        """Rewrite the end of lines 2, 4, … to rhyme with lines 1, 3, …

        The first `keep[i]` lines of verse i stay as they are, and so does a word that no allowed
        candidate beats.
        """
        enhanced = [list(verse) for verse in verses]
        sources = [
            _Source(verse, place, before[-min(self.settings.masked_words, len(spans)) :], spans)
            for verse, kept in zip(enhanced, keep, strict=True)
            for place in range(1, len(verse), 2)
            if place >= kept
            and (before := words(verse[place - 1]))
            and (spans := list(WORD.finditer(straighten(verse[place]))))
        ]
        # Masks are filled backwards, so that BERT leads each word into the new ending.
        while sources := [source for source in sources if source.targets]:
            for source, ranked in self._rank(sources):
                source.settle(self._rhymes(source, ranked), allowed)
        return enhanced

    def _rank(self, sources: list[_Source]) -> Iterator[tuple[_Source, np.ndarray]]:
        """Each line with the candidates for its last mask, in BERT's order."""
        count = min(self.settings.candidates, len(self._ids))
        # The paper's generator writes a few lines over and over, and BERT reads each once.
        by_line: dict[tuple[str, ...], list[_Source]] = {}
        for source in sources:
            by_line.setdefault(source.masked(self.tokenizer), []).append(source)
        lines = sorted(by_line, key=len)
        for start in range(0, len(lines), _BATCH):
            batch = lines[start : start + _BATCH]
            ids = tokenize(self.tokenizer, batch).to(self.bert.device)
            masks = ids == self.tokenizer.mask_token_id
            last = masks & (masks.cumsum(1) == masks.sum(1, keepdim=True))
            with torch.inference_mode():
                logits = logits_at(self.bert, ids, last)[:, self._ids]
            for line, ranked in zip(batch, logits.topk(count).indices.cpu().numpy(), strict=True):
                yield from ((source, ranked) for source in by_line[line])

    def _rhymes(self, source: _Source, ranked: np.ndarray) -> np.ndarray:
        """The candidates that score at all, best first. The line's own word has rank 0."""
        target, own = source.targets[-1], source.spans[-1].group().lower()
        target_sounds, own_sounds = sounds([target, own])
        choices = np.concatenate([[own], self._words[ranked]])
        table = np.vstack([own_sounds, self._sounds[ranked]])
        scores = rhyme_scores(target_sounds, table, choices == target, self.settings)
        return choices[np.argsort(-scores, kind="stable")[: np.count_nonzero(scores)]]
