"""A language model that never writes, and says how much each word of a verse surprises it."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pad_sequence
from tqdm import tqdm
from transformers import PreTrainedModel, PreTrainedTokenizerBase

from barsmith.text.words import words

BATCH_TOKENS = 1024


class _EncodedPassage(NamedTuple):
    ids: list[int]
    word_indices: list[int]  # for each token after the first, the word that it belongs to
    line_lengths: list[int]


class Judge:
    """Reads lines in lower case and without punctuation, so that style of typing costs nothing."""

    def __init__(self, model: PreTrainedModel, tokenizer: PreTrainedTokenizerBase) -> None:
        self._model = model.eval()
        self._tokenizer = tokenizer

    def word_bits(self, passages: Sequence[Sequence[str]]) -> list[list[list[float]]]:
        """Bits by passage, line and word. A line's last word also pays for the line break."""
        encoded = [self._encode(lines) for lines in passages]
        order = sorted(range(len(encoded)), key=lambda index: -len(encoded[index].ids))
        bits: dict[int, list[list[float]]] = {}
        with tqdm(total=len(order), desc="judging", disable=None, leave=False) as progress:
            while len(bits) < len(order):
                waiting = order[len(bits) :]
                batch = waiting[: max(1, BATCH_TOKENS // len(encoded[waiting[0]].ids))]
                costs = self._token_bits([encoded[index].ids for index in batch])
                for index, row in zip(batch, costs, strict=True):
                    bits[index] = _by_word(encoded[index], row)
                progress.update(len(batch))
        return [bits[index] for index in range(len(encoded))]

    def first_tokens(self, text: str, count: int) -> str:
        return first_tokens(self._tokenizer, text, count)

    def _encode(self, lines: Sequence[str]) -> _EncodedPassage:
        rows = [words(line) for line in lines]
        pieces = [
            " " * (place > 0) + word + "\n" * (place == len(row) - 1)
            for row in rows
            for place, word in enumerate(row)
        ]
        encoded = self._tokenizer(
            "".join(pieces), add_special_tokens=False, return_offsets_mapping=True
        )
        piece_ends = np.cumsum([len(piece) for piece in pieces])
        word_indices = np.searchsorted(piece_ends, [end for _, end in encoded["offset_mapping"]])
        start = self._tokenizer.bos_token_id
        ids = [self._tokenizer.eos_token_id if start is None else start, *encoded["input_ids"]]
        return _EncodedPassage(ids, word_indices.tolist(), [len(row) for row in rows])

    @torch.inference_mode()
    def _token_bits(self, rows: Sequence[list[int]]) -> list[list[float]]:
        """Each token's cost. A passage longer than the context is read in overlapping windows."""
        # Padding stands on the right, where a causal model cannot see it, so no mask is needed.
        ids = pad_sequence([torch.tensor(row) for row in rows], batch_first=True)
        ids = ids.to(self._model.device)
        context = self._model.config.max_position_embeddings
        nats = torch.zeros(ids.shape)
        done = 1
        while done < ids.shape[1]:
            start = max(0, done - context // 2)
            window = ids[:, start : start + context]
            logits = self._model(window, use_cache=False).logits[:, done - start - 1 : -1]
            stop = start + window.shape[1]
            for row, scores in enumerate(logits):
                targets = ids[row, done:stop]
                nats[row, done:stop] = cross_entropy(scores.float(), targets, reduction="none")
            done = stop
        bits: list[list[float]] = (nats[:, 1:] / math.log(2)).tolist()
        return bits


def _by_word(passage: _EncodedPassage, token_bits: list[float]) -> list[list[float]]:
    totals = [0.0] * sum(passage.line_lengths)
    for word, bits in zip(passage.word_indices, token_bits, strict=False):
        totals[word] += bits
    remaining = iter(totals)
    return [[next(remaining) for _ in range(length)] for length in passage.line_lengths]


def first_tokens(tokenizer: PreTrainedTokenizerBase, text: str, count: int) -> str:
    """The start of a text, as a decoder that stops after so many tokens would leave it."""
    ids = tokenizer.encode(text, add_special_tokens=False, split_special_tokens=True)
    return str(tokenizer.decode(ids[:count]))
