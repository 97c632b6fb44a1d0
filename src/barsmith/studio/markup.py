"""Lyrics cut into the pieces that the page draws, so that it need not count words or offsets."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from itertools import groupby, zip_longest

from barsmith.analysis.analyze import Profanity, analyze
from barsmith.flow.grid import PlacedSyllable
from barsmith.lyrics.headers import without_repeat_mark
from barsmith.profanity.matcher import Matcher
from barsmith.text.words import WORD, straighten

Piece = tuple[str, int | None, bool]  # text, its rhyme family, and whether it is profane
Syllable = tuple[str, int | None, int, int, int]  # letters, rhyme family, stress, bar and step

_SCORES = ("rhyme_density", "slur_score", "smog")


def marked_up(text: str, matcher: Matcher) -> dict[str, object]:
    """A row for each line of the text, and its scores."""
    analysis = analyze(text, matcher=matcher)
    families: dict[int, dict[int, int]] = defaultdict(dict)
    for family, positions in enumerate(analysis.whole_rhymes()):
        for line, word in positions:
            families[line][word] = family
    hits: dict[int, list[Profanity]] = defaultdict(list)
    for hit in analysis.profanity:
        hits[hit["line"]].append(hit)
    ends = {n: (analysis.scheme[n], of_word[max(of_word)]) for n, of_word in families.items()}
    shared = Counter(ends.values())
    endings = {line: end[1] for line, end in ends.items() if shared[end] > 1}
    lines = zip(analysis.lines, analysis.flow_grid(), strict=True)
    return {
        "rows": [
            {
                "pieces": list(_pieces(line, families[number], hits[number])),
                "label": analysis.scheme[number],
                "ending": endings.get(number),  # the family that earns the label
                "stress": analysis.stress[number],
                "syllables": list(_syllables(line, placed, families[number])),
            }
            for number, (line, placed) in enumerate(lines)
        ],
        "scores": {name: getattr(analysis, name) for name in _SCORES},
        "percentiles": analysis.percentiles,
    }


def _pieces(line: str, families: Mapping[int, int], hits: Sequence[Profanity]) -> Iterator[Piece]:
    family_at: list[int | None] = [None] * len(line)
    profane_at = [False] * len(line)
    plain = straighten(line)
    for number, token in enumerate(re.finditer(r"\S+", without_repeat_mark(line.rstrip()))):
        if number in families and (parts := list(WORD.finditer(plain, *token.span()))):
            start, end = parts[0].start(), parts[-1].end()
            family_at[start:end] = [families[number]] * (end - start)
    for hit in hits:
        profane_at[hit["start"] : hit["end"]] = [True] * (hit["end"] - hit["start"])
    end = 0
    for marks, run in groupby(zip(family_at, profane_at, strict=True)):
        start, end = end, end + len(list(run))
        yield line[start:end], *marks


def _syllables(
    line: str, placed: Sequence[PlacedSyllable], families: Mapping[int, int]
) -> Iterator[Syllable]:
    for ours, following in zip_longest(placed, placed[1:]):
        letters = line[ours.start : ours.end].rstrip("-")
        hyphen = "-" if following and following.word == ours.word else ""
        yield letters + hyphen or "·", families.get(ours.word), ours.stress, ours.bar, ours.step


def word_diff(before: str, after: str) -> list[tuple[str, str]]:
    """Both lines in matching stretches. A stretch that differs is an edit."""
    old, new = (re.split(r"([\w'’*]+)", line) for line in (before, after))
    stretches = SequenceMatcher(str.isspace, old, new).get_opcodes()
    return [("".join(old[a:b]), "".join(new[c:d])) for _, a, b, c, d in stretches]
