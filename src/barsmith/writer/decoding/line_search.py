"""Searches for one line: samples drafts, gives them endings, and has the critic mark them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from barsmith.conf.writer import SearchSettings
from barsmith.lm.decoding.token_tree import Branch, Node, TokenTree
from barsmith.phonetics.syllables import count_syllables
from barsmith.text.words import words
from barsmith.writer.decoding.decoder import Decoder
from barsmith.writer.decoding.endings import RhymeQuery, rhyming_ends
from barsmith.writer.decoding.hypothesis import Hypothesis, Line
from barsmith.writer.decoding.ranking import OPENER_SHARE, Ranking
from barsmith.writer.decoding.sampler import Drafts, Sampler
from barsmith.writer.rules.line_rules import LineRules, holds
from barsmith.writer.rules.verse_plan import VersePlan

NATS_A_MARK = 2.0
ASKED_BIAS = 14.0  # nats for a word that is due, by the end of its line
WRONG_STRESS = 0.3  # marks
HALF_LINE_TOKENS = 100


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
        start = self.begin(self.plan.rules(before, after), self.root)
        lines = self.finished(self.sample([start], self.settings.candidates * 3 // 2))
        return sorted(lines, key=self.ranking.as_opener, reverse=True)

    def begin(self, rules: LineRules, node: Node) -> Hypothesis:
        text = self.decoder.format.spell(rules.start)
        tokens = tuple(self.decoder.model.encode(text)[-HALF_LINE_TOKENS:])
        (tip,) = self.tree.extend([(node, tokens)])
        return Hypothesis(rules, node, tip, len(text), text=text, tokens=tokens, asked=len(text))

    def sample(self, starts: Sequence[Hypothesis], width: int) -> Drafts:
        speller, temperature = self.decoder.speller, self.settings.temperature
        sampler = Sampler(self.tree, speller, temperature, self.draws, self._bias, self._promise)
        return sampler.sample(starts, width, self.insist)

    def finished(self, drafts: Drafts) -> list[Line]:
        """The lines that keep the rules, marked. Stems get the ending that their rules ask for."""
        stems = [stem for stem in drafts.stems if not stem.rules.unused(stem.text)]
        queries = [
            RhymeQuery(stem, stem.rules.family[-1], self.worth(stem))
            for stem in stems
            if stem.rules.family and not stem.rules.end
        ]
        wanted = 2 * self.settings.candidates
        rhymed = rhyming_ends(queries, self.tree, self.decoder.vocabulary, wanted)
        asked = [self._with_asked_end(stem) for stem in drafts.stems if stem.rules.end]
        candidates = (*asked, *(line for _, line in rhymed), *drafts.lines)
        distinct = {tuple(line.texts): line for line in candidates}
        lines = [line for line in distinct.values() if not line.rules.fault(line.text)]
        self.mark(lines)
        return lines

    def mark(self, lines: Sequence[Line]) -> None:
        """An end word that was chosen, not sampled, is read only as deep as the critic's probe."""
        self.tree.extend((line.start, line.tokens[:-1]) for line in lines)
        self._mark(lines, [(line.start, line.tokens) for line in lines], with_likelihood=True)

    def mark_after_openers(self, lines: Sequence[Line]) -> None:
        """For lines that were marked after another line. With a probe, their likelihood stands."""
        newline = self.decoder.speller.newline
        branches = [
            (line.opener.start, [*line.opener.tokens, newline, *line.tokens])
            for line in lines
            if line.opener
        ]
        self._mark(lines, branches, with_likelihood=not self.decoder.critic.probe)

    def _mark(
        self, lines: Sequence[Line], branches: Sequence[Branch], with_likelihood: bool
    ) -> None:
        critic = self.decoder.critic
        tips = self.tree.extend(branches, early_exit=bool(critic.probe))
        for line, tip in zip(lines, tips, strict=True):
            if with_likelihood:
                line.likelihood = critic.likelihood(tip, len(line.tokens), self.decoder.speller)
            line.mark = line.likelihood + critic.of_states(tip, len(line.tokens))

    def _with_asked_end(self, stem: Hypothesis) -> Line:
        text = f" {stem.rules.end}"
        tokens = tuple(self.decoder.model.encode(text))
        return stem.finish(text, tokens)

    def _promise(self, draft: Hypothesis) -> float:
        wording = self.ranking.wording(words(draft.text), draft.opener)
        stresses = draft.rules.stresses
        # A draft that has used up its few wrong stresses has less choice from then on.
        owing = len(draft.rules.unused(draft.text)) + (
            WRONG_STRESS * stresses.misses(draft.text) if stresses else 0
        )
        return self.decoder.critic.promise(draft) + wording - owing

    def worth(self, stem: Hypothesis) -> float:
        """In nats, to weigh beside the log-probability of an ending."""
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
