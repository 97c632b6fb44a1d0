"""How much of what the Surge list finds in real rap does the built-in lexicon find?

    BARSMITH_DATA=DIR python benchmarks/lexicon_recall.py [--words]

DIR holds rap/ and profanity/profanity_en.csv. `--words` prints the words too, slurs among them.
"""

import argparse
import os
import sys
import time
from collections import Counter
from pathlib import Path

from wordfreq import top_n_list

from barsmith.lyrics.reading import read
from barsmith.profanity.lexicon import load_lexicon
from barsmith.profanity.matcher import Hit, Matcher


def unmatched(hits: list[Hit], others: list[Hit]) -> list[str]:
    return [
        hit.text.lower()
        for hit in hits
        if not any(other.start < hit.end and hit.start < other.end for other in others)
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--words", action="store_true")
    args = parser.parse_args()
    if "BARSMITH_DATA" not in os.environ:
        sys.exit("skipped: set BARSMITH_DATA to the folder of real data")
    data = Path(os.environ["BARSMITH_DATA"])
    lines = [line for song in read(data / "rap").songs for line in song.lines]
    builtin = Matcher(load_lexicon())
    surge = Matcher(load_lexicon(data / "profanity/profanity_en.csv"))

    started = time.process_time()
    ours = [builtin.find(line) for line in lines]
    seconds = time.process_time() - started
    theirs = [surge.find(line) for line in lines]
    missed = Counter(text for texts in map(unmatched, theirs, ours) for text in texts)
    added = Counter(text for texts in map(unmatched, ours, theirs) for text in texts)
    total = sum(map(len, theirs))
    common = [word for word in top_n_list("en", 50_000) if not builtin.is_clean(word)]

    print(f"{len(lines):,} lines, {len(lines) / seconds:,.0f} a CPU second")
    print(f"recall: {1 - missed.total() / total:.2%} of the Surge list's {total:,} hits")
    print(f"hits that the Surge list lacks: {added.total():,}")
    print(f"flagged among the 50,000 commonest English words: {len(common)}")
    if args.words:
        print("missed:", missed.most_common(50))
        print("added:", added.most_common(50))
        print("common:", common)


if __name__ == "__main__":
    main()
