"""Write the words and phrases that `barsmith rhymes` chooses from, with how usable each is.

    python scripts/fit_rhyme_vocabulary.py data/prepared/train.jsonl /usr/share/wordnet

The phrases are WordNet's, and its verbs with a pronoun. The corpus only weighs the entries, by
how many artists use them, above all to end a line.
"""

import argparse
import math
import re
from collections import Counter, defaultdict
from itertools import pairwise
from pathlib import Path

from barsmith.lyrics.song import load_songs
from barsmith.phonetics.pronounce import pronounce
from barsmith.phonetics.stress import WEAK_RANKS
from barsmith.profanity.matcher import builtin_matcher
from barsmith.rhyme.finder import VOCABULARY, index_keys
from barsmith.rhyme.rimes import rimes
from barsmith.text.lemmas import lemma
from barsmith.text.words import words
from barsmith.utils.files import write_text

PRONOUNS = ("it", "me", "you", "her", "him", "'em", "us", "ya")
SLANG_ARTISTS = 12  # a word outside WordNet must have this many
SHORT_WORD_ARTISTS = 60  # a word of two letters this many
PHRASE_WORD_ARTISTS = 12  # and each word of a phrase this many
SLUR_SEVERITY = 2.2


def wordnet(folder: Path, *parts: str) -> set[str]:
    """The words and two-word phrases of these parts of speech, without names."""
    found = set()
    for part in parts:
        for row in (folder / f"data.{part}").read_text(encoding="utf-8").splitlines():
            if not row.startswith(" "):
                fields = row.split()
                found.update(fields[4 : 4 + 2 * int(fields[3], 16) : 2])
    plain = (re.sub(r"\(\w+\)", "", entry).replace("_", " ") for entry in found)
    return {entry for entry in plain if re.fullmatch("[a-z]+( [a-z]+)?", entry)}


def count_artists(corpus: Path) -> tuple[Counter[str], Counter[str]]:
    """How many artists use each word and pair of words, and how many end a line with it."""
    uses, ends = defaultdict(set), defaultdict(set)
    for song in load_songs(corpus):
        for line in map(words, song.lines):
            pairs = [" ".join(pair) for pair in pairwise(line)]
            uses[song.artist].update(line, pairs)
            ends[song.artist].update(line[-1:], pairs[-1:])
    return tuple(Counter(text for one in each.values() for text in one) for each in (uses, ends))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="a split that the prepare stage wrote")
    parser.add_argument("wordnet", type=Path, help="the folder with WordNet 3.0's data.noun")
    args = parser.parse_args()
    uses, ends = count_artists(args.corpus)
    verbs = wordnet(args.wordnet, "verb")
    known = verbs | wordnet(args.wordnet, "noun", "adj", "adv")

    singles = {
        word
        for word, artists in uses.items()
        if artists >= (2 if len(word) > 2 else SHORT_WORD_ARTISTS)
        and re.fullmatch(r"(?=.*[aeiouy])[a-z]{2,}(?:n't)?", word)
        and not (word.endswith("in") and uses[word + "g"] > artists / 2 and word not in known)
        and (artists >= SLANG_ARTISTS or word in known or lemma(word) in known)
    }
    phrases = {
        entry
        for entry in known
        if " " in entry and all(uses[word] >= PHRASE_WORD_ARTISTS for word in entry.split())
    }
    phrases |= {
        phrase
        for verb in singles
        if (verb in verbs or lemma(verb) in verbs) and verb not in WEAK_RANKS
        for pronoun in PRONOUNS
        if ends[phrase := f"{verb} {pronoun}"] >= 3
    }
    entries = sorted(
        entry
        for entry in singles | phrases
        if WEAK_RANKS.get(entry.split()[-1], 0) < WEAK_RANKS["is"]
        and all(hit.severity < SLUR_SEVERITY for hit in builtin_matcher().find(entry))
    )
    pronounce(words(" ".join(entries)))
    usability = {entry: math.log10(0.1 + ends[entry] + uses[entry] / 3) for entry in entries}
    rows = [
        f"{entry}\t{usability[entry]:.1f}\t{' '.join(sorted(keys))}\n"
        for entry in entries
        if (keys := index_keys(rimes(words(entry))))
    ]
    write_text(VOCABULARY, "".join(rows))
    print(f"{len(rows):,} entries, {sum(' ' in entry for entry in entries):,} of them phrases")


if __name__ == "__main__":
    main()
