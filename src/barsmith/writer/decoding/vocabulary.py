"""The words that the search may choose whole, with what it needs to know of them as arrays."""

import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

import numpy as np
from wordfreq import top_n_list, zipf_frequency

from barsmith.lm.network.loading import LanguageModel
from barsmith.phonetics.endings import nuclei
from barsmith.phonetics.espeak import espeak_phones
from barsmith.phonetics.pronounce import pronounce
from barsmith.phonetics.stress import WEAK_RANKS
from barsmith.rhyme.density import vowel_classes
from barsmith.rhyme.rimes import Ints, rimes
from barsmith.rhyme.similarity import CLOSENESS_THRESHOLD, closeness
from barsmith.rhyme.vocabulary import word_usability
from barsmith.text.lemmas import restore_g
from barsmith.writer.corpus.format import spelt
from barsmith.writer.corpus.word_counts import FIRST_PERSON, WordCounts
from barsmith.writer.rules.end_rhyme import can_end_line

COMMONEST_WORDS = 300  # the rhyme finder's list lacks those that end no line
LEAST_CORPUS_USES = 12
LEAST_ZIPF = 2.0
_SPELLING = re.compile(r"[ai]|'?[a-z]+'?[a-z]+'?")


class Vocabulary:
    """The rhyme finder's words, and those that a tuned writer's corpus uses often."""

    def __init__(self, model: LanguageModel, counts: WordCounts | None = None) -> None:
        usability = word_usability()
        uses = counts.uses if counts else {}
        learnt = [word for word in uses if uses[word] >= LEAST_CORPUS_USES]
        listed = {*usability, *top_n_list("en", COMMONEST_WORDS), *learnt}
        phones = pronounce(sorted(filter(_SPELLING.fullmatch, listed)))
        sounds = {word: vowels for word in phones if (vowels := nuclei([word]))}

        self.words = list(sounds)
        self.index = {word: number for number, word in enumerate(self.words)}
        self.spellings = counts.spellings if counts else {w: w.capitalize() for w in FIRST_PERSON}
        self.texts = [spelt([word], self.spellings) for word in self.words]
        self.tokens: list[list[int]] = model.tokenizer(
            self.texts, add_special_tokens=False
        ).input_ids
        self.vowels = list(map(vowel_classes, espeak_phones(self.words).values()))
        self.syllables = np.array([len(vowels) for vowels in sounds.values()])
        self.last_nucleus = np.array([vowels[-1] for vowels in sounds.values()])
        self.nucleus_before = np.array([("", *vowels)[-2] for vowels in sounds.values()])
        self.is_weak = np.array([word.strip("'") in WEAK_RANKS for word in self.words])
        self.can_end = np.array([can_end_line(word) for word in self.words])
        self.zipf = np.array([zipf_frequency(restore_g(word), "en") for word in self.words])
        self.usability = np.array([usability.get(word, 0.5) for word in self.words])
        """About the log10 of the number of rappers who end a line on the word."""

        # A word of several tokens is guessed at by its share of the words that begin as it does.
        self.first_token = np.array([ids[0] for ids in self.tokens])
        self.shares = _shares(self.tokens, 10 ** self.zipf.clip(LEAST_ZIPF))
        self.first_token_share = np.array([share[1] for share in self.shares], dtype=np.float32)
        self.rhymes = lru_cache(maxsize=4096)(self._rhymes)
        self._rimes = cache(self._rimes_ending_in)

    def __len__(self) -> int:
        return len(self.words)

    def numbers(self, spoken: Iterable[str]) -> list[int]:
        return [self.index[word] for word in spoken if word in self.index]

    def _rhymes(self, ending: tuple[str, ...]) -> tuple[Ints, np.ndarray]:
        """The words on the ending's last vowel, and how far each is above the rhyme threshold."""
        numbers, table, starts = self._rimes(nuclei(ending)[-1])
        if not len(numbers):
            return numbers, np.zeros(0)
        best = closeness(rimes(ending)[:, None], table).max(0)
        return numbers, np.maximum.reduceat(best, starts) - CLOSENESS_THRESHOLD

    def _rimes_ending_in(self, vowel: str) -> tuple[Ints, Ints, Ints]:
        numbers = np.flatnonzero((self.last_nucleus == vowel) & self.can_end)
        rows = [rimes([self.words[number]]) for number in numbers]
        starts = np.cumsum([0, *map(len, rows[:-1])])
        return numbers, np.concatenate(rows or [rimes([])]), starts


def _shares(tokens: Sequence[list[int]], frequencies: np.ndarray) -> list[list[float]]:
    """For each word and each count of its tokens, the log of its share of the words so begun."""
    totals: dict[tuple[int, ...], float] = {}
    prefixes = [[tuple(ids[:size]) for size in range(len(ids) + 1)] for ids in tokens]
    for each, frequency in zip(prefixes, frequencies.tolist(), strict=True):
        for prefix in each:
            totals[prefix] = totals.get(prefix, 0) + frequency
    return [
        np.log([frequency / totals[prefix] for prefix in each]).tolist()
        for each, frequency in zip(prefixes, frequencies.tolist(), strict=True)
    ]
