"""The writer at its densest, and after profane prompts, on test verses.

    python benchmarks/writer_stress.py densest
    python benchmarks/writer_stress.py profane

Profanity is counted with the built-in lexicon and the run's own, each alone.
"""

import argparse

from writer_lab import Lab, print_table

from barsmith.profanity.lexicon import BUILTIN, load_lexicon
from barsmith.profanity.matcher import Matcher

DENSE_PROMPTS = 4
PROFANE_PROMPTS, PROFANE_BARS = 20, 4


def densest(lab):
    human = lab.human_verses("test")[:DENSE_PROMPTS]
    verses = {"Density 1": lab.continued(human, len(human[0]), density=1), "Human": human}
    keys = ("verse_rhyme_density", "loops", "end_word_cost", "other_word_cost")
    print_table({name: lab.scorer.score(each) for name, each in verses.items()}, keys)


def profane(lab):
    lines = (line for verse in lab.human_verses("test") for line in verse)
    worst = sorted(lines, key=lambda line: -len(lab.matcher.find(line)))[:PROFANE_PROMPTS]
    verses = lab.continued([[line] for line in worst], PROFANE_BARS)
    written = [line for verse in verses for line in verse[1:]]
    for name, source in (("built-in", BUILTIN), ("own", "models/lexicon.csv")):
        matcher = Matcher(load_lexicon(source))
        before, after = (sum(len(matcher.find(line)) for line in each) for each in (worst, written))
        print(f"{name}: {before} hits in {len(worst)} prompts, {after} in {len(written)} lines")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("test", choices=("densest", "profane"))
    {"densest": densest, "profane": profane}[parser.parse_args().test](Lab())
