"""Fits the baseline: a maximum-likelihood n-gram model over words and line breaks."""

from collections.abc import Sequence

from nltk.lm import MLE
from nltk.util import everygrams

from barsmith.gan.network.constants import BREAK, MARKERS
from barsmith.text.words import words


def count_ngrams(verses: Sequence[Sequence[str]], order: int) -> dict[str, dict[str, int]]:
    """For each context, its words joined by spaces, how often each word follows it."""
    end = MARKERS[BREAK]
    texts = [[end, *(word for line in verse for word in (*words(line), end))] for verse in verses]
    model = MLE(order)
    model.fit(
        (everygrams(text, max_len=order) for text in texts),
        (word for text in texts for word in text),
    )
    table = {"": dict(model.counts.unigrams)}
    for size in range(2, order + 1):
        table |= {" ".join(context): dict(after) for context, after in model.counts[size].items()}
    return table
