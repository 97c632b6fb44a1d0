"""Words that are said letter by letter. Their spoken form has dots: l.a., o.g.'s."""

import re

from barsmith.phonetics.dictionary import is_listed, lyric_entries
from barsmith.phonetics.disguises import unstretch
from barsmith.phonetics.spelling import EXCEPTIONS
from barsmith.text.lemmas import is_known

DOTTED = re.compile(r"((?:[a-z]\.)+)(?:'(s|d|ing?))?")

# Model-written. These are spelt out however they are typed,
_ALWAYS = frozenset(
    """ac adhd ak aka amg ap ar atl atm atv bbq bff bmw cd ceo cia dea diy dj dm dmv dna doa dui dvd
    ebt ep espn fbi fyi gps gta hbo hiv idk iou iq irs lapd lol lp mc mvp nba nfl nwa ny nyc
    nypd og oj ot ptsd pyt suv tv uae ucla ufc ufo uk usa usb vhs vip vvs ymca
    ysl""".split()  # noqa: SIM905
)
# and these, which are also words, only in capitals.
_IN_CAPITALS = frozenset(
    """ab ai cod da er eta eu ga id ig ira iv ko la lax mia od oz pa po pov rip roi sat sos un ups
    us va""".split()  # noqa: SIM905
)
_SAYABLE = re.compile(
    r"(?:[^aeiou]|[bcfgp][lr]|[dtw]r|[cpstw]h|s[cklmnptw]|s[cpt]r|[dt]w)?"
    r"(?:[aeiouy]+[^aeiouy]{1,3}(?=[aeiouy]))*[aeiouy]+"
    r"(?:[^aeiouy]|([^aeiouy])\1|[lnr][cdgkt]|[lmr][bfmp]|s[hkpt]|[ct]h|ck|[cfpx]t|rn|rl|wn)?[sz]?"
)
_CAPITALS = re.compile(r"([A-Z]{2,})('S|'?(?:s|z|e?d|ing?)|)|([A-Z](?=')|[B-DF-HJ-LNP-TV-Z])('?s)")
_ENDINGS = {"": "", "s": "s", "S": "s", "z": "s", "d": "d", "ed": "d", "in": "in", "ing": "ing"}
_LONGEST = 6


def dotted(letters: str, ending: str = "") -> str:
    return "".join(f"{letter}." for letter in letters.lower()) + (ending and f"'{ending}")


def as_initialism(written: str, shouted: bool) -> str | None:
    """The spoken form, if the word is one. Capitals say little in a `shouted` line."""
    if capitals := _CAPITALS.fullmatch(written):
        letters = (capitals[1] or capitals[3]).lower()
        if len(letters) == 1 or _is_spelt_out(letters, shouted):
            return dotted(letters, _ENDINGS[(capitals[2] or capitals[4] or "").strip("'")])
    word = written.lower()
    if word in _ALWAYS:
        return dotted(word)
    stem = word.removesuffix("s").removesuffix("'") if word.endswith("s") else word
    return dotted(stem, "s") if stem in _ALWAYS else None


def is_everyday_word(word: str) -> bool:
    """Whether a lower-case word stays a word in capitals."""
    return word not in _IN_CAPITALS and word not in _ALWAYS and is_listed(word) and is_known(word)


def _is_spelt_out(letters: str, shouted: bool) -> bool:
    if letters in _ALWAYS or (letters in _IN_CAPITALS and not shouted):
        return True
    if lyric_entries(letters) or letters in EXCEPTIONS:
        return False
    if len(letters) > _LONGEST or (unstretch(letters) != letters and len(letters) > 3):
        return False
    if letters.endswith("s") and letters[:-1] in _ALWAYS:
        return False
    if len(letters) <= 3 and not shouted:
        return not is_everyday_word(letters)
    return not is_listed(letters) and not _SAYABLE.fullmatch(letters)
