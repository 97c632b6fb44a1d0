"""The clean edit: swaps each profanity for a word that fits the sentence, the bar and the rhyme."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from barsmith.generation.request import Request
from barsmith.phonetics.endings import nuclei
from barsmith.profanity.matcher import Hit, Matcher
from barsmith.profanity.sensitive import SENSITIVE
from barsmith.rhyme.similarity import RHYME_THRESHOLD, end_rhyme
from barsmith.text.words import WORD, straighten, words
from barsmith.utils.errors import UserError
from barsmith.writer.corpus.format import spelt, spoken_words
from barsmith.writer.decoding.decoder import Decoder
from barsmith.writer.editing.change import Change
from barsmith.writer.rules.end_rhyme import is_same_word

CANDIDATES, TRIED_FOR_RHYME = 32, 3000
RHYME_LINES = 2  # on each side
LINES_READ, WORDS_BEFORE, WORDS_AFTER = 4, 30, 5
LONGEST_WORD = 4  # syllables
CLOSE_RHYME, SAME_VOWEL, SAME_SUFFIX, REPEATED = 6.0, 1.0, 2.0, -4.0  # nats
FILLER = "Yo,"
SUFFIXES = ("in'", "ing", "ed", "er", "s")


class Partner(NamedTuple):
    words: list[str]
    repeated: bool  # it ended in the very same word, and may again


class Editor:
    def __init__(self, decoder: Decoder, matcher: Matcher) -> None:
        self.decoder, self.matcher, self.tree = decoder, matcher, decoder.new_tree()
        vocabulary, strict = decoder.vocabulary, matcher.stricter(SENSITIVE)
        self.allowed = np.array([strict.is_clean(word) for word in vocabulary.words])
        self.suffixes = np.array([_suffix(word) for word in vocabulary.words])

    def changes(self, lines: Sequence[str]) -> Iterator[Change]:
        """The lines that need an edit, in order. A line that recurs is edited the same way."""
        edited = list(lines)
        done: dict[str, str] = {}
        for number, line in enumerate(lines):
            if line not in done:
                done[line] = self._edit(number, lines, edited)
            edited[number] = done[line]
            if done[line] != line:
                yield Change(number, line, done[line])

    def _edit(self, number: int, lines: Sequence[str], edited: Sequence[str]) -> str:
        line = lines[number]
        before = [text for text in edited[max(0, number - LINES_READ) : number] if words(text)]
        while hits := self.matcher.find(line):
            hit = self._culprit(hits[0])
            ends_line = not words(line[hit.end :]) or spoken_words(line)[-1:] == words(hit.text)
            partners = _partners(number, lines, edited) if ends_line else []
            attempts = (
                line[: hit.start] + _in_case_of(hit.text, word) + line[hit.end :]
                for word in self._substitutes(before, line, hit, partners)
            )
            dirt = self._dirt(line)
            better = next((new for new in attempts if self._dirt(new) < dirt), None)
            if better is None:
                raise UserError(f"found no allowed word for line {number + 1}; ban fewer words")
            line = better
        return line

    def _dirt(self, line: str) -> int:
        return sum(len(hit.text) for hit in self.matcher.find(line))

    def _culprit(self, hit: Hit) -> Hit:
        """One word of a profane phrase is enough to change: its worst, or else its last."""
        parts = list(WORD.finditer(straighten(hit.text)))
        if " " not in hit.text or not any(len(part[0]) > 1 for part in parts):
            return hit
        part = next((part for part in parts if not self.matcher.is_clean(part[0])), parts[-1])
        start, end = hit.start + part.start(), hit.start + part.end()
        return hit._replace(start=start, end=end, text=part[0])

    def _substitutes(
        self, before: list[str], line: str, hit: Hit, partners: list[Partner]
    ) -> list[str]:
        """Words for the hit's place: those that keep most rhymes first, then the likeliest."""
        decoder, vocabulary = self.decoder, self.decoder.vocabulary
        left, right = words(line[: hit.start])[-WORDS_BEFORE:], words(line[hit.end :])
        root = self.tree.start(decoder.format.context(before, Request(), ""))
        # The vocabulary's words each follow a space, so a line's first needs something before it.
        opening = " ".join(left) or ("" if decoder.format.is_bare else FILLER)
        (place,) = self.tree.extend([(root, decoder.model.encode(decoder.format.spell(opening)))])
        rewards = self._rewards(hit, left[-WORDS_AFTER:] + right[:WORDS_AFTER])
        likelihoods = place.logprobs[vocabulary.first_token] + vocabulary.first_token_share
        guesses = likelihoods + rewards
        wanted = min(TRIED_FOR_RHYME if partners else CANDIDATES, int(np.isfinite(guesses).sum()))
        kept = {}
        for number in np.argsort(-guesses, kind="stable")[:wanted].tolist():
            rhymes = _kept_rhymes([*left, vocabulary.words[number]], partners)
            kept[number] = len(rhymes)
            rewards[number] += CLOSE_RHYME * sum(rhymes)
        guesses = likelihoods + rewards
        candidates = sorted(kept, key=lambda n: (kept[n], guesses[n]), reverse=True)[:CANDIDATES]
        if not candidates:
            return []
        rest = spelt(right[:WORDS_AFTER], vocabulary.spellings)
        tail = decoder.model.encode(rest) + (
            [] if right[WORDS_AFTER:] else [decoder.speller.newline]
        )
        tips = self.tree.extend((place, vocabulary.tokens[n] + tail) for n in candidates)
        fits = {
            number: tip.path_logprob() + rewards[number]
            for number, tip in zip(candidates, tips, strict=True)
        }
        candidates.sort(key=lambda number: (kept[number], fits[number]), reverse=True)
        return [vocabulary.texts[number].lstrip() for number in candidates]

    def _rewards(self, hit: Hit, neighbours: list[str]) -> np.ndarray:
        vocabulary, spoken = self.decoder.vocabulary, words(hit.text)
        vowels = nuclei(spoken) or ("",)
        fits = self.allowed & (vocabulary.syllables == min(len(vowels), LONGEST_WORD))
        rewards = np.where(fits, 0.0, -np.inf)
        rewards += SAME_VOWEL * (vocabulary.last_nucleus == vowels[-1])  # keeps an internal rhyme
        rewards += SAME_SUFFIX * (self.suffixes == _suffix("".join(spoken)))
        rewards[vocabulary.numbers(neighbours)] += REPEATED
        rewards[vocabulary.is_weak] += REPEATED  # "the" would fit anywhere and say nothing
        return rewards


def _partners(number: int, lines: Sequence[str], edited: Sequence[str]) -> list[Partner]:
    """The nearby lines, as they now stand, that this one's ending rhymed with or repeated."""
    own, partners = spoken_words(lines[number]), []
    for near in range(max(0, number - RHYME_LINES), min(len(lines), number + RHYME_LINES + 1)):
        other = spoken_words(lines[near])
        repeated = own[-1:] == other[-1:]
        # A later line with the same last word will follow this one's choice.
        if near < number if repeated else end_rhyme(own, other) >= RHYME_THRESHOLD:
            partners.append(Partner(spoken_words(edited[near]), repeated))
    return partners


def _kept_rhymes(ending: list[str], partners: list[Partner]) -> list[float]:
    scores = []
    for other, repeated in partners:
        if repeated and ending[-1] == other[-1]:
            scores.append(1.0)
        elif (score := end_rhyme(ending, other)) >= RHYME_THRESHOLD:
            scores += [] if is_same_word(ending[-1], other[-1]) else [score]
    return scores


def _suffix(word: str) -> str:
    whole = word + "'" if word.endswith("in") else word.removesuffix("ss")
    return next((suffix for suffix in SUFFIXES if whole.endswith(suffix)), "")


def _in_case_of(original: str, word: str) -> str:
    if original.isupper() and sum(map(str.isalpha, original)) > 1:
        return word.upper()
    return word[0].upper() + word[1:] if original[0].isupper() else word
