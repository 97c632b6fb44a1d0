"""How a line ends: answering an earlier rhyme, or opening a new one."""

from collections.abc import Sequence

import numpy as np

from barsmith.phonetics.endings import nuclei
from barsmith.phonetics.pronounce import pronounce
from barsmith.rhyme.similarity import RHYME_THRESHOLD, end_rhyme
from barsmith.text.lemmas import lemma, restore_g
from barsmith.text.words import words
from barsmith.writer.decoding.draft import NEVER, Draft, Rule, Scores, forbid
from barsmith.writer.decoding.vocabulary import Vocabulary

SOUND_WORTH = 6.0
LONG_OPENING = 1.0  # a last word of several syllables invites a long rhyme
FEWEST_PARTNERS = 12
RECENT_ENDS = 16
# These promise a next word. A briefly trained model will end on one to make a rhyme.
DANGLING = words(
    "kinda sorta outta gonna wanna gotta tryna finna imma i'ma lotta every very into onto upon "
    "until unless because although whose such"
)


def is_same_word(a: str, b: str) -> bool:
    """One word twice, its own inflection or homophone, or a compound of it: no rhyme."""
    shorter, longer = sorted((restore_g(a), restore_g(b)), key=len)
    sounds = pronounce([a, b])
    compound = len(shorter) > 3 and longer.endswith(shorter) and len(longer) > len(shorter) + 1
    return compound or lemma(a) == lemma(b) or shorter == longer or sounds[a] == sounds[b]


def _spent(vocabulary: Vocabulary, verse: Sequence[str]) -> np.ndarray:
    """Words that cannot end a line: the weak, the dangling and recent endings."""
    spent = vocabulary.is_weak.copy()
    spent[vocabulary.numbers(DANGLING)] = True
    spent[vocabulary.numbers(w for line in verse[-RECENT_ENDS:] for w in words(line)[-1:])] = True
    return spent


class Answer(Rule):
    """Ends on the last vowel of `family`'s lines, and if it can on the one before it too."""

    def __init__(
        self,
        vocabulary: Vocabulary,
        family: Sequence[list[str]],
        verse: Sequence[str],
        fewest_syllables: int,
        long_rhyme: float,
    ) -> None:
        self.vocabulary, self.target, self.fewest = vocabulary, family[-1], fewest_syllables
        *before, last = nuclei(self.target)
        self.before = before[-1] if before else None
        self.scores = np.full(len(vocabulary), NEVER)
        for number in np.flatnonzero(
            (vocabulary.last_nucleus == last) & ~_spent(vocabulary, verse)
        ):
            word = vocabulary.words[number]
            if not any(is_same_word(word, line[-1]) for line in family[-RECENT_ENDS:]):
                self.scores[number] = SOUND_WORTH * end_rhyme(self.target, [word]) ** 2
        bonus = np.float32(long_rhyme)
        self.scores += bonus * (vocabulary.nucleus_before == self.before)
        # A word of one syllable makes a long rhyme only with the help of the word before it.
        self.helped = self.scores + bonus * (vocabulary.syllables == 1)
        self.helps = vocabulary.last_nucleus == self.before
        self.hint = bonus / 3 * self.helps

    def going_on(self, drafts: Sequence[Draft]) -> Scores:
        near_the_end = np.array([draft.syllables + 2 >= self.fewest for draft in drafts])
        scores: np.ndarray = near_the_end[:, None] * self.hint
        return scores

    def ending(self, drafts: Sequence[Draft]) -> Scores:
        helped = (bool(draft.words) and self.helps[draft.words[-1]] for draft in drafts)
        return np.stack([self.helped if each else self.scores for each in helped])

    def as_plan(self) -> Scores:
        return self.scores

    def prefers(self, line: str) -> bool:
        return end_rhyme(self.target, words(line)) >= RHYME_THRESHOLD


class Opening(Rule):
    """Ends on a sound that the lines around do not use and, if asked, that many words share."""

    def __init__(
        self,
        vocabulary: Vocabulary,
        neighbours: Sequence[list[str]],
        verse: Sequence[str],
        needs_answer: bool,
    ) -> None:
        taken = [vowel for line in neighbours for vowel in nuclei(line)[-1:]]
        unfit = _spent(vocabulary, verse) | np.isin(vocabulary.last_nucleus, taken)
        if needs_answer:
            unfit |= vocabulary.rhyme_partners < FEWEST_PARTNERS
        self.scores: np.ndarray = forbid(unfit) + np.float32(LONG_OPENING) * (
            vocabulary.syllables > 1
        )

    def ending(self, drafts: Sequence[Draft]) -> Scores:
        return self.scores
