"""Rhyme enhancement: BERT proposes line endings, and the best rhyme among them is taken."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from transformers import AutoTokenizer, BertForMaskedLM

from barsmith.gan.masked import logits_at, tokenize
from barsmith.gan.penalties import rhyme_scores, sounds
from barsmith.gan.settings import EnhanceSettings
from barsmith.gan.verses import Allowed
from barsmith.training.hardware import device_of, dtype_of
from barsmith.training.hub import pretrained
from barsmith.training.settings import Hardware
from barsmith.words import WORD, straighten, words

_BATCH = 64
_DEFAULTS, _ANY_HARDWARE = EnhanceSettings(), Hardware()


@dataclass
class _Source:
    """A line that is to rhyme with `target`, and the words at its end that are still masked."""

    verse: list[str]
    place: int
    target: str
    spans: list[re.Match[str]]
    masks: int

    @property
    def words(self) -> list[str]:
        return [word.lower() for word in WORD.findall(straighten(self.verse[self.place]))]

    def fill(self, choices: Iterable[str], allowed: Allowed) -> bool:
        """Put the first allowed choice in the last mask. True if that changed the line."""
        line, span = self.verse[self.place], self.spans.pop()
        self.masks -= 1
        for word in choices:
            if word == span.group().lower():
                break
            capital = word == "i" or (span.start() == 0 and line[0].isupper())
            draft = line[: span.start()] + (word.title() if capital else word) + line[span.end() :]
            if allowed is None or allowed(draft):
                self.verse[self.place] = draft
                return True
        return False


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
        candidates = json.loads((folder / "candidates.json").read_text(encoding="utf-8"))
        bert = pretrained(BertForMaskedLM, folder, dtype=dtype_of(hardware))
        tokenizer = pretrained(AutoTokenizer, folder)
        return cls(bert.to(device_of(hardware)), tokenizer, candidates, settings)

    def enhance(
        self, verses: Sequence[Sequence[str]], keep: Sequence[int], allowed: Allowed = None
    ) -> list[list[str]]:
        """Rewrite the end of lines 2, 4, … to rhyme with lines 1, 3, …

        The first `keep[i]` lines of verse i stay as they are, and so does a line for which no
        allowed candidate beats its own last word.
        """
        enhanced = [list(verse) for verse in verses]
        sources = [
            _Source(verse, place, before[-1], spans, min(self.settings.masked_words, len(spans)))
            for verse, kept in zip(enhanced, keep, strict=True)
            for place in range(1, len(verse), 2)
            if place >= kept
            and (before := words(verse[place - 1]))
            and (spans := list(WORD.finditer(straighten(verse[place]))))
        ]
        sources = [
            source
            for source, ranked in self._rank(sources)
            if source.fill(self._rhymes(source, ranked), allowed)
        ]
        # The other masks are filled backwards, so that each word leads into the new ending.
        while sources := [source for source in sources if source.masks]:
            for source, ranked in self._rank(sources):
                source.fill(self._words[ranked], allowed)
        return enhanced

    def _rank(self, sources: list[_Source]) -> Iterator[tuple[_Source, np.ndarray]]:
        """Each line with the candidates for its last mask, in BERT's order."""
        count = min(self.settings.candidates, len(self._ids))
        lines = sorted(((self._masked(source), source) for source in sources), key=_length)
        for start in range(0, len(lines), _BATCH):
            masked, batch = zip(*lines[start : start + _BATCH], strict=True)
            ids = tokenize(self.tokenizer, masked).to(self.bert.device)
            masks = ids == self.tokenizer.mask_token_id
            last = masks & (masks.cumsum(1) == masks.sum(1, keepdim=True))
            with torch.inference_mode():
                logits = logits_at(self.bert, ids, last)[:, self._ids]
            yield from zip(batch, logits.topk(count).indices.cpu().numpy(), strict=True)

    def _masked(self, source: _Source) -> list[str]:
        line, end = source.words, len(source.spans)
        line[end - source.masks : end] = [self.tokenizer.mask_token] * source.masks
        return line

    def _rhymes(self, source: _Source, ranked: np.ndarray) -> np.ndarray:
        """The candidates that score at all, best first. The line's own word has rank 0."""
        own = source.words[-1]
        target, own_sounds = sounds([source.target, own])
        choices = np.concatenate([[own], self._words[ranked]])
        table = np.vstack([own_sounds, self._sounds[ranked]])
        scores = rhyme_scores(target, table, choices == source.target, self.settings)
        return choices[np.argsort(-scores, kind="stable")[: np.count_nonzero(scores)]]


def _length(masked: tuple[list[str], _Source]) -> int:
    """Roughly a line's tokens: lines of one length share a batch without padding."""
    return sum(1 + 2 * word.count("'") for word in masked[0])
