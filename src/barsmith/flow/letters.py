"""Which letters of a token belong to each of its syllables: a guess from the spelling."""

import re
from functools import lru_cache
from itertools import pairwise

from barsmith.text.words import straighten

Span = tuple[int, int]

_UNPUNCTUATED = re.compile(r"['$]?[^\W_](?:.*[^\W_])?['%]?")
_VOWEL = "[aeiouà-æè-ïò-öù-ü*]"
_VOWELS = re.compile(
    rf"(?:(?!(?<=q)u){_VOWEL}|y(?!{_VOWEL})|(?<=[^\Waeiou])y)+(?:[wy](?![aeo]))?", re.I
)
# From the likeliest to be silent: the e of "time", "times" and "timed", then that of "timeless".
_SILENT_E = (
    re.compile(r"(?<![^aeiouylrw]l)(?:(?<![cgsxzh])e'?s|(?<![td])ed|u?e)\b(?!')", re.I),
    re.compile(r"(?<=[aeiouy][^aeiouy])e(?![aeiouy])", re.I),
    re.compile("e", re.I),
    re.compile("."),
)
# Where a syllable has no vowel letters of its own: "go-ing", "fi-re", "did-n't", "rhy-thm".
_HIDDEN = re.compile(
    rf"(?<={_VOWEL}|y){_VOWEL}|(?<=[^aeiou])(?:n(?='t)|m\b)|(?<=o)ur|(?<=')[sl]", re.I
)
# The letters between two vowels that start the later syllable.
_ONSET = re.compile(r"(?:[bcfgp][lr]|[dt]r|[cpstw]h|thr|qu|(?<!c)k|(?<!g)h|[^\Whkxe])?$", re.I)


@lru_cache(maxsize=50_000)
def syllable_spans(token: str, count: int) -> tuple[Span, ...]:
    """`count` spans in a row, without the punctuation around them.

    Where letters are no guide, as in "24", they are shared evenly, and some spans may be empty.
    """
    found = _UNPUNCTUATED.search(plain := straighten(token))
    start, end = found.span() if found else (0, len(token))
    if count < 2:
        return ((start, end),) * count
    word = plain[start:end]
    vowels = _vowel_spans(word, count)
    if len(vowels) == count:
        cuts = [_cut(word, before[1], after[0]) for before, after in pairwise(vowels)]
    else:
        cuts = [-(-len(word) * number // count) for number in range(1, count)]
    return tuple(pairwise([start, *(start + cut for cut in cuts), end]))


def _vowel_spans(word: str, count: int) -> list[Span]:
    """The runs of vowel letters, dropped or split towards `count`."""
    ends = dict(vowel.span() for vowel in _VOWELS.finditer(word))
    for silent in _SILENT_E:
        for start in list(ends)[1:]:
            if len(ends) > count and silent.match(word, start):
                del ends[start]
    for hidden in reversed(list(_HIDDEN.finditer(word))):
        if len(ends) < count:
            ends.setdefault(hidden.start(), hidden.end())
    starts = sorted(ends)
    return [(start, min(ends[start], after)) for start, after in pairwise([*starts, len(word)])]


def _cut(word: str, start: int, end: int) -> int:
    """Where to cut the letters between two vowels."""
    onset = _ONSET.search(word, max(start, end - 3), end)
    return onset.start() if onset and not word.startswith("n'", end) else end
