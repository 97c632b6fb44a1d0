"""Lyrics as arrays: where each spoken word stands, and how it sounds."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from typing import NamedTuple
from zlib import crc32

import numpy as np

from barsmith.phonetics.pronounce import pronounce, shifts_stress
from barsmith.phonetics.reading import read_aloud, read_tokens
from barsmith.phonetics.stress import WEAK_RANKS
from barsmith.phonetics.syllables import Syllable
from barsmith.rhyme.rimes import (
    CONSONANT_IDS,
    PRECEDING_VOWELS,
    Accent,
    AccentedSyllable,
    Column,
    Ints,
    pronunciations,
    rime,
    rime_starts,
    vowel_code,
)
from barsmith.rhyme.usage import usage_row
from barsmith.text.words import AD_LIB, words

_OLD_SPELLING = str.maketrans("yvw", "iuu", "'")
_DOUBLED = re.compile(r"(.)(?=\1)")
_SILENT_E = re.compile(r"(?:(?<=[aeiou].)|(?<=[aeiou]..))e(?=[sd]?$)")
_LAST_LETTERS = re.compile(r"([aeiou]*)([^aeiou]*)$")
_PLURAL = re.compile("(?<=[ptkfθ])s$|(?<=[bdɡvðmnŋl])z$")
_UNSPACED_PAUSE = re.compile(r"(?<=[^\W\d_][\w'’])(?:[—–―…,;/]|--|\.\.\.)(?=[^\W\d_]{2})")
_RIME_WIDTH = len(Column) + 3
_LONGEST_KEPT_LINE = 300  # characters
_STRESS_DIGITS = {Accent.PRIMARY: "1", Accent.SECONDARY: "2"}


Position = tuple[int, int]  # a line, and an index into its `split()`


class EncodedToken(NamedTuple):
    """What is the same wherever a token, one piece of `line.split()`, occurs."""

    stresses: str  # a digit a syllable: 0 none, 1 primary, 2 secondary
    vowel_codes: tuple[int, ...]  # a syllable each, as in the VOWEL_BEFORE column
    consonants: bytes  # a row a syllable: see `_consonants`
    rimes: tuple[tuple[int, ...], ...]  # the columns, the syllable's number, its onset and sounds
    packed_rimes: bytes
    weak_rank: int  # 0 unless it is a weak word
    word: int  # a checksum of its letters
    usage: int  # its row in the table of usage
    spelling: bytes  # checksums of its spelt endings


def encode_line(line: str) -> tuple[EncodedToken, ...]:
    """The sound of each piece of `line.split()`."""
    return (_encode_short_line if len(line) <= _LONGEST_KEPT_LINE else _encode_line)(line)


def _encode_line(line: str) -> tuple[EncodedToken, ...]:
    tokens = read_tokens(line)
    return tuple(
        _encode(said, before[-1] if said and before and shifts_stress(said[0]) else "")
        for before, said in zip([(), *tokens], tokens, strict=False)
    )


_encode_short_line = lru_cache(maxsize=4096)(_encode_line)  # rhyme, stress and flow all ask


@lru_cache(maxsize=200_000)
def _encode(parts: tuple[str, ...], before: str) -> EncodedToken:
    variants = pronunciations(parts, before)
    accented = variants[0]
    rimes = dict.fromkeys(
        (
            *rime(variant, at),
            max(0, at + len(accented) - len(variant)),
            _checksum("".join(variant[at][0].onset)),
            _checksum(_rhyming_sounds(variant[at:])),
        )
        for variant in variants
        for at in rime_starts(variant)
    )
    letters = plain_letters(parts)
    return EncodedToken(
        "".join(_STRESS_DIGITS.get(accent, "0") for _, accent in accented),
        tuple(map(vowel_code, accented)),
        _packed(_consonants(syllable) for syllable, _ in accented),
        tuple(rimes),
        _packed(rimes),
        WEAK_RANKS.get("".join(parts).strip("'"), 0),
        _checksum(letters),
        usage_row(letters),
        _packed([map(_checksum, _spelt_endings(letters))]),
    )


def plain_letters(said: Sequence[str]) -> str:
    return "".join(said).replace("'", "").replace(".", "")


def _consonants(syllable: Syllable) -> tuple[int, ...]:
    """The ids of the onset's first sound and the coda's, and the coda's checksum and length."""
    onset, _, coda, _ = syllable
    firsts = (CONSONANT_IDS[sounds[0]] if sounds else 0 for sounds in (onset, coda))
    return (*firsts, _checksum("".join(coda)), len(coda))


def _rhyming_sounds(accented: Sequence[AccentedSyllable]) -> str:
    """What a perfect rhyme shares, less any plural: "bowl" and "goals" have the same."""
    sounds = "".join("".join((*part.onset, part.vowel, *part.coda)) for part, _ in accented)
    return _PLURAL.sub("", sounds[len("".join(accented[0][0].onset)) :])


def _spelt_endings(letters: str) -> tuple[str, ...]:
    """Endings that eye rhymes (love, move) share, even in old spelling (loue, moove)."""
    plain = _SILENT_E.sub("", _DOUBLED.sub("", letters[-12:].translate(_OLD_SPELLING)))
    vowels, consonants = _LAST_LETTERS.findall(plain)[0]
    return (
        letters[-2:],
        letters[-3:],
        letters[-4:],
        vowels + consonants,
        vowels[-1:] + consonants,
        vowels[:1] + consonants,
        consonants,
    )


def _checksum(text: str) -> int:
    return crc32(text.encode())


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
    pronounce(read_aloud(" ".join({token for line in lines for token in line.split()})))
    found = []
    for number, line in enumerate(lines):
        if "(" in line and words(AD_LIB.sub("", line)):
            line = AD_LIB.sub(lambda ad_lib: mask_words(ad_lib[0]), line)
        indices: Sequence[int] = range(len(line))
        if _UNSPACED_PAUSE.search(line):
            pieces = [_UNSPACED_PAUSE.split(token) for token in line.split()]
            indices = [index for index, token in enumerate(pieces) for _ in token]
            line = " ".join(chain.from_iterable(pieces))
        sounds = zip(indices, encode_line(line), strict=False)
        found += [SpokenWord(number, word, sound) for word, sound in sounds if sound.stresses]
    return found


def _packed(rows: Iterable[Iterable[int]]) -> bytes:
    """As bytes, which join into a text's arrays far faster than tuples do."""
    return np.fromiter(chain.from_iterable(rows), np.intp).tobytes()


def _unpacked(tokens: Iterable[bytes]) -> Ints:
    return np.frombuffer(bytearray().join(tokens), np.intp)


def rime_rows(*tokens: bytes) -> Ints:
    """The `packed_rimes` of some tokens as one array."""
    return _unpacked(tokens).reshape(-1, _RIME_WIDTH)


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
        _, vowel_codes, consonants, _, rimes, weak_rank, word, usage, spelling = zip(
            *sounds, strict=True
        )
        _, first_word, line = np.unique(numbers, return_index=True, return_inverse=True)
        lengths = np.array(list(map(len, vowel_codes)))
        start = lengths.cumsum() - lengths
        stream = np.fromiter(chain.from_iterable(vowel_codes), np.intp)
        rows = rime_rows(*rimes)
        rime_counts = np.array(list(map(len, rimes))) // rows[0].nbytes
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
            spelling=_unpacked(spelling).reshape(len(spoken), -1),
            first_word=first_word,
            last_word=np.append(first_word[1:], len(spoken)) - 1,
            vowel_codes=stream,
            consonants=_unpacked(consonants).reshape(len(stream), -1),
            syllable_word=np.repeat(np.arange(len(spoken)), lengths),
            rimes=np.ascontiguousarray(rows[:, : len(Column)]),
            rime_word=rime_word,
            rime_syllable=rime_syllable,
            onset=rows[:, -2],
            rhyming_sounds=rows[:, -1],
        )
