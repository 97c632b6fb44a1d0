"""The clean edit on profane verses, beside a fixed table of substitutes.

python benchmarks/clean_edit.py [--split validation] [--verses 20]
"""

import argparse
from statistics import mean

from tqdm import tqdm
from writer_lab import Lab

import barsmith
from barsmith.metrics.loading import load_judge
from barsmith.phonetics.syllables import count_syllables
from barsmith.rhyme.similarity import RHYME_THRESHOLD, end_rhyme
from barsmith.text.words import words
from barsmith.writer.rules.end_rhyme import is_same_word

# A radio edit's usual swaps (model-written), by the start of the word; the first match counts.
TABLE = {
    **{"motherfuckin": "freaking", "motherf": "sucker", "muthaf": "sucker", "fuckin": "freaking"},
    **{"fucked": "messed", "fuck": "screw", "bullshit": "nonsense", "shit": "stuff"},
    **{"bitches": "girls", "bitch": "girl", "hoes": "girls", "ho": "girl", "ass": "butt"},
    **{"damn": "dang", "goddamn": "doggone", "hell": "heck", "puss": "kitty", "dick": "stick"},
}


def by_table(line, matcher):
    for hit in reversed(matcher.find(line)):
        word = hit.text.lower()
        person = "homies" if word[-1] in "sz" else "homie"
        fallback = person if hit.category.startswith("racial") else "thing"
        swap = next((new for old, new in TABLE.items() if word.startswith(old)), fallback)
        line = line[: hit.start] + swap + line[hit.end :]
    return line


def rhyme(first, second):
    a, b = words(first), words(second)
    return end_rhyme(a, b) >= RHYME_THRESHOLD and (a[-1] == b[-1] or not is_same_word(a[-1], b[-1]))


def report(name, verses, edits, matcher, judge):
    lines, bits, rhymes = [], [], []
    for verse, edit, costs in zip(verses, edits, judge.word_bits(edits), strict=True):
        changed = [n for n, line in enumerate(verse) if line != edit[n]]
        lines += [(verse[n], edit[n]) for n in changed]
        bits += [sum(costs[n]) for n in changed]
        ends = {n for n in changed if words(verse[n])[-1:] != words(edit[n])[-1:]}
        pairs = [(n, n + 1) for n in range(len(verse) - 1) if ends & {n, n + 1}]
        rhymes += [rhyme(edit[a], edit[b]) for a, b in pairs if rhyme(verse[a], verse[b])]
    left = sum(len(matcher.find(line)) for edit in edits for line in edit)
    syllables = mean(count_syllables(old) == count_syllables(new) for old, new in lines)
    print(
        f"| {name} | {left} | {syllables:.1%} of {len(lines)} "
        f"| {mean(rhymes):.1%} of {len(rhymes)} | {mean(bits):.1f} |"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--split", default="test")
    parser.add_argument("--verses", type=int, default=20)
    args = parser.parse_args()
    lab = Lab()
    matcher, judge = lab.matcher, load_judge(lab.settings.evaluate, lab.settings.hardware)
    profane = [v for v in lab.human_verses(args.split) if not all(map(matcher.is_clean, v))]
    verses = profane[: args.verses]
    edits = {
        "barsmith clean": [
            barsmith.clean("\n".join(verse), models=lab.shelf).lines for verse in tqdm(verses)
        ],
        "Fixed table": [[by_table(line, matcher) for line in verse] for verse in verses],
    }
    print(
        "| | Profanities left | Lines that keep their syllables | End rhymes kept | Bits a line |"
    )
    print("| --- " * 5 + "|")
    for name, edited in edits.items():
        report(name, verses, edited, matcher, judge)


if __name__ == "__main__":
    main()
