"""A noisy beam search over whole words, for one line."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np
import torch

from barsmith.conf.writer import Search
from barsmith.writer.corpus.format import PLAN_START, spelt
from barsmith.writer.decoding.draft import NEVER, Draft, Rule, Scores
from barsmith.writer.decoding.reader import Reader

CHILDREN = 4  # of one draft, so that the beam does not close on one opening
DRAFTS_A_PLAN = 3
PLANS_REREAD = 8
USUAL_WORDS = 9
ENDING_WEIGHT = 1.3  # an ending that the sentence did not lead to is what a reader notices most

Step = tuple[int, int]  # a draft's row and its next word


@dataclass(frozen=True)
class Finished:
    draft: Draft
    text: str
    ending_likelihood: float  # of the last word and the line break
    ending_reward: float

    @property
    def score(self) -> float:
        """Words count by their mean, so that a line does not win by being short."""
        body = (self.draft.likelihood + self.draft.reward) / len(self.draft.words)
        return USUAL_WORDS * body + ENDING_WEIGHT * self.ending_likelihood + self.ending_reward


class LineSearch:
    def __init__(
        self, reader: Reader, rules: Sequence[Rule], settings: Search, draws: np.random.Generator
    ) -> None:
        self.reader, self.rules, self.settings, self.draws = reader, rules, settings, draws
        self.vocabulary = words = reader.vocabulary
        # Until the model has read a word, the corpus says how often a line stops after it.
        self.stopping = np.log((words.line_ends + 0.6) / (words.uses + 3))

    def lines(self, empty: Draft, plans: int) -> list[str]:
        """Every acceptable line found, the best first."""
        drafts = [empty, *self._planned(empty, plans)]
        finished: list[Finished] = []
        while drafts:
            drafts = self._step(drafts, finished)
            self.reader.forget_all_but([empty, *drafts])
        finished.sort(key=lambda line: -line.score)
        aimed = [line for line in finished if line.draft.plan is not None][:PLANS_REREAD]
        ranked = [line for line in finished if line.draft.plan is None] + self._reread(empty, aimed)
        ranked.sort(key=lambda line: (self._is_preferred(line.text), line.score), reverse=True)
        return list(dict.fromkeys(line.text for line in ranked))

    def _planned(self, empty: Draft, plans: int) -> list[Draft]:
        """Drafts that aim at the endings which the model expects and the rules reward."""
        if not plans:
            return []
        start = self.reader.with_text(empty, PLAN_START)
        worth = _total(rule.reward([empty]) + rule.as_plan() for rule in self.rules)
        chosen = self._best(self.reader.guesses([start]) + worth, [0], plans, children=plans)
        return self.reader.planned(start, [word for _, word in chosen]) if chosen else []

    def _step(self, drafts: list[Draft], finished: list[Finished]) -> list[Draft]:
        """Add a word to the best drafts, and finish the lines that can best end now."""
        guesses = self.reader.guesses(drafts)
        rewards = _total(rule.reward(drafts) for rule in self.rules) - self._staleness(guesses)
        so_far = np.array([[draft.likelihood + draft.reward] for draft in drafts], np.float32)
        scores = guesses + rewards + so_far
        going_on = scores + _total(rule.going_on(drafts) for rule in self.rules)
        ending_rewards = _total(rule.ending(drafts) for rule in self.rules) + np.zeros_like(guesses)
        ending = scores + ending_rewards + ENDING_WEIGHT * (guesses + self.stopping)

        steps: list[Step] = []
        ends: list[Step] = []
        for plan in dict.fromkeys(draft.plan for draft in drafts):
            rows = [row for row, draft in enumerate(drafts) if draft.plan == plan]
            if plan is None:
                width = self.settings.drafts
                steps += self._best(going_on, rows, width, max(CHILDREN, width // len(rows)))
                ends += self._best(ending, rows, width // 2, max(CHILDREN, width // len(rows)))
            else:
                going_on[rows, plan] = NEVER
                steps += self._best(going_on, rows, DRAFTS_A_PLAN, CHILDREN)
                best = max(rows, key=lambda row: ending[row, plan])
                ends += [(best, plan)] if ending[best, plan] > NEVER else []
        ends = [(row, word) for row, word in ends if self._is_accepted(drafts[row], word)]
        every = list(dict.fromkeys(steps + ends))
        if not every:
            return []
        longer = self.reader.extend([(drafts[row], word) for row, word in every])
        grown = {
            step: replace(draft, reward=draft.reward + float(rewards[step]))
            for step, draft in zip(every, longer, strict=True)
        }
        for step in ends:
            draft = grown[step]
            last = draft.likelihood - drafts[step[0]].likelihood + self.reader.stopping(draft.node)
            finished.append(
                Finished(draft, self._text(draft.words), last, float(ending_rewards[step]))
            )
        return [grown[step] for step in steps]

    def _staleness(self, guesses: np.ndarray) -> np.ndarray:
        """A big word gains nothing by being a foregone conclusion: that is what a cliché is."""
        excess: np.ndarray = (guesses + self.settings.cliche).clip(0) * ~self.vocabulary.is_small
        return excess

    def _best(self, scores: np.ndarray, rows: list[int], count: int, children: int) -> list[Step]:
        """The best steps after noise, with no more than `children` from one draft."""
        best, words = torch.from_numpy(scores[rows]).topk(min(4 * children, scores.shape[1]))
        noisy = best.numpy() + self.settings.noise * self.draws.gumbel(size=best.shape)
        taken: Counter[int] = Counter()
        steps: list[Step] = []
        for place in np.argsort(-noisy, axis=None, kind="stable"):
            row, column = divmod(int(place), noisy.shape[1])
            if len(steps) == count or noisy[row, column] == NEVER:
                break
            if taken[row] < children:
                taken[row] += 1
                steps.append((rows[row], int(words[row, column])))
        return steps

    def _reread(self, empty: Draft, aimed: list[Finished]) -> list[Finished]:
        """Score planned lines without their plans: a reader does not know the ending ahead."""
        if not aimed:
            return []
        tokens = [[self.vocabulary.tokens[word] for word in line.draft.words] for line in aimed]
        readings = self.reader.read([(empty.node, [t for w in line for t in w]) for line in tokens])
        reread = []
        for line, spelling, reading in zip(aimed, tokens, readings, strict=True):
            scores = [score for _, score in reading]
            last = sum(scores[-len(spelling[-1]) :]) + self.reader.stopping(reading[-1][0])
            draft = replace(line.draft, likelihood=sum(scores))
            reread.append(replace(line, draft=draft, ending_likelihood=last))
        return reread

    def _text(self, line: Iterable[int]) -> str:
        spoken = (self.vocabulary.words[word] for word in line)
        text = spelt(spoken, self.vocabulary.counts.spellings).strip()
        start = text.startswith("'") + 1
        return text[:start].upper() + text[start:]

    def _is_accepted(self, draft: Draft, word: int) -> bool:
        text = self._text((*draft.words, word))
        return all(rule.accepts(text) for rule in self.rules)

    def _is_preferred(self, text: str) -> bool:
        return all(rule.prefers(text) for rule in self.rules)


def _total(scores: Iterable[Scores]) -> Scores:
    # Single rows first: each sum with a row a draft costs far more.
    return sum(sorted(scores, key=np.ndim), 0.0)
