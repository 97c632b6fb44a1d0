"""Picks the runs of words that are whole phrases, and that many people say."""

import math
import re
from collections.abc import Iterator
from itertools import product

from ngrams import Counts, Run
from wordnet import WordNet

LEAST_SOURCES_OF_FOUR_WORDS = 5
LEAST_ENDING = 0.25  # the share of a run's uses that end a clause
LEAST_ENDING_WITH_PRONOUN = 6  # sources
MOST_AFTER_ONE_WORD = 0.7  # or the run is the end of a longer phrase: "fell swoop"

# A letter for each word class. Nouns, verbs, adjectives and adverbs are n, v, a and r.
_MEMBERS = {
    "D": "a an the",
    "M": "my your no another",
    "P": "in on at for with from by to through under over into behind without around down off like "
    "across against inside",
    "L": "in on at through under over behind without around down off like across against",
    "O": "it me you 'em us",
    "U": "up down out off on in back away around over through along apart alone again together",
    "C": "and or",
    "F": "of",
    "T": "to",
    "I": "so too",
    # These make a fragment of any run that they are in.
    "-": "i he she we they her him his them our their ain't till this that these those is am are "
    "was were be been being has had having does did can could will would shall should may "
    "might must not but if as than then when where what who why how which just even ever "
    "only also very really still about there here some any each such own other same more "
    "most much many all both one ones two got gon gonna wanna gotta cause oh yeah yo uh huh "
    "now well said says get gets go goes know knows think thought want wants wanted need "
    "needs yes ok okay man boy girl baby dog son though",
}
CLOSED_CLASSES: dict[str, str] = {}
for _letter, _members in _MEMBERS.items():
    for _word in _members.split():
        CLOSED_CLASSES[_word] = CLOSED_CLASSES.get(_word, "") + _letter
_OPEN_CLASSES = {"noun": "n", "verb": "v", "adj": "a", "adv": "r"}

# Each shape, with the least association (pointwise mutual information, in bits) of its parts.
SHAPES = {
    "[an]n": 4.5,  # paper plate
    "[an][an]n": 6.0,  # ice cream truck
    "v[nar]": 5.0,  # stay alive
    "v[DM]a?n": 3.0,  # pay the price
    "v[OU]": 2.0,  # hold me, fade away
    "vO[Uar]": 3.0,  # hold it down
    "[va]P[DM]?n": 3.5,  # fall in love
    "[va]PO": 3.5,  # count on me
    "n[FP][DM]?n": 4.0,  # peace of mind
    "nCn|vCv|aCa|rCr|UCU": 4.0,  # rise and shine
    "[na]Tv": 4.0,  # hard to find
    "L[DM]a?n": 2.5,  # in the dark
    "Ia|ra": 4.0,  # too late
}


def collocations(counts: Counts, wordnet: WordNet, least_sources: int) -> Iterator[Run]:
    total = sum(uses for run, uses in counts.uses.items() if len(run) == 1)
    for run, sources in counts.sources.items():
        least = max(least_sources, LEAST_SOURCES_OF_FOUR_WORDS * (len(run) > 3))
        if len(run) == 1 or sources < least or counts.ending_sources[run] < 2:
            continue
        bits = _least_association(run, wordnet)
        is_whole = (
            counts.ends[run] >= LEAST_ENDING * counts.uses[run]
            and counts.after_commonest[run] <= MOST_AFTER_ONE_WORD * sources
            and association(run, counts, total) >= bits
        )
        # A verb and its pronoun end many lines, though more go on: "told you".
        has_object = len(run) == 2 and "O" in CLOSED_CLASSES.get(run[1], "") and bits < math.inf
        if is_whole or (has_object and counts.ending_sources[run] >= LEAST_ENDING_WITH_PRONOUN):
            yield run


def association(run: Run, counts: Counts, total: int) -> float:
    """How much likelier the run is than its first word and the rest would make it, in bits."""
    first, rest = counts.uses[run[:1]], counts.uses[run[1:]]
    # Sources, not uses, so that one song's refrain counts once.
    often = min(counts.uses[run], 3 * counts.sources[run])
    return math.log2(often * total / (first * max(rest, often)))


def _least_association(run: Run, wordnet: WordNet) -> float:
    letters = [
        CLOSED_CLASSES.get(word) or "".join(_OPEN_CLASSES[part] for part in wordnet.parts(word))
        for word in run
    ]
    readings = list(map("".join, product(*letters)))
    fitting = (
        bits for shape, bits in SHAPES.items() if any(map(re.compile(shape).fullmatch, readings))
    )
    return min(fitting, default=math.inf)
