"""Lyrics as arrays: where each spoken word stands, and how it sounds."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

import numpy as np

from barsmith.rhyme.rimes import PRECEDING_VOWELS, Column, Ints
from barsmith.rhyme.tokens import (
    NUMBER_SIZE,
    RIME_WIDTH,
    SYLLABLE_WIDTH,
    EncodedToken,
    SyllableColumn,
    encode_line,
    unpacked,
)
from barsmith.text.words import AD_LIB, words

_UNSPACED_PAUSE = re.compile(r"(?<=[^\W\d_][\w'’])(?:[—–―…,;/]|--|\.\.\.)(?=[^\W\d_]{2})")
_PAUSE_MARK = re.compile(r"[—–―…,;/.-]\S")  # far quicker to rule out

Position = tuple[int, int]  # a line, and an index into its `split()`


class SpokenWord(NamedTuple):
    """A token that can rhyme."""

    line: int
    word: int
    sound: EncodedToken


def mask_words(text: str) -> str:
    """Take out the words, but leave every token and character in its place."""
    return re.sub(r"\S", "-", text)


def spoken_words(lines: Sequence[str]) -> list[SpokenWord]:
    """The words that have a syllable, less the bracketed ad-libs of a line.

    Two words with only a dash or a comma between them are heard apart, but share an index.
    """
    found = []
    for number, line in enumerate(lines):
        if "(" in line and words(AD_LIB.sub("", line)):
            line = AD_LIB.sub(lambda ad_lib: mask_words(ad_lib[0]), line)
        indices: Sequence[int] = range(len(line))
        if _PAUSE_MARK.search(line) and _UNSPACED_PAUSE.search(line):
            pieces = [_UNSPACED_PAUSE.split(token) for token in line.split()]
            indices = [index for index, token in enumerate(pieces) for _ in token]
            line = " ".join(chain.from_iterable(pieces))
        sounds = zip(indices, encode_line(line), strict=False)
        found += [SpokenWord(number, word, sound) for word, sound in sounds if sound.stresses]
    return found


@dataclass(frozen=True)
class EncodedText:
    # One entry a word.
    line: Ints  # counting only lines that have a spoken word
    start: Ints  # the number of its first syllable in the text
    stop: Ints
    weak_rank: Ints
    word: Ints
    usage: Ints
    spelling: Ints
    # One entry a line.
    first_word: Ints
    last_word: Ints
    # One entry a syllable.
    vowel_codes: Ints
    consonants: Ints
    syllable_word: Ints
    # One entry a rime.
    rimes: Ints
    rime_word: Ints
    rime_syllable: Ints
    onset: Ints
    rhyming_sounds: Ints

    @classmethod
    def of(cls, spoken: Sequence[SpokenWord]) -> "EncodedText":
        numbers, _, sounds = zip(*spoken, strict=True)
        stresses, weak_rank, word, usage, _, syllables, rimes, spelling = zip(*sounds, strict=True)
        starts_line = np.array(numbers) != np.array((-1, *numbers[:-1]))
        first_word, line = starts_line.nonzero()[0], starts_line.cumsum() - 1
        lengths = np.fromiter(map(len, stresses), np.intp)
        start = lengths.cumsum() - lengths
        by_syllable = unpacked(syllables, SYLLABLE_WIDTH)
        stream = by_syllable[:, SyllableColumn.VOWEL_CODE].copy()
        rows = unpacked(rimes, RIME_WIDTH)
        rime_counts = np.fromiter(map(len, rimes), np.intp) // (RIME_WIDTH * NUMBER_SIZE)
        rime_word = np.repeat(np.arange(len(spoken)), rime_counts)
        rime_syllable = start[rime_word] + rows[:, len(Column)]
        # Across words, but not across lines.
        for back, column in enumerate(PRECEDING_VOWELS, start=1):
            inside = rime_syllable - back >= start[first_word[line[rime_word]]]
            rows[:, column] = stream.take(rime_syllable - back, mode="clip") * inside
        return cls(
            line=line,
            start=start,
            stop=start + lengths,
            weak_rank=np.array(weak_rank),
            word=np.array(word),
            usage=np.array(usage),
            spelling=unpacked(spelling, len(spelling[0]) // NUMBER_SIZE),
            first_word=first_word,
            last_word=np.append(first_word[1:], len(spoken)) - 1,
            vowel_codes=stream,
            consonants=by_syllable[:, SyllableColumn.ONSET :],
            syllable_word=np.repeat(np.arange(len(spoken)), lengths),
            rimes=np.ascontiguousarray(rows[:, : len(Column)]),
            rime_word=rime_word,
            rime_syllable=rime_syllable,
            onset=rows[:, -2],
            rhyming_sounds=rows[:, -1],
        )
