"""Finds the likeliest words that end a draft on a rhyme."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from barsmith.lm.decoding.token_tree import Node, TokenTree
from barsmith.phonetics.endings import nuclei
from barsmith.rhyme.similarity import END_WORDS
from barsmith.text.words import words
from barsmith.writer.decoding.hypothesis import Hypothesis, Line
from barsmith.writer.decoding.vocabulary import Vocabulary
from barsmith.writer.rules.line_rules import Words

# In nats, beside the word's own log-probability.
PER_CLOSENESS, LONG_RHYME, PER_USABILITY, UNHEARD = 0.9, 1.0, 0.8, -8.0
CLOSEST = 5.0
WORDS_A_STEM, STEMS_A_WORD = 5, 8


class RhymeQuery(NamedTuple):
    """A draft to end, the line to rhyme it with, and what the pair is worth so far, in nats."""

    stem: Hypothesis
    target: Words
    worth: float


@dataclass
class _Ending:
    query: int
    word: int
    worth: float  # all but the word's log-probability
    node: Node
    logprob: float  # of the tokens so far
    read: int = 1


def rhyming_ends(
    queries: Sequence[RhymeQuery], tree: TokenTree, vocabulary: Vocabulary, wanted: int
) -> list[tuple[int, Line]]:
    """The best lines, each with the number of its query.

    A word of several tokens is first guessed at, and read on while it stays among the best.
    """

    def promise(ending: _Ending) -> float:
        return ending.worth + ending.logprob + vocabulary.shares[ending.word][ending.read]

    def best(endings: list[_Ending], count: int) -> list[_Ending]:
        uses: Counter[int] = Counter()
        kept = []
        for ending in sorted(endings, key=promise, reverse=True):
            uses[ending.word] += 1
            if uses[ending.word] <= STEMS_A_WORD * count / wanted:
                kept.append(ending)
        return kept[:count]

    endings = [e for at, each in enumerate(queries) for e in _guesses(at, each, vocabulary)]
    endings = best(endings, 2 * wanted)
    while unread := [e for e in endings if e.read < len(vocabulary.tokens[e.word])]:
        nodes = tree.extend((e.node, [vocabulary.tokens[e.word][e.read - 1]]) for e in unread)
        for ending, node in zip(unread, nodes, strict=True):
            ending.logprob += node.logprob(vocabulary.tokens[ending.word][ending.read])
            ending.node, ending.read = node, ending.read + 1
        endings = best(endings, wanted)
    return [
        (
            e.query,
            queries[e.query].stem.finish(
                vocabulary.texts[e.word], tuple(vocabulary.tokens[e.word])
            ),
        )
        for e in endings[:wanted]
    ]


def _guesses(at: int, query: RhymeQuery, vocabulary: Vocabulary) -> list[_Ending]:
    stem, rules = query.stem, query.stem.rules
    numbers, closeness = vocabulary.rhymes(tuple(query.target[-END_WORDS:]))
    length = stem.syllables + vocabulary.syllables[numbers]
    fits = (rules.fewest <= length) & (length <= rules.most)
    fits &= numbers != vocabulary.index.get(query.target[-1], -1)
    numbers, closeness = numbers[fits], closeness[fits]

    # A word of one syllable makes a long rhyme only with the help of the word before it.
    vowel = ("", *nuclei(query.target[-2:]))[-2]
    last = words(stem.text)[-1:]
    helps = nuclei(last)[-1:] == (vowel,) and last != [*query.target[-2:-1]]
    is_long = np.where(
        vocabulary.syllables[numbers] == 1, helps, vocabulary.nucleus_before[numbers] == vowel
    )
    worth = (
        query.worth
        + PER_CLOSENESS * closeness.clip(0, CLOSEST)
        + UNHEARD * (closeness < 0)
        + LONG_RHYME * is_long
        + PER_USABILITY * vocabulary.usability[numbers]
    )
    logprobs = stem.node.logprobs[vocabulary.first_token[numbers]]
    order = np.argsort(-(worth + logprobs + vocabulary.first_token_share[numbers]), kind="stable")
    found = []
    for place in order.tolist():
        word = int(numbers[place])
        text = vocabulary.words[word]
        is_allowed = rules.may_end_on(text) and rules.gate.matcher.is_clean(text)
        if is_allowed and rules.keeps_stresses(f"{stem.text} {text}"):
            found.append(_Ending(at, word, float(worth[place]), stem.node, float(logprobs[place])))
            if len(found) == WORDS_A_STEM:
                break
    return found
