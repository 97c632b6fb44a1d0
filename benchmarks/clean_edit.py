"""The radio edit on random profane lines, each between its neighbours.

python benchmarks/clean_edit.py [--split test] [--lines 100] [--sheet FILE]

The sheet, for blind reading, quotes the corpus: keep it out of Git.
"""

import argparse
import random
from pathlib import Path
from statistics import fmean

from tqdm import tqdm

import barsmith
from barsmith.conf.paths import split_file
from barsmith.lyrics.song import load_verses
from barsmith.phonetics.syllables import count_syllables


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--split", default="test")
    parser.add_argument("--lines", type=int, default=100)
    parser.add_argument("--sheet", type=Path)
    args = parser.parse_args()
    shelf = barsmith.Shelf()
    is_clean = shelf.matcher().is_clean
    passages = [
        verse[at - 1 : at + 2]
        for verse in load_verses(split_file(args.split))
        for at in range(1, len(verse) - 1)
        if not is_clean(verse[at])
    ]
    chosen = random.Random(0).sample(passages, args.lines)
    edits = [barsmith.clean("\n".join(passage), models=shelf) for passage in tqdm(chosen)]
    pairs = [(passage[1], edit.lines[1]) for passage, edit in zip(chosen, edits, strict=True)]
    spoken = [(before, after) for before, after in pairs if "*" not in after]
    shares = {
        "With a muted word": ["*" in after for _, after in pairs],
        "With a listed word left, as innocent": [not is_clean(after) for _, after in pairs],
        "Flagged": [any(flag.line == 1 for flag in edit.flagged) for edit in edits],
        "Of those not muted, with the same syllables": [
            count_syllables(before) == count_syllables(after) for before, after in spoken
        ],
    }
    for name, values in shares.items():
        print(f"{name}: {fmean(values):.0%} of {len(values)}")
    if args.sheet:
        rows = [
            f"{number}\n  original: {passage[1]}\n  edit: {edit.lines[1]}\n"
            f"  in its place: {' / '.join(edit.lines)}\n"
            for number, (passage, edit) in enumerate(zip(chosen, edits, strict=True))
        ]
        args.sheet.write_text("".join(rows), encoding="utf-8")


if __name__ == "__main__":
    main()
