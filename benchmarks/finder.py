"""Prints the rhyme finder's first ten offers for each line of a file, and how long they take.

python benchmarks/finder.py benchmarks/finder_queries.txt
"""

import argparse
import statistics
import sys
from pathlib import Path

from speed.trials import command_seconds, seconds

from barsmith import rhymes

SHOWN, REPEATS = 10, 5
TOPIC = "money and work"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("queries", type=Path, help="a word or phrase a line")
    parser.add_argument("--times", action="store_true", help="print the times, not the offers")
    args = parser.parse_args()
    queries = list(filter(str.strip, args.queries.read_text(encoding="utf-8").splitlines()))
    if not args.times:
        for query in queries:
            print(f"{query}: {', '.join(one.text for one in rhymes(query, limit=SHOWN))}")
        return
    for name, about in (("Plain", ""), ("With --about", TOPIC)):
        rhymes("warming up", about=about)
        times = [1000 * seconds(lambda q=query, a=about: rhymes(q, about=a)) for query in queries]
        command = [sys.executable, "-m", "barsmith", "rhymes", queries[0], "--about", about]
        cold = command_seconds(command, repeats=REPEATS)
        warm = f"median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms"
        print(f"{name}: {warm} once loaded; {cold:.2f} s from a new process")


if __name__ == "__main__":
    main()
