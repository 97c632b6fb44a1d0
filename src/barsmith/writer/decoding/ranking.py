"""What a candidate is worth besides its mark: its rhymes, less what it repeats."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import pairwise

import numpy as np
from wordfreq import zipf_frequency

from barsmith.generation.style import Style
from barsmith.rhyme.similarity import END_WORDS
from barsmith.text.lemmas import lemma
from barsmith.text.words import words
from barsmith.writer.decoding.hypothesis import Hypothesis, Line
from barsmith.writer.decoding.internal_rhyme import InternalRhyme
from barsmith.writer.decoding.vocabulary import Vocabulary
from barsmith.writer.rules.end_rhyme import is_feminine, rhyme_reward
from barsmith.writer.rules.line_rules import holds

OPENER_SHARE = 0.8  # of a couplet's first line's mark, beside all of its second's
# In marks.
FREE_ENDING = 0.25
REPEATED_WORD, REPEATED_PAIR, REPEATED_OPENING = 0.15, 0.06, 0.3
INTERNAL_RHYME, MANY_RHYMES, ASKED_WORD = 0.25, 0.3, 0.5
FEMININE_OPENER, ARTISTS_WORD = 0.2, 0.35
# In nats.
STEERING, PAIR_BIAS, STYLE_BIAS = 2.0, 2.0, 1.5
STEERED_FROM = 0.4  # below this density, rhyme inside a line is only chosen, never aimed at
SMALL_WORD_ZIPF = 5.6
RECENT_LINES = 16


class Ranking:
    """For the candidates that may follow the lines `before`."""

    def __init__(
        self,
        vocabulary: Vocabulary,
        before: Sequence[str],
        density: float,
        asked: Sequence[str],
        style: Style | None = None,
    ) -> None:
        self.vocabulary, self.before, self.density = vocabulary, before[-RECENT_LINES:], density
        self.steering = max(0, density - STEERED_FROM) / (1 - STEERED_FROM)
        self.asked = [phrase for phrase in asked if not holds("\n".join(before), phrase)]
        self._rhymes = cache(lambda opener: InternalRhyme(vocabulary, self._after(opener)))
        self._used = cache(lambda opener: _Used(self._after(opener)))
        self._single = np.array([len(tokens) == 1 for tokens in vocabulary.tokens])
        # A word of the artist's counts once in a verse.
        used = set(words("\n".join(before)))
        weights = style.word_weights if style else {}
        self._style = {word: weights[word] for word in weights.keys() - used}
        self._style_bias = np.zeros(len(vocabulary), np.float32)
        if style:
            self._style_bias[:] = [STYLE_BIAS * self._style.get(w, 0) for w in vocabulary.words]

    def score(self, line: Line) -> float:
        own = line.mark + self.extras(line) + FREE_ENDING * line.ends_freely
        if line.opener:
            return own + OPENER_SHARE * line.opener.mark + self.extras(line.opener)
        return own

    def extras(self, line: Line) -> float:
        rhyme = rhyme_reward(line.rules.family[-1], line.words) if line.rules.family else 0.0
        asked = sum(holds(line.text, phrase) for phrase in self.asked)
        return rhyme + self.wording(line.words, line.opener) + ASKED_WORD * asked

    def wording(self, spoken: list[str], opener: Line | None) -> float:
        """Rhyme within the line and any artist's words, less repetition."""
        before = opener.text if opener else ""
        weight = INTERNAL_RHYME * (self.density + 2 * self.steering)
        worth = weight * self._rhymes(before).worth(spoken) - self._used(before).cost(spoken)
        if self._style:
            fresh = sorted(set(spoken).difference(words(before)))
            worth += ARTISTS_WORD * sum(self._style.get(word, 0) for word in fresh)
        return worth

    def as_opener(self, line: Line) -> float:
        """A line whose rhyme is yet to be answered had better end on a sound that many share."""
        score = line.mark + self.extras(line)
        if line.rules.is_answered and not line.rules.family:
            numbers, closeness = self.vocabulary.rhymes(tuple(line.words[-END_WORDS:]))
            answers = (closeness > 2) & (self.vocabulary.usability[numbers] > 1)
            score += MANY_RHYMES * np.log(min(answers.sum(), 30) + 0.01)
            score += FEMININE_OPENER * is_feminine(line.words[-1])
        return score

    def bias(self, draft: Hypothesis, tokens: int) -> np.ndarray:
        """Nats for each next token: towards a rhyme or a style, and against a repeated pair."""
        vocabulary, bias = self.vocabulary, np.zeros(tokens, dtype=np.float32)
        spoken, before = words(draft.text), draft.opener.text if draft.opener else ""
        if self.steering and spoken:
            worth = STEERING * self.steering * self._rhymes(before).next_word_worth(spoken)
            worth[vocabulary.numbers(words(before) + spoken)] = 0  # or the line would loop
            bias[vocabulary.first_token[self._single]] = worth[self._single]
        if self._style:
            worth = self._style_bias.copy()
            worth[vocabulary.numbers(words(before) + spoken)] = 0
            bias[vocabulary.first_token[self._single]] += worth[self._single]
        followers = self._used(before).followers(spoken)
        bias[vocabulary.first_token[vocabulary.numbers(followers)]] -= PAIR_BIAS
        return bias

    def _after(self, opener: str) -> list[str]:
        return [*self.before, opener] if opener else [*self.before]


class _Used:
    def __init__(self, lines: Sequence[str]) -> None:
        spoken = [words(line) for line in lines]
        self.lemmas = {lemma(word) for line in spoken for word in line}
        self.pairs = {pair for line in spoken for pair in pairwise(line)}
        self.openings = Counter(line[0] for line in spoken[-3:] if line)

    def cost(self, line: list[str]) -> float:
        big = [lemma(word) for word in line if zipf_frequency(word, "en") < SMALL_WORD_ZIPF]
        return (
            REPEATED_WORD * (len(big) - len(set(big) - self.lemmas))
            + REPEATED_PAIR * len(self.pairs.intersection(pairwise(line)))
            + REPEATED_OPENING * max(0, sum(self.openings[word] for word in line[:1]) - 0.5)
        )

    def followers(self, line: list[str]) -> set[str]:
        """The words that have already followed the line's last."""
        return {b for a, b in (*self.pairs, *pairwise(line)) if [a] == line[-1:]}
