"""Lyrics cut into the pieces that the page draws, so that it need not count words or offsets."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from itertools import groupby

from barsmith.analysis.analyze import Profanity, analyze
from barsmith.profanity.matcher import Matcher
from barsmith.text.words import WORD, straighten

Piece = tuple[str, int | None, bool]  # text, its rhyme family, and whether it is profane

_SCORES = ("rhyme_density", "slur_score", "smog")


def marked_up(text: str, matcher: Matcher) -> dict[str, object]:
    """A row for each line of the text, and its scores."""
    analysis = analyze(text, matcher=matcher)
    families: dict[int, dict[int, int]] = defaultdict(dict)
    for family, positions in enumerate(analysis.rhymes):
        for line, word in positions:
            families[line][word] = family
    hits: dict[int, list[Profanity]] = defaultdict(list)
    for hit in analysis.profanity:
        hits[hit["line"]].append(hit)
    ends = {n: (analysis.scheme[n], of_word[max(of_word)]) for n, of_word in families.items()}
    shared = Counter(ends.values())
    endings = {line: end[1] for line, end in ends.items() if shared[end] > 1}
    return {
        "rows": [
            {
                "pieces": list(_pieces(line, families[number], hits[number])),
                "label": analysis.scheme[number],
                "ending": endings.get(number),  # the family that earns the label
                "stress": analysis.stress[number],
            }
            for number, line in enumerate(analysis.lines)
        ],
        "scores": {name: getattr(analysis, name) for name in _SCORES},
        "percentiles": analysis.percentiles,
    }


def _pieces(line: str, families: Mapping[int, int], hits: Sequence[Profanity]) -> Iterator[Piece]:
    family_at: dict[int, int] = {}
    plain = straighten(line)
    for number, token in enumerate(re.finditer(r"\S+", line)):
        if number in families and (parts := list(WORD.finditer(plain, *token.span()))):
            family_at |= dict.fromkeys(range(parts[0].start(), parts[-1].end()), families[number])
    profane = {at for hit in hits for at in range(hit["start"], hit["end"])}
    for marks, run in groupby(range(len(line)), lambda at: (family_at.get(at), at in profane)):
        yield "".join(line[at] for at in run), *marks


def word_diff(before: str, after: str) -> list[tuple[str, str]]:
    """Both lines in matching stretches. A stretch that differs is an edit."""
    old, new = (re.split(r"([\w'’*]+)", line) for line in (before, after))
    stretches = SequenceMatcher(str.isspace, old, new).get_opcodes()
    return [("".join(old[a:b]), "".join(new[c:d])) for _, a, b, c, d in stretches]
