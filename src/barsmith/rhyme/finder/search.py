"""Chooses the rhymes to offer, by their sound, their use and their meaning."""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, compress, islice
from typing import NamedTuple

import numpy as np

from barsmith.phonetics.reading import read_aloud
from barsmith.phonetics.spelling import respell
from barsmith.phonetics.stress import WEAK_RANKS
from barsmith.phonetics.syllables import count_syllables
from barsmith.profanity.matcher import Matcher, builtin_matcher
from barsmith.rhyme.finder.endings import LONGEST_MATCH, ways_to_say
from barsmith.rhyme.finder.entries import load_entries
from barsmith.rhyme.finder.matching import MOST_COST, matches
from barsmith.rhyme.finder.pairs import pairs
from barsmith.rhyme.finder.topics import Topic
from barsmith.rhyme.rimes import Floats
from barsmith.text.lemmas import lemma, restore_g
from barsmith.utils.errors import UserError

LIMIT = 40
_LONGEST_ENDING = 300  # characters of a text that are read

# A candidate's quality is its usability less the cost of its sounds, and these.
_PER_USABILITY = 0.8
_PERFECT = 0.25
_MADE_UP = 1.1  # a pair that nobody is known to say
_SHARED_WORD = 0.6  # "paper chase" for "paper plate"
_PER_RELEVANCE = 7.0
_UNRELATED, _RELATED = 0.1, 0.25  # the relevance of a word with nothing, or a little, of a topic

# Longer matches are listed first, so they must be good. By their length.
_LEAST_QUALITY = (0.0, -0.15, -0.65, -0.8, -1.0, -1.2)
_LOOSER_FOR_A_PHRASE = 0.55  # whoever types one wants more than its last word rhymed
_PER_MATCHED_SYLLABLE = 0.5
_PER_EARLIER_OFFER = 0.05  # of the same length, which leaves room for the other lengths
_PER_WORD = 2  # offers that may begin, or end, with forms of one word
_PER_WEAK_WORD = 5
_MOST_PAIRS = 3


@dataclass(frozen=True)
class Suggestion:
    text: str
    syllables: int
    score: float
    """From 0 to 1: the length of the match, and within it sound, use and meaning together."""
    perfect: bool
    matched: int
    """The number of syllables that rhyme."""


class _Candidate(NamedTuple):
    quality: float
    text: str
    syllables: int
    perfect: bool
    matched: int
    is_pair: bool = False


def rhymes(
    text: str,
    *,
    limit: int = LIMIT,
    explicit: bool = False,
    matcher: Matcher | None = None,
    syllables: int | None = None,
    about: str = "",
) -> list[Suggestion]:
    """Rhymes for the end of `text`: the longest matches first, and the best first among those.

    `syllables` matches only so many, and `about` favours a topic. `explicit` lifts the content
    flags and the built-in word list, but not a `matcher` that is given.
    """
    spoken = list(filter(count_syllables, read_aloud(text[-_LONGEST_ENDING:])))[-LONGEST_MATCH:]
    most = min(LONGEST_MATCH, max(map(len, ways_to_say(spoken))))
    if not most:
        raise UserError(
            f"{text[-40:]!r} does not end in a syllable; give an English word or phrase"
        )
    if limit < 1:
        raise UserError(f"the limit is {limit}; ask for at least 1 rhyme")
    if syllables is not None and not 1 <= syllables <= most:
        raise UserError(
            f"cannot match {syllables} syllables of {text[-40:]!r}; ask for 1 to {most}"
        )
    if not explicit:
        matcher = matcher or builtin_matcher()
    whole = [*spoken[:-1], restore_g(spoken[-1])] if respell(spoken[-1])[1] else spoken
    topic = Topic(about) if about.strip() else None
    ranked = _ranked(
        [*_known(whole, syllables, explicit, topic), *_made_up(whole, syllables, topic)]
    )
    allowed = (one for one in _varied(ranked, whole) if not matcher or matcher.is_clean(one.text))
    # A small limit cuts the usual list short, so that its first offers stay the same.
    chosen = sorted(
        islice(allowed, max(limit, LIMIT)), key=lambda one: (-one.matched, -one.quality, one.text)
    )
    found = [_suggestion(one, most) for one in chosen[:limit]]
    return found if whole == spoken else list(map(_without_g, found))


def _known(
    spoken: Sequence[str], length: int | None, explicit: bool, topic: Topic | None
) -> Iterator[_Candidate]:
    entries = load_entries()
    stressed_words = set(spoken) - WEAK_RANKS.keys()
    usual, *rarer = ways_to_say(spoken)
    # A rarer pronunciation, "UM-brella", must not put its longer matches first.
    by_rarer = (each for way in rarer for each in matches(way, length) if not each.is_optional)
    for found in chain(matches(usual, length), by_rarer):
        texts = [entries.texts[entry] for entry in found.entry.tolist()]
        quality = _PER_USABILITY * entries.usability[found.entry] - found.cost
        quality -= [_SHARED_WORD * (text.partition(" ")[0] in stressed_words) for text in texts]
        quality += _PERFECT * found.perfect
        on_topic = _on_topic(texts, topic)
        on_topic -= on_topic.clip(0) * found.cost / MOST_COST  # the rhyme comes first
        kept = explicit | (entries.flags[found.entry] == "")
        if found.is_optional:
            least = _LEAST_QUALITY[found.length - 1] - _LOOSER_FOR_A_PHRASE * (len(spoken) > 1)
            kept &= quality + on_topic.clip(max=0.1) >= least
        quality += on_topic
        columns = quality.tolist(), texts, found.syllables.tolist(), found.perfect.tolist()
        for row in compress(zip(*columns, strict=True), kept.tolist()):
            yield _Candidate(*row, found.length)


def _made_up(
    spoken: Sequence[str], length: int | None, topic: Topic | None
) -> Iterator[_Candidate]:
    made = [pair for pair in pairs(spoken) if length in (None, pair.length)]
    for pair, on_topic in zip(made, _on_topic([pair.text for pair in made], topic), strict=True):
        quality = _PER_USABILITY * pair.usability - _MADE_UP - pair.cost + float(on_topic)
        if quality >= _LEAST_QUALITY[pair.length - 1] and set(spoken).isdisjoint(pair.text.split()):
            yield _Candidate(quality, pair.text, pair.syllables, pair.perfect, pair.length, True)


def _on_topic(texts: Sequence[str], topic: Topic | None) -> Floats:
    if not topic:
        return np.zeros(len(texts), np.float32)
    bonus: Floats = _PER_RELEVANCE * (topic.relevance(texts).clip(_UNRELATED) - _RELATED)
    return bonus


def _ranked(candidates: Iterable[_Candidate]) -> Iterator[_Candidate]:
    """In the order in which they earn a place."""
    by_length = defaultdict(list)
    for one in sorted(candidates, reverse=True):
        by_length[one.matched].append(one)

    def queue(length: int) -> Iterator[tuple[float, _Candidate]]:
        for place, one in enumerate(by_length[length]):
            yield one.quality + _PER_MATCHED_SYLLABLE * length - _PER_EARLIER_OFFER * place, one

    return (one for _, one in heapq.merge(*map(queue, by_length), reverse=True))


def _varied(ranked: Iterable[_Candidate], spoken: Sequence[str]) -> Iterator[_Candidate]:
    """Without repeats: "plates" is no rhyme for "plate", nor "hats" a new one after "hat"."""
    ours = [lemma(word) for word in spoken]
    rhymed = next((word for word in reversed(ours) if word not in WEAK_RANKS), ours[-2:][0])
    seen = {ours[-1], "".join(ours[-2:])}  # without spaces, for "punch line" and "punchline"
    uses, pairs_left = Counter[str](), _MOST_PAIRS
    for one in ranked:
        stems = tuple(map(lemma, one.text.split()))
        key, ends = "".join(stems), {stems[0], stems[-1]}
        if key in seen or rhymed in stems:
            continue
        if one.is_pair and (not pairs_left or uses[stems[0]]):
            continue
        if all(uses[stem] < (_PER_WEAK_WORD if stem in WEAK_RANKS else _PER_WORD) for stem in ends):
            seen.add(key)
            uses.update(ends)
            pairs_left -= one.is_pair
            yield one


def _suggestion(one: _Candidate, most: int) -> Suggestion:
    score = (one.matched - 1 + 1 / (1 + math.exp(-one.quality))) / most
    return Suggestion(one.text, one.syllables, round(score, 3), one.perfect, one.matched)


def _without_g(offer: Suggestion) -> Suggestion:
    """For a text that drops its own g: "stunnin'" for "runnin'"."""
    if offer.text.endswith("ing") and respell(offer.text.split()[-1][:-1])[1]:
        return replace(offer, text=offer.text[:-1] + "'")
    return offer
