"""Scores DopeLearning's 100 published verses as the pipeline scores a model's.

    BARSMITH_DATA=... python benchmarks/dopelearning.py docs/results/cpu --lexicon surge

Writes dopelearning.json into that folder of metrics, and the writer's table gains its column. The
folder's signatures.json must show the same lexicon, judge and measures.
"""

import argparse
import os
from pathlib import Path

from barsmith.conf.hardware import Hardware
from barsmith.conf.metrics import EvaluateSettings
from barsmith.metrics.bootstrap import flatten
from barsmith.metrics.scorer import VerseScorer
from barsmith.profanity.lexicon import BUILTIN, load_lexicon
from barsmith.profanity.matcher import Matcher
from barsmith.reporting.results import Results
from barsmith.text.copy_index import CopyIndex
from barsmith.utils.files import write_json


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--judge", default=EvaluateSettings().judge)
    parser.add_argument("--lexicon", default=BUILTIN, help="default: the built-in one")
    args = parser.parse_args()
    files = sorted(Path(os.environ.get("BARSMITH_DATA", ""), "dopelearning").glob("*.txt"))
    if not files:
        parser.error("set BARSMITH_DATA to a folder that holds dopelearning/*.txt")
    verses = [list(filter(None, file.read_text(encoding="utf-8").splitlines())) for file in files]

    settings, matcher = EvaluateSettings(judge=args.judge), Matcher(load_lexicon(args.lexicon))
    scorer = VerseScorer(settings, matcher, CopyIndex.of([]), Hardware())
    theirs = Results.load(args.folder).signatures
    if other := [key for key, text in scorer.signatures.items() if theirs.get(key) != text]:
        parser.error(
            f"the signatures in {args.folder} differ in {', '.join(other)}; copy all of a current "
            "run's metrics there, and give its --lexicon and --judge"
        )
    scores = scorer.score(verses)
    del scores["copied_lines"]  # every line is from a song, but its corpus is not published
    write_json(args.folder / "dopelearning.json", flatten(scores) | {"verses": len(verses)})
    for name, (value, low, high) in scores.items():
        print(f"{name:24} {value:7.3f}  ({low:.3f} to {high:.3f})")


if __name__ == "__main__":
    main()
