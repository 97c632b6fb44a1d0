"""The run's own songs. Timings use the test split, on which nothing was trained or tuned."""

from pathlib import Path

from barsmith.lyrics.prompts import choose_passages
from barsmith.lyrics.song import SPLITS, load_songs

FEW_SONGS = 20
OPENINGS = (  # model-written, and clean, as a user's first line would be
    "Steam on the window of the last bus home",
    "Keys on the counter and the kettle going cold",
    "Rain on the awning of the corner store",
    "Up before the sun with a hole in my shoe",
    "Neon in the puddles when the late shift ends",
    "Mama kept the letters in a tin on the shelf",
)


def songs(*splits):
    return [song for split in splits for song in load_songs(Path(f"data/prepared/{split}.jsonl"))]


def every_song():
    return songs(*SPLITS)


def couplets(count):
    return choose_passages(songs("test"), count, 0, seed=0).couplets


def count_words(texts):
    return sum(len(line.split()) for lines in texts for line in lines)
