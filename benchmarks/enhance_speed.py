"""Times rhyme enhancement beside transformers' fill-mask pipeline, line by line.

Run it in a folder where the pipeline has run. Both fill one mask a line, but the peer only
proposes its five best words and scores no rhymes.
"""

import time
from pathlib import Path

from transformers import pipeline

from barsmith.gan.enhancer import Enhancer
from barsmith.gan.settings import EnhanceSettings
from barsmith.lyrics.prompts import choose_passages
from barsmith.lyrics.song import load_songs
from barsmith.words import words

COUPLETS = 200


def main() -> None:
    songs = load_songs(Path("data/prepared/test.jsonl"))
    couplets = choose_passages(songs, COUPLETS, 0, seed=0).couplets
    enhancer = Enhancer.load(Path("models"), EnhanceSettings(masked_words=1))
    peer = pipeline("fill-mask", "models/bert")

    def ours(pairs: list[list[str]]) -> None:
        enhancer.enhance(pairs, [1] * len(pairs))

    def theirs(pairs: list[list[str]]) -> None:
        for _, line in pairs:
            peer(" ".join([*words(line)[:-1], "[MASK] ."]))

    for name, work in (("barsmith", ours), ("fill-mask", theirs)):
        work(couplets[:4])
        start = time.process_time()
        work(couplets)
        print(f"{name}: {len(couplets) / (time.process_time() - start):.1f} lines a CPU second")


if __name__ == "__main__":
    main()
