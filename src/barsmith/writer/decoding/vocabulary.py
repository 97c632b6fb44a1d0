"""The words that the writer may choose from, with what the rules need to know as arrays."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from wordfreq import top_n_list, zipf_frequency

from barsmith.lm.network.loading import LanguageModel
from barsmith.phonetics.endings import nuclei
from barsmith.phonetics.pronounce import pronounce
from barsmith.phonetics.stress import WEAK_RANKS
from barsmith.profanity.matcher import Matcher
from barsmith.profanity.sensitive import SENSITIVE
from barsmith.rhyme.density import vowel_classes
from barsmith.text.lemmas import is_known, restore_g
from barsmith.writer.corpus.format import spelt
from barsmith.writer.corpus.word_counts import WordCounts

GENERAL_WORDS = 20_000
CHANCE_USES = 8
SMALL_WORD_ZIPF = 5.9
_SPELLING = re.compile(r"[ai]|'?[a-z]+'?[a-z]+'?")


def _usable(word: str, uses: int) -> bool:
    """Leaves out typos, noises and initials, whose sound is anyone's guess."""
    if not (_SPELLING.fullmatch(word) and re.search("[aeiouy]", word)):
        return False
    if word.startswith("'") or (word.endswith("'") and not word.endswith("in'")):
        return uses >= 20  # 'cause, but not a word beside a quotation mark
    return uses >= 12 or (len(word) > 2 and is_known(restore_g(word)))


class Vocabulary:
    """The training lyrics' words, and the everyday words that the base model has as one token."""

    def __init__(self, counts: WordCounts, model: LanguageModel) -> None:
        self.counts, self.model = counts, model
        # In a large corpus, a word seen once or twice is too little known to be used well.
        least = 1 + sum(counts.uses.values()) // 1_500_000
        general = set(top_n_list("en", GENERAL_WORDS))
        learnt = {word for word, uses in counts.uses.items() if uses >= least}
        known = sorted(w for w in general | learnt if _usable(w, counts.uses.get(w, 0)))
        texts = [spelt([word], counts.spellings) for word in known]
        encoded = model.tokenizer(texts, add_special_tokens=False).input_ids
        tokens = dict(zip(known, encoded, strict=True))
        phones = pronounce(word for word in known if word in learnt or len(tokens[word]) == 1)

        self.words = [word for word in phones if nuclei([word])]
        self.index = {word: number for number, word in enumerate(self.words)}
        self.tokens: list[list[int]] = [tokens[word] for word in self.words]
        self.vowels = [vowel_classes(phones[word]) for word in self.words]
        self.nuclei = [nuclei([word]) for word in self.words]
        self.syllables = np.array([len(each) for each in self.nuclei])
        self.last_nucleus = np.array([each[-1] for each in self.nuclei])
        self.nucleus_before = np.array([each[-2] if each[1:] else "" for each in self.nuclei])
        self.is_weak = self.table(lambda word: word.strip("'") in WEAK_RANKS).astype(bool)
        self.uses = self.table(lambda word: counts.uses.get(word, 0))
        # "Tryna" is rare in English but not in rap, so a word is as common as it is in either.
        in_rap = np.log10(1e9 * (self.uses - CHANCE_USES).clip(1e-6) / self.uses.sum())
        self.english_zipf = self.table(lambda word: zipf_frequency(restore_g(word), "en"))
        self.zipf = np.maximum(in_rap, self.english_zipf)
        self.is_small = self.is_weak | (self.zipf > SMALL_WORD_ZIPF)
        self.line_ends = self.table(lambda word: counts.line_ends.get(word, 0))
        self.forbidden = lru_cache(maxsize=4)(self._forbidden)

        # A word of several tokens is first guessed at by its share of its first token's uses.
        self.first_token = np.array([ids[0] for ids in self.tokens])
        weight = self.uses + 0.1
        totals = np.bincount(self.first_token, weight)[self.first_token]
        self.first_token_share = np.log(weight / totals).astype(np.float32)

    def __len__(self) -> int:
        return len(self.words)

    def table(self, value: Callable[[str], Any]) -> np.ndarray:
        return np.array([value(word) for word in self.words], dtype=np.float32)

    def numbers(self, spoken: Iterable[str]) -> list[int]:
        return [self.index[word] for word in spoken if word in self.index]

    def _forbidden(self, matcher: Matcher) -> np.ndarray:
        strict = matcher.stricter(SENSITIVE)
        return self.table(lambda word: not strict.is_clean(word)).astype(bool)

    @cached_property
    def rhyme_partners(self) -> np.ndarray:
        """How many everyday words share each word's last two vowels, or its only one."""
        everyday = ~self.is_weak & (self.zipf > 3)
        endings = [each[-2:] for each in self.nuclei]
        sharing = Counter(ending for ending, fit in zip(endings, everyday, strict=True) if fit)
        return np.array([sharing[ending] for ending in endings])
