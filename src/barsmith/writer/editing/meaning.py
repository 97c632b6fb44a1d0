"""Checks that a rewritten line still says what the original did."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from barsmith.text.words import words
from barsmith.utils.hub import pretrained

NLI_MODEL = "cross-encoder/nli-deberta-v3-xsmall"
MOST_CONTRADICTION, LEAST_ENTAILMENT = 0.5, 0.8
MOST_TOKENS = 192
NEGATIONS = frozenset(words("no not never nothing nothin' nothin none nobody neither nor without"))


class MeaningCheck:
    """By natural language inference; or, with `words_only`, by the words of negation alone."""

    def __init__(self, words_only: bool = False) -> None:
        self.words_only = words_only

    def keeps(self, original: str, rewrites: Sequence[str], must_entail: bool) -> list[bool]:
        """No rewrite may contradict it. `must_entail` asks for entailment both ways too."""
        kept = [_negations(rewrite) == _negations(original) for rewrite in rewrites]
        if self.words_only or not rewrites:
            return kept
        same = [original] * len(rewrites)
        forward = self._infer(same, rewrites)
        fits = forward["contradiction"] < MOST_CONTRADICTION
        if must_entail:
            backward = self._infer(rewrites, same)
            fits &= torch.minimum(forward["entailment"], backward["entailment"]) > LEAST_ENTAILMENT
        return [a and b for a, b in zip(kept, fits.tolist(), strict=True)]

    @torch.inference_mode()
    def _infer(self, premises: Sequence[str], hypotheses: Sequence[str]) -> dict[str, torch.Tensor]:
        model, tokenizer = _load()
        batch = tokenizer(
            list(premises),
            list(hypotheses),
            padding=True,
            truncation=True,
            max_length=MOST_TOKENS,
            return_tensors="pt",
        )
        probabilities = model(**batch).logits.softmax(1)
        return {label: probabilities[:, at] for at, label in model.config.id2label.items()}


@cache
def _load() -> tuple[Any, Any]:
    model = pretrained(AutoModelForSequenceClassification, NLI_MODEL, dtype=torch.float32)
    return model.eval(), pretrained(AutoTokenizer, NLI_MODEL)


def _negations(line: str) -> int:
    return sum(word in NEGATIONS or word.endswith("n't") for word in words(line))
