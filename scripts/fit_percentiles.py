"""Score human verses of each length, and write the table behind `analyze`'s percentiles.

python scripts/fit_percentiles.py data/prepared/train.jsonl
"""

import argparse
import json
import random
from pathlib import Path

import numpy as np

from barsmith.analysis.percentiles import TABLE
from barsmith.lyrics.song import load_verses
from barsmith.metrics.smog import smog
from barsmith.profanity.matcher import builtin_matcher
from barsmith.profanity.score import slur_score
from barsmith.rhyme.density import rhyme_density
from barsmith.utils.files import write_text

LENGTHS = (1, 2, 4, 8, 16, 32)
VERSES = 1500  # of each length
SCORES = {
    "rhyme_density": rhyme_density,
    "slur_score": lambda lines: slur_score(lines, builtin_matcher()),
    "smog": smog,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="a split that the prepare stage wrote")
    verses = load_verses(parser.parse_args().corpus)
    random.Random(0).shuffle(verses)
    table = {name: {} for name in SCORES}
    for length in LENGTHS:
        openings = [verse[:length] for verse in verses if len(verse) >= length][:VERSES]
        print(f"{len(openings)} verses of {length} lines")
        for name, score in SCORES.items():
            values = np.percentile([score(lines) for lines in openings], range(1, 100))
            table[name][length] = values.round(3).tolist()
    write_text(TABLE, json.dumps(table, separators=(",", ":")).replace("],", "],\n") + "\n")


if __name__ == "__main__":
    main()
