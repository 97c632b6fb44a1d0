"""The run's own songs. Timings use the test split, on which nothing was trained or tuned."""

from pathlib import Path

from barsmith.lyrics.prompts import choose_passages
from barsmith.lyrics.song import SPLITS, load_songs

FEW_SONGS = 20


def songs(*splits):
    return [song for split in splits for song in load_songs(Path(f"data/prepared/{split}.jsonl"))]


def every_song():
    return songs(*SPLITS)


def couplets(count):
    return choose_passages(songs("test"), count, 0, seed=0).couplets


def count_words(texts):
    return sum(len(line.split()) for lines in texts for line in lines)
