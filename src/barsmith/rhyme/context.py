"""The second network's added features: what the first one says of the pairs around a pair."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from barsmith.rhyme.encoding import EncodedText
from barsmith.rhyme.features import Columns
from barsmith.rhyme.pairs import WINDOW_LINES, WINDOW_WORDS, Pairs
from barsmith.rhyme.rimes import Floats, Ints

_MIDDLE = 2 * WINDOW_WORDS
_PARALLEL_STEPS = np.array([-3, -2, -1, 1, 2, 3])[:, None]
_CLOSE_WORDS = 20


class _Predictions:
    """The probabilities of pairs, to be looked up by their words."""

    def __init__(self, words: int, pairs: Pairs, probability: Floats) -> None:
        a, b = pairs.a, pairs.b
        # Row w holds word w's probabilities with the words around it, itself in the middle column.
        self.band = np.zeros((words + 1, _MIDDLE + WINDOW_WORDS + 2), dtype=np.float32)
        self.band[a, _MIDDLE + b - a] = self.band[b, _MIDDLE + a - b] = probability
        self.words, self.both = words, np.concatenate([a, b])
        self.best = self.highest(_twice(probability))

    def of(self, x: Ints, y: Ints) -> Floats:
        """0 where either word lies outside the text, or the two are far apart."""
        inside = (x >= 0) & (x < self.words) & (np.abs(y - x) <= WINDOW_WORDS)
        found: Floats = self.band.take((x * self.band.shape[1] + _MIDDLE + y - x) * inside)
        return found

    def highest(self, values: Floats) -> Floats:
        """For each word, the highest of its values, given one for each entry of `both`."""
        found = np.zeros(self.words, dtype=np.float32)
        np.maximum.at(found, self.both, values)
        return found


def context_features(text: EncodedText, pairs: Pairs, probability: Floats) -> Floats:
    """From competing, shared and parallel rhymes."""
    predicted = _Predictions(len(text.line), pairs, probability)
    parallel = predicted.of(pairs.a + _PARALLEL_STEPS, pairs.b + _PARALLEL_STEPS)
    columns: Columns = [probability, np.log(probability), *parallel]
    columns += _of_line_ends(text, pairs, predicted) + _shared(text, pairs, predicted)
    beside = np.maximum(*parallel[2:4])
    for column in _of_each_side(text, pairs, predicted, probability, beside):
        columns += [column[: len(probability)], column[len(probability) :]]
    return np.array(columns, dtype=np.float32).T


def _of_line_ends(text: EncodedText, pairs: Pairs, predicted: _Predictions) -> Columns:
    ends = np.concatenate([[-1, -1], text.last_word, [predicted.words] * 2])
    ours, theirs = np.array([[-2, -1, 0, 1, 2, -1, 1], [-2, -1, 0, 1, 2, 1, -1]])[..., None] + 2
    x, y = ends[text.line[pairs.a] + ours], ends[text.line[pairs.b] + theirs]
    return list(predicted.of(x, y) * (x < y))


def _shared(text: EncodedText, pairs: Pairs, predicted: _Predictions) -> Columns:
    """Words that rhyme with both, and words between the two that rhyme with something else."""
    a, b = pairs.a, pairs.b
    rows = sliding_window_view(predicted.band, 2 * WINDOW_WORDS + 1, axis=1)
    ours, theirs = rows[a, WINDOW_WORDS], rows[b, WINDOW_WORDS + a - b]
    product = np.einsum("ij,ij->i", ours, theirs)
    both = np.minimum(ours, theirs, out=ours).T.copy()  # reduces far faster along its first axis
    between = both[WINDOW_WORDS:] * (np.arange(WINDOW_WORDS + 1)[:, None] < b - a)
    at_ends = np.zeros_like(predicted.best)
    at_ends[text.last_word] = predicted.best[text.last_word]
    so_far = np.cumsum([predicted.best, at_ends], axis=1)
    return [
        np.log1p(product),
        np.minimum(product, 0.5),
        both.max(0),
        between.max(0),
        np.log1p(between.sum(0)),
        *np.log1p(np.maximum(so_far[:, b - 1] - so_far[:, a], 0)),
    ]


def _of_each_side(
    text: EncodedText, pairs: Pairs, predicted: _Predictions, probability: Floats, beside: Floats
) -> Columns:
    """Columns that hold the values for the earlier words of all pairs, then for the later."""
    word, other = predicted.both, np.concatenate([pairs.b, pairs.a])
    best, probability = predicted.best, _twice(probability)
    line = text.line[word]
    end, lines_apart = text.last_word[line], np.abs(line - text.line[other])
    distinct = probability * (text.word[word] != text.word[other])
    at_end = other == text.last_word[text.line[other]]
    partners = (other < word, other > word, lines_apart == 0, lines_apart == 1, at_end)
    is_best = probability == best[word]
    runner_up = predicted.highest(distinct * ~is_best)
    around = word + np.array([-3, -2, -1, 1, 2, 3])[:, None]
    in_line = (around >= text.first_word[line]) & (around <= end)
    rivals = predicted.of(other, around) * in_line  # for the other word, close to this one
    repeats = _repeats(text)[:, word]
    nearby = np.convolve(best, np.ones(2 * _CLOSE_WORDS + 1))[_CLOSE_WORDS:-_CLOSE_WORDS]
    return [
        *(predicted.highest(distinct * kind)[word] for kind in partners),
        predicted.highest(distinct * _twice(beside))[word],
        np.log1p(np.bincount(word, probability, len(best)))[word],
        probability / best[word],
        np.where(is_best, runner_up[word], best[word]),
        *best.take(around[2:4], mode="clip"),
        best[end],
        predicted.of(word, end),
        rivals[:3].max(0),
        rivals[3:].max(0),
        (best[repeats] * (repeats >= 0)).max(0),
        predicted.of(repeats, other).max(0),
        nearby[word] / _CLOSE_WORDS,
    ]


def _twice(values: Floats) -> Floats:
    return np.concatenate([values, values])


def _repeats(text: EncodedText) -> Ints:
    """For each word, its last and its next use within the window, or else -1."""
    order = np.argsort(text.word, kind="stable")
    earlier, later = order[:-1], order[1:]
    again = (np.diff(text.word[order]) == 0) & (np.diff(text.line[order]) <= WINDOW_LINES)
    found = np.full((2, len(order)), -1)
    found[0, later[again]], found[1, earlier[again]] = earlier[again], later[again]
    return found
