"""Count where in a line each common word stands in unlabelled rap, and write weights/usage.tsv.

python scripts/fit_rhyme_usage.py data/prepared/train.jsonl
"""

import argparse
import math
from collections import Counter
from pathlib import Path

from barsmith.lyrics.song import load_verses
from barsmith.phonetics.reading import read_tokens
from barsmith.rhyme.tokens import plain_letters
from barsmith.rhyme.usage import USAGE, Usage
from barsmith.utils.files import write_text

WORDS = 2000
SHORTEST_LINE = 4  # words
SMOOTHING = 20  # uses, spread as those of the rarer words are


def count_places(corpus: Path) -> dict[Usage, Counter[str]]:
    counts = {column: Counter() for column in Usage}
    for line in dict.fromkeys(line for verse in load_verses(corpus) for line in verse):
        said = [plain_letters(token) for token in read_tokens(line)]
        if len(said) >= SHORTEST_LINE and all(said):
            counts[Usage.FREQUENCY].update(said)
            counts[Usage.ENDS_LINE][said[-1]] += 1
            counts[Usage.STARTS_LINE][said[0]] += 1
            counts[Usage.PRECEDES_END][said[-2]] += 1
            inner = zip(said[:-1], line.split(), strict=False)
            counts[Usage.PRECEDES_COMMA].update(word for word, token in inner if token[-1] == ",")
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="a split that the prepare stage wrote")
    uses, *places = count_places(parser.parse_args().corpus).values()
    common = dict(uses.most_common(WORDS))
    rare = [word for word in uses if word not in common]
    shares = [sum(map(place.__getitem__, rare)) / sum(map(uses.get, rare)) for place in places]
    per_million = 1e6 / uses.total()
    rows = {"": [min(common.values()) / 2 * per_million, *shares]}
    for word, count in common.items():
        rows[word] = [count * per_million] + [
            (place[word] + SMOOTHING * share) / (count + SMOOTHING)
            for place, share in zip(places, shares, strict=True)
        ]
    lines = ("\t".join([word, *(f"{math.log(x):.1f}" for x in row)]) for word, row in rows.items())
    write_text(USAGE, "\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
