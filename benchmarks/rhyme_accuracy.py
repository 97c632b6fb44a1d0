"""Pairwise F1 of the rhyme analyser, on songs and poets that its classifier was fitted without.

    BARSMITH_DATA=DIR python benchmarks/rhyme_accuracy.py

DIR holds rhyme/mcflow and rhyme/chicago.
"""

import argparse
import sys
from collections.abc import Sequence
from itertools import chain, pairwise
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "scripts"))

from fit_rhyme_classifier import examples_of, fit
from rhyme_labels import PairScore, RapVerse, load_corpora

from barsmith.phonetics.reading import read_aloud
from barsmith.rhyme.families import find_rhymes
from barsmith.rhyme.similarity import RHYME_THRESHOLD, end_rhyme

FOLDS = 4


def score_line_ends(verse: RapVerse) -> PairScore:
    """`end_rhyme` alone, on neighbouring lines that end in different words."""
    ends = [(line, len(text.split()) - 1) for line, text in enumerate(verse.lines)]
    scores = {
        pair: end_rhyme(a, b)
        for pair, (a, b) in zip(pairwise(ends), pairwise(map(read_aloud, verse.lines)), strict=True)
        if pair not in verse.unscored and a[-1:] != b[-1:]
    }
    predicted = {pair for pair, score in scores.items() if score >= RHYME_THRESHOLD}
    return PairScore.of(predicted, verse.rhyming & scores.keys())


def report(name: str, scores: Sequence[PairScore]) -> None:
    print(f"{name:20} {sum(scores, PairScore())}", flush=True)


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    songs, poets = load_corpora()
    corpora = {"MCFlow": songs, "Chicago": poets}
    examples = [
        (number % FOLDS, example)
        for works in corpora.values()
        for number, work in enumerate(works)
        for example in examples_of(work)
    ]
    totals: dict[str, list[PairScore]] = {name: [] for name in corpora}
    for fold in range(FOLDS):
        classifier = fit([example for its_fold, example in examples if its_fold != fold])
        for name, works in corpora.items():
            held_out = chain.from_iterable(works[fold::FOLDS])
            scores = [text.score(find_rhymes(text.lines, classifier)) for text in held_out]
            report(f"{name}, fold {fold}", scores)
            totals[name] += scores
    for name, scores in totals.items():
        report(name, scores)
    report("end_rhyme on MCFlow", [score_line_ends(verse) for song in songs for verse in song])


if __name__ == "__main__":
    main()
