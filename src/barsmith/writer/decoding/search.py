"""Searches for the next line, or for a whole couplet at once."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from barsmith.conf.writer import SearchSettings
from barsmith.lm.decoding.token_tree import Node, TokenTree
from barsmith.phonetics.syllables import count_syllables
from barsmith.text.words import words
from barsmith.writer.decoding.critic import OPENER_SHARE, line_features
from barsmith.writer.decoding.decoder import Decoder
from barsmith.writer.decoding.endings import Search, rhyming_ends
from barsmith.writer.decoding.hypothesis import Hypothesis, Line
from barsmith.writer.decoding.ranking import Ranking
from barsmith.writer.decoding.sampler import Drafts, Sampler
from barsmith.writer.rules.line_rules import LineRules, holds
from barsmith.writer.rules.verse_plan import VersePlan

NATS_A_MARK = 2.0
DRAFTS_AN_OPENER = 6
ASKED_BIAS = 14.0  # nats for a word that is due, by the end of its line
SHARED_WORDS = 3


@dataclass(frozen=True)
class LineSearch:
    decoder: Decoder
    tree: TokenTree
    root: Node
    plan: VersePlan
    ranking: Ranking
    settings: SearchSettings
    draws: np.random.Generator
    insist: bool
    """After a search that found nothing: a line may end, or take a word, however unlikely."""

    def lines(self, before: Sequence[str], after: Sequence[str]) -> list[Line]:
        """Single lines that keep the rules, the best first."""
        start = self._start(self.plan.rules(before, after), self.root)
        lines = self._finished(self._sample([start], self.settings.candidates))
        return sorted(lines, key=self.ranking.as_opener, reverse=True)

    def couplets(self, before: Sequence[str]) -> list[Line]:
        """Second lines, each with its opener, the best pair first."""
        width = self.settings.candidates
        first = self._sample([self._start(self.plan.rules(before), self.root)], width * 3 // 4)
        ranked = sorted(self._finished(first), key=self.ranking.as_opener, reverse=True)
        openers = _unlike(ranked, max(2, width // DRAFTS_AN_OPENER))
        if not openers:
            return []
        stems = {
            opener: [
                s
                for s in first.stems
                if words(s.text)[:SHARED_WORDS] == opener.words[:SHARED_WORDS]
            ]
            for opener in openers
        }
        starts = self._answer_starts(before, openers)
        second = self._sample(starts, width)
        lines = self._finished(second)
        lines += self._with_new_openers(before, second.lines, stems)
        return sorted(lines, key=self.ranking.score, reverse=True)

    def _answer_starts(self, before: Sequence[str], openers: Sequence[Line]) -> list[Hypothesis]:
        breaks = self._line_breaks(openers)
        return [
            Hypothesis(self.plan.rules([*before, opener.text]), node, node, opener=opener)
            for opener, node in zip(openers, breaks, strict=True)
        ]

    def _with_new_openers(
        self, before: Sequence[str], seconds: list[Line], stems: dict[Line, list[Hypothesis]]
    ) -> list[Line]:
        """The best second lines that ended freely, with openers whose ends are made to rhyme."""
        free = [
            line
            for line in seconds
            if line.rules.fault(line.text) and not replace(line.rules, family=[]).fault(line.text)
        ]
        self._mark(free)
        free = _unlike(
            sorted(free, key=lambda line: line.mark, reverse=True), self.settings.candidates // 2
        )
        pairs = [(line, stem) for line in free for stem in stems[line.opener]]
        searches = [
            Search(
                replace(stem, rules=replace(stem.rules, family=[line.words])),
                line.words,
                self._worth(stem) + NATS_A_MARK * line.mark,
            )
            for line, stem in pairs
        ]
        found = rhyming_ends(searches, self.tree, self.decoder.vocabulary, self.settings.candidates)
        found = [(pairs[at][0], replace(o, rules=pairs[at][1].rules)) for at, o in found]
        found = [(line, o) for line, o in found if not o.rules.fault(o.text)]
        self._mark([o for _, o in found])
        lines = [
            replace(line, opener=o, rules=self.plan.rules([*before, o.text])) for line, o in found
        ]
        lines = [line for line in lines if not line.rules.fault(line.text)]
        lines = sorted(lines, key=self.ranking.score, reverse=True)[: self.settings.candidates // 3]
        # Each second line is marked again, since it now follows another line.
        breaks = self._line_breaks([line.opener for line in lines])
        lines = [replace(line, start=node) for line, node in zip(lines, breaks, strict=True)]
        self._mark(lines)
        return lines

    def _line_breaks(self, lines: Sequence[Line]) -> list[Node]:
        newline = self.decoder.speller.newline
        return self.tree.extend((line.start, [*line.tokens, newline]) for line in lines)

    def _start(self, rules: LineRules, node: Node) -> Hypothesis:
        text = self.decoder.format.spell(rules.start)
        tokens = tuple(self.decoder.model.encode(text))
        (tip,) = self.tree.extend([(node, tokens)])
        return Hypothesis(rules, node, tip, len(text), text=text, tokens=tokens, asked=len(text))

    def _sample(self, starts: Sequence[Hypothesis], width: int) -> Drafts:
        speller, temperature = self.decoder.speller, self.settings.temperature
        sampler = Sampler(self.tree, speller, temperature, self.draws, self._bias, self._promise)
        return sampler.sample(starts, width, self.insist)

    def _finished(self, drafts: Drafts) -> list[Line]:
        """The lines that keep the rules, marked. Stems get the ending that their rules ask for."""
        stems = [stem for stem in drafts.stems if not stem.rules.unused(stem.text)]
        searches = [
            Search(stem, stem.rules.family[-1], self._worth(stem))
            for stem in stems
            if stem.rules.family and not stem.rules.end
        ]
        wanted = 3 * self.settings.candidates
        rhymed = rhyming_ends(searches, self.tree, self.decoder.vocabulary, wanted)
        asked = [self._with_asked_end(stem) for stem in drafts.stems if stem.rules.end]
        candidates = (*asked, *(line for _, line in rhymed), *drafts.lines)
        distinct = {tuple(line.texts): line for line in candidates}
        lines = [line for line in distinct.values() if not line.rules.fault(line.text)]
        self._mark(lines)
        return lines

    def _mark(self, lines: Sequence[Line]) -> None:
        tips = self.tree.extend((line.start, line.tokens) for line in lines)
        for line, tip in zip(lines, tips, strict=True):
            features = line_features(tip, len(line.tokens), self.decoder.speller)
            line.mark = self.decoder.critic.mark(features)

    def _with_asked_end(self, stem: Hypothesis) -> Line:
        text = f" {stem.rules.end}"
        tokens = tuple(self.decoder.model.encode(text))
        return stem.finish(text, tokens)

    def _promise(self, draft: Hypothesis) -> float:
        wording = self.ranking.wording(words(draft.text), draft.opener)
        return self.decoder.critic.promise(draft) + wording - len(draft.rules.unused(draft.text))

    def _worth(self, stem: Hypothesis) -> float:
        opener = stem.opener
        head_start = OPENER_SHARE * opener.mark + self.ranking.extras(opener) if opener else 0
        return NATS_A_MARK * (self._promise(stem) + head_start)

    def _bias(self, draft: Hypothesis) -> tuple[np.ndarray, dict[int, tuple[int, ...]]]:
        bias = self.ranking.bias(draft, len(self.decoder.speller.texts))
        rules, unused = draft.rules, draft.rules.unused(draft.text)
        # The word that ends the line has its own way in.
        due = [phrase for phrase in unused if not holds(rules.end, phrase)]
        if not due or not self.decoder.speller.ends_word(draft.to_spell):
            return bias, {}
        space = " " if draft.text or self.decoder.format.is_bare else ""
        first, *rest = self.decoder.model.encode(space + due[0])
        room = max(1, rules.most - count_syllables(" ".join([*due, rules.end])) - 1)
        bias[first] += ASKED_BIAS * (1 + 3 * self.insist) * (draft.syllables + 1) / room
        return bias, {first: tuple(rest)}


def _unlike(lines: Iterable[Line], count: int) -> list[Line]:
    """The first lines that differ in their last word, and of which at most two begin alike."""
    kept: list[Line] = []
    for line in lines:
        begin_alike = sum(other.words[:4] == line.words[:4] for other in kept)
        if begin_alike < 2 and all(other.words[-1] != line.words[-1] for other in kept):
            kept.append(line)
    return kept[:count]
