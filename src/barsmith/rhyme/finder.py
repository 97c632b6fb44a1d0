"""Words and phrases that rhyme with a text, ranked by sound and by how usable they are."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain, islice, zip_longest
from typing import NamedTuple

import numpy as np

from barsmith.phonetics.pronounce import pronounce
from barsmith.phonetics.spelling import respell
from barsmith.phonetics.stress import WEAK_RANKS
from barsmith.phonetics.syllables import count_syllables
from barsmith.profanity.matcher import Matcher, builtin_matcher
from barsmith.rhyme.rimes import (
    PRECEDING_VOWELS,
    Accent,
    Column,
    Floats,
    Ints,
    look_up,
    pronunciations,
    rime_starts,
    rimes,
    sound_tables,
)
from barsmith.rhyme.similarity import END_WORDS, RHYME_THRESHOLD, closeness, end_rhyme
from barsmith.rhyme.vocabulary import VOCABULARY
from barsmith.text.lemmas import lemma
from barsmith.text.words import words
from barsmith.utils.errors import UserError

LIMIT = 40

# A suggestion's quality is its closeness, in log-odds, plus these.
_PER_USABILITY = 1.2  # usability is about the log10 of the artists who end a line with it
_PER_TAIL_SYLLABLE = 1.5
_PER_PRECEDING_VOWEL = 0.8
_UNLIKE_STRESS = -1.5
_NEEDLESS_WORD = -1.5  # "dinner plate" is no better than "plate" for "gate"
_SAME_SOUND = -2.5  # "template" for "plate"
_PERFECT = 1.0

_PER_END_WORD = 2  # suggestions that may end in forms of one word, weak words aside
_SHORTLIST = 8  # times the limit


@dataclass(frozen=True)
class Suggestion:
    text: str
    syllables: int
    score: float
    """From 0 to 1: sound and usability together."""
    perfect: bool


def rhymes(
    text: str, *, limit: int = LIMIT, explicit: bool = False, matcher: Matcher | None = None
) -> list[Suggestion]:
    """The best rhymes for the end of `text`, best first; half of them slant, if there are any."""
    query = words(text)[-END_WORDS:]
    if not len(rimes(query)):
        raise UserError(
            f"{text[-40:]!r} does not end in a syllable; give an English word or phrase"
        )
    if limit < 1:
        raise UserError(f"the limit is {limit}; ask for at least 1 rhyme")
    found = sorted(islice(_suggestions(query), _SHORTLIST * limit), key=lambda one: -one.score)
    allowed = (
        one for one in found if explicit or (matcher or builtin_matcher()).is_clean(one.text)
    )
    # The two kinds take turns, so that a word with many perfect rhymes gets slant ones too.
    kinds: dict[bool, list[Suggestion]] = {True: [], False: []}
    for one in allowed:
        kinds[one.perfect].append(one)
    turns = filter(None, chain.from_iterable(zip_longest(*kinds.values())))
    return sorted(islice(turns, limit), key=lambda one: -one.score)


def _suggestions(query: Sequence[str]) -> Iterator[Suggestion]:
    ours = _endings(query)
    drops_g = respell(query[-1])[1]
    quota = {lemma(query[-1]): 0}  # "plates" is no rhyme for "plate"
    for entry, quality in _by_quality(query):
        if drops_g and entry.endswith("ing") and respell(entry.split()[-1][:-1])[1]:
            entry = entry[:-1] + "'"
        spoken = entry.split()
        stem = lemma(spoken[-1])
        if spoken[-1] not in WEAK_RANKS and not quota.setdefault(stem, _PER_END_WORD):
            continue
        if end_rhyme(query, spoken) >= RHYME_THRESHOLD:
            quota[stem] = max(0, quota.get(stem, _PER_END_WORD) - 1)
            shared = [(a, b) for a in ours for b in _endings(spoken) if a.sounds == b.sounds]
            perfect = any(a.onset != b.onset for a, b in shared)
            quality += _PERFECT if perfect else _SAME_SOUND if shared else 0
            score = round(1 / (1 + math.exp(-quality / 2)), 3)
            yield Suggestion(entry, count_syllables(entry), score, perfect)


class _Ending(NamedTuple):
    onset: tuple[str, ...]
    sounds: tuple[str, ...]


def _endings(spoken: Sequence[str]) -> list[_Ending]:
    """The sounds from the last stress on, which a perfect rhyme shares after another onset."""
    found = []
    for accented in filter(None, pronunciations(spoken)):
        places = rime_starts(accented)
        stressed = [at for at in places if accented[at][1] <= Accent.SECONDARY]
        for at in stressed[:1] or places:
            parts = [part for part, _ in accented[at:]]
            sounds = [sound for part in parts for sound in (*part.onset, part.vowel, *part.coda)]
            found.append(_Ending(parts[0].onset, tuple(sounds[len(parts[0].onset) :])))
    return found


def _by_quality(query: Sequence[str]) -> list[tuple[str, float]]:
    ours = rimes(query)
    like = sound_tables()[Column.VOWEL] > -2
    keys = {
        _key(vowel, tail)
        for row, tail in zip(ours, _tails(ours), strict=True)
        for vowel in np.flatnonzero(like[row[Column.VOWEL]]).tolist()
        if row[Column.ACCENT] != Accent.UNSTRESSED
    }
    qualities: dict[str, float] = {}
    for key in sorted(keys & _vocabulary().keys()):
        entries, usability, theirs = _indexed_rimes(key)
        a = ours[:, None]
        preceding = look_up(sound_tables(), a, theirs)[..., PRECEDING_VOWELS].sum(-1)
        tail = np.minimum(_tails(a), _tails(theirs))
        quality = (
            closeness(a, theirs) + _PER_PRECEDING_VOWEL * preceding + _PER_TAIL_SYLLABLE * tail
        )
        quality += _UNLIKE_STRESS * (theirs[:, Column.ACCENT] != a[..., Column.ACCENT])
        needless = (preceding < 1) & (tail == 0) & np.array([" " in entry for entry in entries])
        quality += _NEEDLESS_WORD * needless + _PER_USABILITY * usability
        for entry, best in zip(entries, quality.max(0).tolist(), strict=True):
            qualities[entry] = max(best, qualities.get(entry, best))
    return sorted(qualities.items(), key=lambda item: (-item[1], item[0]))


def index_keys(rows: Ints) -> set[str]:
    """An entry's keys in the vocabulary's index, which lets a query pronounce few entries."""
    stressed = rows[rows[:, Column.ACCENT] != Accent.UNSTRESSED]
    return set(map(_key, stressed[:, Column.VOWEL], _tails(stressed)))


def _key(vowel: int, tail: int) -> str:
    return f"{vowel}+{tail}"


def _tails(rows: Ints) -> Ints:
    count: Ints = (rows[..., [Column.LAST_VOWEL, Column.MIDDLE_VOWEL]] > 0).sum(-1)
    return count


@cache
def _indexed_rimes(key: str) -> tuple[list[str], Floats, Ints]:
    """A row for each rime of each entry under the key."""
    usability = _vocabulary()[key]
    pronounce(words(" ".join(usability)))
    found = [rimes(entry.split()) for entry in usability]
    entries = [
        entry for entry, rows in zip(usability, found, strict=True) for _ in range(len(rows))
    ]
    return entries, np.array([usability[entry] for entry in entries], np.float32), np.vstack(found)


@cache
def _vocabulary() -> dict[str, dict[str, float]]:
    index: dict[str, dict[str, float]] = defaultdict(dict)
    for row in VOCABULARY.read_text(encoding="utf-8").splitlines():
        entry, usability, keys = row.split("\t")
        for key in keys.split():
            index[key][entry] = float(usability)
    return dict(index)
