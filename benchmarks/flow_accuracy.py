"""How often the flow model puts a syllable where the rapper did, in songs it was fitted without.

    BARSMITH_DATA=DIR python benchmarks/flow_accuracy.py

DIR holds rhyme/mcflow. The model sees each phrase's words, and nothing else of its transcription.
"""

import argparse
import sys
from collections import defaultdict
from collections.abc import Sequence
from itertools import chain
from pathlib import Path

import numpy as np

sys.path.append(str(Path(__file__).parents[1] / "scripts"))

from fit_flow import fit
from mcflow import Phrase, load_songs, phrase_text

from barsmith.flow.bar import STEPS, STEPS_IN_BEAT
from barsmith.flow.placing import likely_flow

MEASURES = ("lines scored", "gap", "beat", "bar")
RESAMPLES = 2000


def counts(phrases: Sequence[Phrase], flow: Sequence[Sequence[int]]) -> np.ndarray:
    """For each measure, its hits and its total.

    A phrase is scored if it has only sixteenths, and as many syllables as the flow gives it.
    """
    hits: list[list[bool]] = [[] for _ in MEASURES]
    scored, gap, beat, bar = hits
    for phrase, steps in zip(phrases, flow, strict=True):
        onsets = [syllable.onset for word in phrase for syllable in word]
        scored.append(len(onsets) == len(steps) and all(at.denominator == 1 for at in onsets))
        if scored[-1]:
            errors = (np.array(steps) - list(map(int, onsets))) % STEPS
            gap.extend(np.diff(errors) == 0)
            beat.extend(errors % STEPS_IN_BEAT == 0)
            bar.extend(errors == 0)
    return np.array([(sum(measure), len(measure)) for measure in hits])


def report(name: str, songs: np.ndarray) -> None:
    """Each share, with a 95% interval from resampling the songs."""
    draws = songs[np.random.default_rng(0).integers(len(songs), size=(RESAMPLES, len(songs)))]
    lows, highs = np.percentile(np.divide(*draws.sum(axis=1).T), [2.5, 97.5], axis=1)
    shares = zip(MEASURES, np.divide(*songs.sum(axis=0).T), lows, highs, strict=True)
    print(f"{name:18}", *("{} {:.1%} ({:.1%} to {:.1%}) ".format(*share) for share in shares))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--folds", type=int, default=10)
    folds = parser.parse_args().folds
    songs = load_songs()
    found = defaultdict(list)
    for fold in range(folds):
        network = fit(
            [v for number, song in enumerate(songs) if number % folds != fold for v in song]
        )
        for song in songs[fold::folds]:
            phrases = list(chain.from_iterable(song))
            lines = list(map(phrase_text, phrases))
            by_verse = likely_flow(lines, map(len, song), network)
            flows = {
                "a verse at a time": by_verse,
                "a line at a time": likely_flow(lines, [1] * len(lines), network),
                "even sixteenths": [range(len(steps)) for steps in by_verse],
            }
            for name, flow in flows.items():
                found[name].append(counts(phrases, flow))
    for name, by_song in found.items():
        report(name, np.array(by_song))


if __name__ == "__main__":
    main()
