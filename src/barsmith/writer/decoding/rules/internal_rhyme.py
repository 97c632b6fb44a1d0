"""Rhyme within and across lines: runs of vowels that echo the last few words."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from barsmith.rhyme.density import LOOKBACK, VowelStream
from barsmith.text.words import words
from barsmith.writer.decoding.draft import Draft, Rule, Scores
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


class InternalRhyme(Rule):
    def __init__(self, vocabulary: Vocabulary, before: Sequence[str], weight: float) -> None:
        self.vocabulary, self.tails = vocabulary, _tails(vocabulary)
        heard = np.interp(vocabulary.zipf, [HEARD_ZIPF, UNHEARD_ZIPF], [1, WEAK_WORD_WORTH])
        heard[vocabulary.is_weak] = WEAK_WORD_WORTH
        recent = [word for line in before for word in words(line)][-3 * LOOKBACK :]
        for vowel, uses in Counter(vocabulary.last_nucleus[vocabulary.numbers(recent)]).items():
            heard[vocabulary.last_nucleus == vowel] *= min(1, FRESH_USES / uses)
        self.weights = (weight * heard).astype(np.float32)
        opening = VowelStream()
        opening.extend(recent)
        self.streams: dict[tuple[int, ...], VowelStream] = {(): opening}

    def reward(self, drafts: Sequence[Draft]) -> Scores:
        scores: np.ndarray = WORTH[np.stack([self.runs(draft) for draft in drafts])] * self.weights
        return scores

    def runs(self, draft: Draft) -> np.ndarray:
        """The run that each word would make if it came next, up to TAIL."""
        stream, tails = self._stream(draft.words), self.tails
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
        for word in self.vocabulary.numbers(set(owners[stream.ends[0] :] if text else [])):
            runs[word] = min(TAIL, self._add(stream.copy(), word))  # it does not rhyme with itself
        return runs

    def _stream(self, line: tuple[int, ...]) -> VowelStream:
        if line not in self.streams:
            self.streams[line] = self._stream(line[:-1]).copy()
            self._add(self.streams[line], line[-1])
        return self.streams[line]

    def _add(self, stream: VowelStream, word: int) -> int:
        vowels = self.vocabulary.vowels[word]
        return stream.add(self.vocabulary.words[word], vowels) if vowels else 0
