"""Rhyme within and across lines: runs of vowels that echo the last few words."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from barsmith.rhyme.density import LOOKBACK, VowelStream
from barsmith.text.words import words
from barsmith.writer.decoding.vocabulary import Vocabulary

# By length of run. Past six vowels a rhyme has become a loop, which sounds like a stuck record.
WORTH = np.array([0, 0.15, 2, 3, 4, 4.4, 4.8, -2], dtype=np.float32)
TAIL = len(WORTH) - 1
WEAK_WORD_WORTH = 0.3  # a listener hardly hears a rhyme on "my" or "like"
HEARD_ZIPF, UNHEARD_ZIPF = 4.8, 6.2
FRESH_USES = 6  # after this a vowel starts to tire, or the verse would settle on "I" and "my"


class _Tails:
    """The vocabulary grouped by last vowels, so that each group is matched once."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.group: dict[str, int] = {}
        tails = [vowels[-TAIL:] for vowels in vocabulary.vowels]
        self.group_of = np.array([self.group.setdefault(tail, len(self.group)) for tail in tails])
        ending_in = defaultdict(list)
        for tail, group in self.group.items():
            for start in range(len(tail)):
                ending_in[tail[start:]].append(group)
        self.ending_in = {suffix: np.array(groups) for suffix, groups in ending_in.items()}


_tails = lru_cache(maxsize=1)(_Tails)


class InternalRhyme:
    """What the words of a line are worth as rhymes, after the lines `before`."""

    def __init__(self, vocabulary: Vocabulary, before: Sequence[str]) -> None:
        self.vocabulary, self.tails = vocabulary, _tails(vocabulary)
        heard = np.interp(vocabulary.zipf, [HEARD_ZIPF, UNHEARD_ZIPF], [1, WEAK_WORD_WORTH])
        heard[vocabulary.is_weak] = WEAK_WORD_WORTH
        recent = [word for line in before for word in words(line)][-3 * LOOKBACK :]
        for vowel, uses in Counter(vocabulary.last_nucleus[vocabulary.numbers(recent)]).items():
            heard[vocabulary.last_nucleus == vowel] *= min(1, FRESH_USES / uses)
        self.weights = heard.astype(np.float32)
        opening = VowelStream()
        opening.extend(recent)
        self._read: dict[tuple[str, ...], tuple[VowelStream, float]] = {(): (opening, 0.0)}

    def worth(self, line: Sequence[str]) -> float:
        return self._after(tuple(line))[1]

    def next_word_worth(self, line: Sequence[str]) -> np.ndarray:
        worth: np.ndarray = WORTH[self.runs(line)] * self.weights
        return worth

    def runs(self, line: Sequence[str]) -> np.ndarray:
        """The run that each word would make if it came next, up to TAIL."""
        stream, tails = self._after(tuple(line))[0], self.tails
        text, owners, last = stream.vowels, stream.owners, len(stream.vowels) - 1
        found = np.zeros(len(tails.group), dtype=np.int8)
        within: list[tuple[int, str]] = []
        for end in stream.ends:
            for size in range(1, min(TAIL, end + 1) + 1):
                tail = text[end - size + 1 : end + 1]
                if tail not in tails.ending_in:
                    break
                within.append((size, tail))
                if (group := tails.group.get(tail)) is None:
                    continue
                # A word matched whole lets the run go on into the words before it.
                more, room = 0, min(end + 1 - size, last - end, TAIL - size)
                while (
                    more < room
                    and text[end - size - more] == text[last - more]
                    and owners[end - size - more] != owners[last - more]
                ):
                    more += 1
                found[group] = max(found[group], size + more)
        partly = np.zeros_like(found)
        for size, tail in sorted(set(within)):
            partly[tails.ending_in[tail]] = size
        runs: np.ndarray = np.maximum(found, partly)[tails.group_of]
        for number in self.vocabulary.numbers(set(owners[stream.ends[0] :] if text else [])):
            # A word does not rhyme with itself.
            runs[number] = min(TAIL, sum(stream.copy().extend([self.vocabulary.words[number]])))
        return runs

    def _after(self, line: tuple[str, ...]) -> tuple[VowelStream, float]:
        if line not in self._read:
            stream, worth = self._after(line[:-1])
            stream = stream.copy()
            run = min(TAIL, sum(stream.extend(line[-1:])))
            weights = self.weights[self.vocabulary.numbers(line[-1:])]
            self._read[line] = stream, worth + float(WORTH[run] * weights.prod())
        return self._read[line]
