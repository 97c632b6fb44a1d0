"""How often a classifier that was fitted on real verses picks the artist whom a verse imitates.

python benchmarks/artist_style.py [--verses 3] [--bars 8] [--skip 0] [--save FILE]

Run it in an experiment repo whose corpus names its artists. The classifier is fitted on the
validation and test songs, which the writer never sees, and names are masked.
"""

import argparse
import json
import math
from collections import Counter
from pathlib import Path
from statistics import fmean

import barsmith
from barsmith.artists.corpus import ArtistCorpus
from barsmith.conf.paths import PREPARED, split_file
from barsmith.lyrics.song import load_songs
from barsmith.text.names import find_names
from barsmith.text.words import words

ARTISTS, SMOOTHING, LEAST_USES, NAME_SHARE = 10, 3000, 3, 0.5


def name_words(corpus):
    """The artists' own names, and any word that mostly has a capital in mid-line."""
    lines = (line for songs in corpus.songs.values() for song in songs for line in song.lines)
    return (find_names(lines, NAME_SHARE) | set(words(" ".join(corpus.songs)))) - {"i", "the"}


class NaiveBayes:
    """Over the distinct words of a verse, with every artist equally likely."""

    def __init__(self, corpus, artists, masked):
        self.counts = {artist: corpus.verses_with[artist] for artist in artists}
        self.totals = {artist: counts.total() for artist, counts in self.counts.items()}
        pooled = sum(self.counts.values(), Counter())
        total = pooled.total()
        self.prior = {
            w: n / total for w, n in pooled.items() if n >= LEAST_USES and w not in masked
        }

    def pick(self, lines):
        known = set(words("\n".join(lines))) & self.prior.keys()

        def fit(artist):
            counts, total = self.counts[artist], self.totals[artist] + SMOOTHING
            return math.fsum(
                math.log((counts[w] + SMOOTHING * self.prior[w]) / total) for w in known
            )

        return max(self.counts, key=fit)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--verses", type=int, default=3, help="for each artist")
    parser.add_argument("--bars", type=int, default=8)
    parser.add_argument("--skip", type=int, default=0, help="leave out the largest artists")
    parser.add_argument("--save", type=Path, help="append the verses to this JSON Lines file")
    args = parser.parse_args()
    train, shelf = ArtistCorpus.load(PREPARED), barsmith.Shelf()
    held_out = ArtistCorpus(
        s for split in ("validation", "test") for s in load_songs(split_file(split))
    )
    largest = sorted(train.songs, key=lambda artist: -len(train.verses(artist)))
    artists = largest[args.skip : args.skip + ARTISTS]
    classifier = NaiveBayes(held_out, list(map(held_out.find, artists)), name_words(train))

    def is_right(lines, artist):
        return classifier.pick(lines) == held_out.find(artist)

    human = fmean(fmean(is_right(v[: args.bars], a) for v in train.verses(a)) for a in artists)
    print(f"Real verses: {human:.0%} right; chance is {1 / len(artists):.0%}", flush=True)
    right, measures = [], []
    for seed, artist in enumerate(artists * args.verses):
        verse = barsmith.write(artist=artist, bars=args.bars, seed=seed, models=shelf)
        right.append(is_right(verse.lines, artist))
        measures.append(verse.likeness)
        print(f"{artist}: {sum(right)} of {len(right)} right so far", flush=True)
        if args.save:
            with args.save.open("a", encoding="utf-8") as file:
                print(json.dumps({"id": seed, "artist": artist, "lines": verse.lines}), file=file)
    print(f"Our verses: {fmean(right):.0%} right")
    for name in "to_artist", "to_others", "copying":
        print(f"{name}: {fmean(getattr(each, name) for each in measures):.3f}")


if __name__ == "__main__":
    main()
