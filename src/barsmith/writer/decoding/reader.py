"""The language model, reading a verse word by word."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import torch

from barsmith.lm.decoding.token_tree import ROOT, TokenTree
from barsmith.writer.corpus.format import (
    LINE_END,
    PLAN_END,
    line_text,
    spelt,
    spoken_words,
    topic_text,
)
from barsmith.writer.decoding.draft import Draft
from barsmith.writer.decoding.vocabulary import Vocabulary

CONTEXT_TOKENS = 230  # with a line to follow, the length of a training block


class Reader:
    """Holds the verse so far as the trunk of a TokenTree, from which a line's drafts branch."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary, self.model = vocabulary, vocabulary.model
        self.tree = TokenTree(self.model.network)
        self.trunk: list[int] = []
        self.line_end = self.model.encode(LINE_END)[-1]
        self.after: dict[int, np.ndarray] = {}  # log-probabilities of the token after a node

    def start_line(self, before: Sequence[str], topic: list[str]) -> Draft:
        """An empty draft after these lines. What was read for the last line is not read again."""
        spellings = self.vocabulary.counts.spellings
        opening = self.model.encode(topic_text(topic, spellings))[-CONTEXT_TOKENS // 4 :]
        lines = [self.model.encode(line_text(spoken_words(line), spellings)) for line in before]
        while lines and len(opening) + sum(map(len, lines)) > CONTEXT_TOKENS:
            # Four lines leave together, so that the trunk is seldom read afresh.
            lines = lines[4:] if lines[4:] else [lines[-1][-CONTEXT_TOKENS // 2 :]]
        trunk = [self.model.tokenizer.eos_token_id, *opening, *(t for line in lines for t in line)]
        pairs = zip(self.trunk, trunk[:-1], strict=False)
        kept = next((at for at, (old, new) in enumerate(pairs) if old != new), None)
        kept = min(len(self.trunk), len(trunk) - 1) if kept is None else kept
        self.tree.cut_back(kept)
        (node,), logits = self.tree.grow([(kept - 1 if kept else ROOT, trunk[kept:])])
        self.trunk, self.after = trunk, {node: _log_probabilities(logits)[0]}
        return Draft(node=node)

    def guesses(self, drafts: Sequence[Draft]) -> np.ndarray:
        """Each next word's log-probability: exact for a word of one token, else an estimate."""
        first = self.vocabulary.first_token
        rows = np.stack([self.after[draft.node].take(first) for draft in drafts])
        scores: np.ndarray = rows + self.vocabulary.first_token_share
        return scores

    def read(self, branches: Sequence[tuple[int, Sequence[int]]]) -> list[list[tuple[int, float]]]:
        """The node and log-probability of each token, for (parent, tokens) branches."""
        node = len(self.tree)
        rows = iter(_log_probabilities(self.tree.grow(branches, every_token=True)[1]))
        readings = []
        for parent, tokens in branches:
            row, reading = self.after[parent], []
            for token in tokens:
                reading.append((node, float(row[token])))
                row, node = next(rows), node + 1
            self.after[node - 1] = row
            readings.append(reading)
        return readings

    def extend(self, steps: Sequence[tuple[Draft, int]]) -> list[Draft]:
        """Each draft with one more word."""
        words = self.vocabulary
        readings = self.read([(draft.node, words.tokens[word]) for draft, word in steps])
        return [
            replace(
                draft,
                words=(*draft.words, word),
                syllables=draft.syllables + int(words.syllables[word]),
                node=reading[-1][0],
                likelihood=draft.likelihood + sum(score for _, score in reading),
            )
            for (draft, word), reading in zip(steps, readings, strict=True)
        ]

    def stopping(self, node: int) -> float:
        """The log-probability that the line ends here."""
        return float(self.after[node][self.line_end])

    def with_text(self, draft: Draft, text: str) -> Draft:
        """An empty draft after some text that is given, not chosen."""
        (reading,) = self.read([(draft.node, self.model.encode(text))])
        return Draft(node=reading[-1][0])

    def planned(self, start: Draft, plans: Sequence[int]) -> list[Draft]:
        """An empty draft for each planned last word."""
        words = self.vocabulary
        texts = [spelt([words.words[word]], words.counts.spellings) + PLAN_END for word in plans]
        readings = self.read([(start.node, self.model.encode(text)) for text in texts])
        return [Draft(node=r[-1][0], plan=word) for word, r in zip(plans, readings, strict=True)]

    def forget_all_but(self, drafts: Sequence[Draft]) -> None:
        self.after = {draft.node: self.after[draft.node] for draft in drafts}


def _log_probabilities(logits: torch.Tensor) -> np.ndarray:
    return logits.log_softmax(1, dtype=torch.float32).cpu().numpy()
