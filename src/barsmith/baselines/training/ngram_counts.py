"""Fits the baseline: a maximum-likelihood n-gram model over words and line breaks."""

from collections import Counter
from collections.abc import Sequence

from nltk.util import ngrams

from barsmith.gan.network.constants import BREAK, MARKERS
from barsmith.text.words import words


def count_ngrams(verses: Sequence[Sequence[str]], order: int) -> dict[str, dict[str, int]]:
    """For each context, its words joined by spaces, how often each word follows it."""
    end = MARKERS[BREAK]
    texts = [[end, *(word for line in verse for word in (*words(line), end))] for verse in verses]
    table: dict[str, dict[str, int]] = {}
    for size in range(1, order + 1):
        counts = Counter(gram for text in texts for gram in ngrams(text, size))
        for gram, count in counts.items():
            table.setdefault(" ".join(gram[:-1]), {})[gram[-1]] = count
    return table
