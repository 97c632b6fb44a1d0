"""Write the words that the writer and the rhyme finder choose from, with how usable each is.

    python scripts/finder/fit_vocabulary.py /usr/share/wordnet data/prepared/train.jsonl

A word is weighed by how many artists use it, above all to end a line.
"""

import argparse
import math
import re
from collections import Counter, defaultdict
from pathlib import Path

from wordnet import WordNet

from barsmith.lyrics.song import load_songs
from barsmith.phonetics.stress import WEAK_RANKS
from barsmith.phonetics.syllables import syllable_counts
from barsmith.profanity.matcher import builtin_matcher
from barsmith.rhyme.vocabulary import VOCABULARY
from barsmith.text.words import words
from barsmith.utils.files import write_text

SLANG_ARTISTS = 12  # a word outside WordNet must have this many
SHORT_WORD_ARTISTS = 60  # a word of two letters this many
SLUR_SEVERITY = 2.2


def has_slur(text: str) -> bool:
    return any(hit.severity >= SLUR_SEVERITY for hit in builtin_matcher().find(text))


def count_artists(corpus: Path) -> tuple[Counter[str], Counter[str]]:
    """How many artists use each word, and how many end a line with it."""
    uses, ends = defaultdict(set), defaultdict(set)
    for song in load_songs(corpus):
        for line in map(words, song.lines):
            uses[song.artist].update(line)
            ends[song.artist].update(line[-1:])
    return tuple(Counter(word for one in each.values() for word in one) for each in (uses, ends))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wordnet", type=Path, help="the folder with WordNet 3.0's data.noun")
    parser.add_argument("corpus", type=Path, help="a split that the prepare stage wrote")
    args = parser.parse_args()
    uses, ends = count_artists(args.corpus)
    wordnet = WordNet(args.wordnet)

    def lacks_its_g(word: str) -> bool:
        is_common = word.endswith("in") and uses[word + "g"] > uses[word] / 2
        return is_common and word not in wordnet.entries

    chosen = sorted(
        word
        for word, artists in uses.items()
        if artists >= (2 if len(word) > 2 else SHORT_WORD_ARTISTS)
        and re.fullmatch(r"(?=.*[aeiouy])[a-z]{2,}(?:n't)?", word)
        and not lacks_its_g(word)
        and (artists >= SLANG_ARTISTS or wordnet.knows(word))
        and WEAK_RANKS.get(word, 0) < WEAK_RANKS["is"]
        and not has_slur(word)
    )
    rows = [
        f"{word}\t{math.log10(0.1 + ends[word] + uses[word] / 3):.1f}\n"
        for word, syllables in syllable_counts(chosen).items()
        if syllables
    ]
    write_text(VOCABULARY, "".join(rows))
    print(f"{len(rows):,} words")


if __name__ == "__main__":
    main()
