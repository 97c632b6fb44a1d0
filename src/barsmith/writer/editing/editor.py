"""Rewrites a line's profanities with words that keep its sense, its syllables and its rhyme."""

from collections.abc import Sequence

import numpy as np

from barsmith.lm.decoding.token_tree import Node
from barsmith.phonetics.syllables import count_syllables
from barsmith.profanity.matcher import BANNED, Hit
from barsmith.profanity.sensitive import SENSITIVE
from barsmith.profanity.tokens import muted
from barsmith.safety.gate import Gate
from barsmith.text.words import WORD, straighten, words
from barsmith.writer.corpus.format import spoken_words
from barsmith.writer.decoding.decoder import Decoder
from barsmith.writer.editing.meaning import MeaningCheck
from barsmith.writer.editing.rhyme_partners import Partner, partners
from barsmith.writer.editing.substitutes import in_place_of, spoken_form, substitutes
from barsmith.writer.editing.targets import replaced

LINES_READ, BEFORE, AFTER = 4, 150, 40  # lines; characters of the line, around a word
MOST_REWRITES = 12  # in one line; any further words are muted
LATER_PLACE, REPEATED = 0.7, 3.0  # nats
HEADING = "Rap lyrics\n\n"
LEAST_SYNONYM_LOGPROB = -4.0
SYNONYM_PROMPT = (
    "Sentence: We took the cab to the show\nSynonym of cab: taxi\n\n"
    "Sentence: My kicks are always clean\nSynonym of kicks: shoes\n\n"
    "Sentence: {line}\nSynonym of {word}:"
)


class Editor:
    def __init__(self, decoder: Decoder, gate: Gate, meaning: MeaningCheck) -> None:
        self.decoder, self.gate, self.meaning = decoder, gate, meaning
        self.tree, self.matcher = decoder.new_tree(), gate.matcher.stricter(SENSITIVE)

    def rewrites(
        self, number: int, hits: Sequence[Hit], lines: Sequence[str], edited: Sequence[str]
    ) -> list[str]:
        """The best version of the line, then those that differ from it in one word."""
        line = lines[number]
        before = [text for text in edited[max(0, number - LINES_READ) : number] if words(text)]
        model, spell = self.decoder.model, self.decoder.format.spell
        context = "".join(f"{spell(text[-BEFORE:])}\n" for text in before)
        root = self.tree.start(model.opening + model.encode(HEADING + context))
        hits = [self._culprit(line, hit) for hit in hits]
        best = [muted(hit.text) for hit in hits]
        others: list[tuple[int, int, str]] = []
        for at, hit in enumerate(hits[:MOST_REWRITES]):
            ends_line = not words(line[hit.end :]) or (
                hit is hits[-1] and spoken_words(line)[-1:] == words(hit.text)[-1:]
            )
            rhymes = partners(number, lines, edited) if ends_line else []
            left = replaced(line[: hit.start], hits[:at], best[:at])
            found = self._words_for(root, line, hit, left, rhymes)
            best[at] = next(iter(found), best[at])
            others += [(place, at, word) for place, word in enumerate(found[1:])]
        choices = [best, *([*best[:at], word, *best[at + 1 :]] for _, at, word in sorted(others))]
        versions = [replaced(line, hits, texts) for texts in choices]
        # A line that was unfit already is flagged; an edit must only not make one so.
        previous = "".join(before[-1:])
        was_unfit = self.gate.content_refusal(line, previous)
        return [v for v in versions[:4] if was_unfit or not self.gate.content_refusal(v, previous)]

    def _culprit(self, line: str, hit: Hit) -> Hit:
        """One word of a phrase is enough to change: its listed one, or a banned phrase's last."""
        parts = list(WORD.finditer(straighten(hit.text)))
        if len(parts) < 2 or " " not in hit.text or substitutes(line, hit, self.matcher):
            return hit
        listed = [part for part in parts if not self.gate.matcher.is_clean(part[0])]
        is_spelt_out = all(len(part[0]) == 1 for part in parts)
        if is_spelt_out or len(listed) > 1 or not (listed or hit.category == BANNED):
            return hit
        start, end = (hit.start + at for at in (listed or parts)[-1].span())
        return hit._replace(start=start, end=end, text=line[start:end])

    def _words_for(
        self, root: Node, line: str, hit: Hit, left: str, rhymes: list[Partner]
    ) -> list[str]:
        """The good substitutes, the best first. `left` is the line before the hit, as edited."""
        left, right = left[-BEFORE:], line[hit.end : hit.end + AFTER]
        usual = substitutes(line, hit, self.gate.matcher)
        if usual is None and hit.category != BANNED:
            return []  # a slur or a sexual word has no clean synonym worth having
        original = line[max(0, hit.start - BEFORE) : hit.start]
        offers = self._synonyms(hit, f"{original}{hit.text}{right}") if usual is None else usual
        offers = [
            word
            for word in offers
            if self.matcher.is_clean(word)
            and _fits_article(left, word)
            and _keeps_rhyme(f"{left}{word}", rhymes)
        ]
        kept = self.meaning.keeps(
            f"{original}{hit.text}{right}",
            [f"{original}{word}{right}" for word in offers],
            must_entail=usual is None,
        )
        offers = [word for word, keeps in zip(offers, kept, strict=True) if keeps]
        if len(offers) < 2:
            return offers
        encode, spell, near = (
            self.decoder.model.encode,
            self.decoder.format.spell,
            words(left + right),
        )
        tips = self.tree.extend((root, encode(spell(f"{left}{word}{right}"))) for word in offers)
        fits = {
            word: tip.path_logprob() - LATER_PLACE * place - REPEATED * (word.lower() in near)
            for place, (word, tip) in enumerate(zip(offers, tips, strict=True))
        }
        return sorted(offers, key=fits.__getitem__, reverse=True)

    def _synonyms(self, hit: Hit, line: str) -> list[str]:
        """For a banned word: those with its syllables that the model is sure mean the same."""
        vocabulary, word = self.decoder.vocabulary, spoken_form(hit, self.gate.matcher)
        question = SYNONYM_PROMPT.format(line=line, word=word)
        tree = self.decoder.new_tree()
        root = tree.start(self.decoder.model.opening + self.decoder.model.encode(question))
        guesses = root.logprobs[vocabulary.first_token] + vocabulary.first_token_share
        fits = (vocabulary.syllables == count_syllables(word)) & ~vocabulary.is_weak
        numbers = np.flatnonzero(fits & (guesses > LEAST_SYNONYM_LOGPROB)).tolist()
        tips = tree.extend((root, vocabulary.tokens[number]) for number in numbers)
        found = {
            in_place_of(hit.text, vocabulary.texts[number].lstrip()): tip.path_logprob()
            for number, tip in zip(numbers, tips, strict=True)
        }
        sure = [text for text in found if found[text] > LEAST_SYNONYM_LOGPROB]
        return sorted(sure, key=found.__getitem__, reverse=True)


def _fits_article(left: str, word: str) -> bool:
    article = "".join(words(left)[-1:])
    return article not in ("a", "an") or (article == "an") == (word[0].lower() in "aeiou")


def _keeps_rhyme(text: str, rhymes: list[Partner]) -> bool:
    return not rhymes or any(partner.rhymes_with(words(text)) for partner in rhymes)
