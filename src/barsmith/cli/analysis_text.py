"""An analysis as text for the terminal: a row a line, then the flow and the scores."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise

from barsmith.analysis.analyze import Analysis
from barsmith.cli.flow_text import FLOW_HEADING, flow_rows
from barsmith.rhyme.families import Position
from barsmith.utils.terminal import printable

# Pale backgrounds under black text, which can be read on light and dark terminals alike.
_COLOURS = (222, 117, 218, 120, 183, 209, 123, 228, 147, 151, 213, 180, 111, 191, 174, 252)
_STRESS_MARKS = str.maketrans("012", "./\\")
_WIDEST_STRESS = 24
_SCORES = {
    "rhyme_density": ("rhyme density", ".2f"),
    "slur_score": ("slur score", ".3f"),
    "smog": ("SMOG grade", ".1f"),
}


def analysis_text(analysis: Analysis, stanzas: Iterable[int], colour: bool) -> Iterator[str]:
    """`stanzas` holds their lengths. Without colour, a word is followed by its family's number."""
    families = analysis.whole_rhymes()
    marks = _colours(families) if colour else range(1, len(families) + 1)
    mark_at = {
        position: mark for family, mark in zip(families, marks, strict=True) for position in family
    }
    breaks = set(accumulate(stanzas))
    label_width = max(map(len, analysis.scheme), default=0)
    stress_width = min(max(analysis.syllables, default=0), _WIDEST_STRESS)
    if analysis.title:
        yield printable(analysis.title)
    for number, line in enumerate(analysis.lines):
        text = " ".join(
            _marked(printable(token), mark_at.get((number, word)), colour)
            for word, token in enumerate(line.split())
        )
        yield (
            f"{analysis.scheme[number]:{label_width}} {analysis.syllables[number]:3}  "
            f"{analysis.stress[number].translate(_STRESS_MARKS):{stress_width}}  {text}"
        )
        if number + 1 in breaks:
            yield ""
    yield from _phrase_rhymes(analysis)
    yield from _flow(analysis, breaks)
    yield from _scores(analysis)
    if analysis.unread:
        yield printable(f"no pronunciation for: {', '.join(analysis.unread)}")
    for hit in analysis.profanity:
        yield printable(
            f"line {hit['line'] + 1}: {hit['text']} ({hit['category']}, {hit['severity']:g})"
        )


def _colours(families: Sequence[Sequence[Position]]) -> Iterator[int]:
    """Each family takes the colour that has been out of use the longest."""
    last_used = dict.fromkeys(_COLOURS, (-1, 0))
    for family in families:
        colour = min(last_used, key=last_used.__getitem__)
        last_used[colour] = family[-1]
        yield colour


def _marked(token: str, mark: int | None, colour: bool) -> str:
    if mark is None:
        return token
    marked = f"\x1b[38;5;16;48;5;{mark}m\\g<0>\x1b[0m" if colour else f"\\g<0>[{mark}]"
    return re.sub(r"'?\w(?:.*\w)?'?", marked, token, count=1)


def _phrase_rhymes(analysis: Analysis) -> Iterator[str]:
    tokens = [line.split() for line in analysis.lines]
    for rhyme in analysis.phrase_rhymes:
        phrases = (" ".join(tokens[line][first : last + 1]) for line, first, last in rhyme["spans"])
        yield printable(f"{rhyme['syllables']} syllables: {' / '.join(phrases)}")
    if analysis.phrase_rhymes:
        yield ""


def _flow(analysis: Analysis, breaks: Iterable[int]) -> Iterator[str]:
    lines = list(zip(analysis.lines, analysis.flow_grid(), strict=True))
    if any(analysis.flow):
        yield FLOW_HEADING
    for start, end in pairwise([0, *sorted(breaks)]):
        if rows := list(flow_rows(lines[start:end])):
            yield from (*rows, "")


def _scores(analysis: Analysis) -> Iterator[str]:
    for key, (name, style) in _SCORES.items():
        row = f"{name:14}{getattr(analysis, key):6{style}}"
        if key in analysis.percentiles:
            row += f"  above {analysis.percentiles[key]}% of human verses"
        if key == "smog" and analysis.short_sample:
            row += "  (rough: a short text, each line a sentence)"
        yield row
