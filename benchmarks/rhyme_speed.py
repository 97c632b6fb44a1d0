"""CPU time of the rhyme analyser on real lyrics, from one verse to the 5 MB limit.

BARSMITH_DATA=path/to/data python benchmarks/rhyme_speed.py
"""

import os
import sys
import time
from collections.abc import Callable
from pathlib import Path

from barsmith.lyrics.as_typed import read_as_typed
from barsmith.phonetics.families import find_rhymes
from barsmith.scoring.analysis import analyze


def measure(work: Callable[[list[str]], object], lines: list[str], repeats: int = 1) -> None:
    start = time.process_time()
    for _ in range(repeats):
        work(lines)
    seconds = (time.process_time() - start) / repeats
    words = sum(len(line.split()) for line in lines)
    print(f"{work.__name__:12}{words:9,} words {seconds * 1000:9.1f} ms {words / seconds:9,.0f}/s")


def main() -> None:
    data = Path(os.environ.get("BARSMITH_DATA") or sys.exit("skipped: BARSMITH_DATA is unset"))
    lines = [line for song in read_as_typed(data / "rap/defconn4") for line in song.lines]
    lines = lines[:110_000]
    analyze("load the models")
    measure(find_rhymes, lines)  # with every word still to be pronounced
    measure(find_rhymes, lines[: len(lines) // 10])
    measure(analyze, lines)
    measure(analyze, lines[:16], repeats=100)


if __name__ == "__main__":
    main()
