"""The paper's score for a rhyme candidate: s0 × p_length × p_priority × p_identity."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from barsmith.conf.gan import EnhanceSettings
from barsmith.phonetics.espeak import espeak_phones
from barsmith.phonetics.phones import CONSONANTS, VOWELS, syllabify

_CODES = {phoneme: code for code, phoneme in enumerate(VOWELS + CONSONANTS, start=1)}
_MOST_PHONEMES = 24


def sounds(words: Sequence[str]) -> np.ndarray:
    """A row for each word: the codes of its phonemes, last first, then zeros."""
    table = np.zeros((len(words), _MOST_PHONEMES), dtype=np.int8)
    phones = espeak_phones(words)
    for row, word in zip(table, words, strict=True):
        codes = [
            _CODES[phoneme]
            for onset, vowel, coda, _ in syllabify(phones[word])
            for phoneme in (*onset, vowel, *coda)
        ][-_MOST_PHONEMES:]
        row[: len(codes)] = codes[::-1]
    return table


def shared_phonemes(target: np.ndarray, candidates: np.ndarray) -> np.ndarray:
    """s0: the identical phonemes in a row, counted back from the end of both words."""
    same = (candidates == target) & (target != 0)
    shared: np.ndarray = np.logical_and.accumulate(same, axis=1).sum(axis=1)
    return shared


def length_penalty(target: ArrayLike, candidate: ArrayLike, w1: float) -> np.ndarray:
    return _fade(w1 * np.abs(np.subtract(target, candidate)))


def priority_penalty(rank: ArrayLike, w2: float) -> np.ndarray:
    return _fade(np.multiply(w2, rank))


def identity_penalty(is_target: ArrayLike, w3: float) -> np.ndarray:
    return np.where(is_target, w3, 1.0)


def rhyme_scores(
    target: np.ndarray, candidates: np.ndarray, is_target: np.ndarray, settings: EnhanceSettings
) -> np.ndarray:
    """Scores for `candidates`, which are rows of `sounds` in BERT's order, the best first."""
    lengths = np.count_nonzero(candidates, axis=1)
    scores: np.ndarray = (
        shared_phonemes(target, candidates)
        * length_penalty(np.count_nonzero(target), lengths, settings.w1)
        * priority_penalty(np.arange(len(candidates)), settings.w2)
        * identity_penalty(is_target, settings.w3)
    )
    return scores


def _fade(amount: np.ndarray) -> np.ndarray:
    faded: np.ndarray = 1 - 2 / np.pi * np.arctan(amount)
    return faded
