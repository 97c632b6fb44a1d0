"""Everything that `barsmith analyze` says about one text."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import TypedDict

from barsmith.analysis.percentiles import percentile
from barsmith.flow.grid import PlacedSyllable, placed_syllables
from barsmith.flow.placing import likely_flow
from barsmith.flow.stress import stress_pattern
from barsmith.lyrics.formats.plain_text import check_size
from barsmith.lyrics.headers import parse_header, without_repeat_mark
from barsmith.metrics import smog
from barsmith.profanity.matcher import Hit, Matcher, builtin_matcher
from barsmith.profanity.score import score_hits
from barsmith.rhyme import density
from barsmith.rhyme.encoding import mask_words
from barsmith.rhyme.families import Position, find_rhymes
from barsmith.rhyme.phrases import PhraseRhyme, with_phrases
from barsmith.rhyme.tokens import encode_line
from barsmith.text.words import WORD
from barsmith.utils.errors import UserError

LONGEST_LOOKBACK = 500


class Profanity(TypedDict):
    line: int
    text: str
    category: str
    severity: float
    start: int  # character offsets in the line
    end: int


@dataclass(frozen=True)
class Analysis:
    """`vars()` of it is ready for JSON. `syllables` to `scheme` go line by line."""

    title: str | None
    rhyme_density: float
    slur_score: float
    smog: float
    lines: list[str]
    syllables: list[int]
    stress: list[str]
    """A digit a syllable: 0 unstressed, 1 primary, 2 secondary."""
    flow: list[list[int]]
    """Each syllable's step in its bar, 0 to 15: one likely way to rap the text."""
    scheme: list[str]
    rhymes: list[list[Position]]
    """Families of words that rhyme with each other."""
    phrase_rhymes: list[PhraseRhyme]
    """Rhymes that run across words, each with its whole length."""
    profanity: list[Profanity]
    unread: list[str]
    """The distinct words that have no pronunciation, and so no syllable and no rhyme."""
    percentiles: dict[str, int]
    """Among human verses of similar length, for the scores taken with default settings."""
    short_sample: bool
    """Whether the text is too short for SMOG to be more than a rough grade."""
    signatures: dict[str, str]

    def whole_rhymes(self) -> list[list[Position]]:
        """The families as they are shown, in which a rhyme across words is one rhyme."""
        return with_phrases(self.rhymes, self.phrase_rhymes)

    def flow_grid(self) -> list[list[PlacedSyllable]]:
        """Each line's syllables, with their letters, stress, bar and step."""
        return placed_syllables([_said_part(line) for line in self.lines], self.flow)


def analyze(
    lyrics: str | Sequence[str],
    *,
    title: str | None = None,
    lookback: int = density.LOOKBACK,
    matcher: Matcher | None = None,
    stanzas: Iterable[int] = (),
) -> Analysis:
    """Score a text or a list of lines, and find its rhymes.

    Blank lines and section headers keep their place in the result, and count for nothing.
    The flow starts afresh after each, and after each of the numbers of lines in `stanzas`.
    A repeat mark at a line's end, such as `(x2)`, is not counted either.
    """
    lines = re.split(r"\r\n?|\n", lyrics) if isinstance(lyrics, str) else list(lyrics)
    check_size(lines)
    if not 1 <= lookback <= LONGEST_LOOKBACK:
        raise UserError(f"lookback is {lookback}; give a number from 1 to {LONGEST_LOOKBACK}")
    matcher = matcher or builtin_matcher()

    said = [_said_part(line) for line in lines]
    bars = {number: line for number, line in enumerate(said) if WORD.search(line)}
    rhymes = find_rhymes(said)
    stress = [stress_pattern(line) for line in said]
    hits = {number: matcher.find_spoken(bar) for number, bar in bars.items()}
    scores = {
        "rhyme_density": density.rhyme_density(bars.values(), lookback),
        "slur_score": fmean(
            [score_hits(bar, hits[number]) for number, bar in bars.items()] or [0.0]
        ),
        "smog": smog.smog(bars.values()),
    }
    comparable = {
        "rhyme_density": lookback == density.LOOKBACK,
        "slur_score": matcher.signature == builtin_matcher().signature,
        "smog": True,
    }
    return Analysis(
        title=title,
        rhyme_density=scores["rhyme_density"],
        slur_score=scores["slur_score"],
        smog=scores["smog"],
        lines=lines,
        syllables=[len(pattern) for pattern in stress],
        stress=stress,
        flow=likely_flow(said, stanzas),
        scheme=rhymes.scheme,
        rhymes=rhymes.families,
        phrase_rhymes=rhymes.phrases,
        profanity=[_profanity(number, hit) for number in hits for hit in hits[number]],
        unread=_unread_words(said),
        percentiles={
            name: percentile(name, value, len(bars))
            for name, value in scores.items()
            if bars and comparable[name]
        },
        short_sample=len(bars) < smog.SAMPLE_LINES,
        signatures={
            "rhyme_density": density.signature(lookback),
            "slur_score": matcher.signature,
            "smog": smog.SIGNATURE,
        },
    )


def _said_part(line: str) -> str:
    """The line less any header and repeat mark, with every word at its own offset."""
    if header := parse_header(line.strip()):
        cut = len(line.rstrip()) - len(header.rest)
        line = mask_words(line[:cut]) + line[cut:]
    return without_repeat_mark(line.rstrip())


def _unread_words(lines: Iterable[str]) -> list[str]:
    unread = (word for line in lines for token in encode_line(line) for word in token.unread)
    return list(dict.fromkeys(unread))


def _profanity(line: int, hit: Hit) -> Profanity:
    start, end, text, category, severity = hit
    return Profanity(
        line=line, text=text, category=category, severity=severity, start=start, end=end
    )
