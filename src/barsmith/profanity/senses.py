"""Tells a name or an innocent sense from a profanity, by the words around it."""

import re
import tomllib
from pathlib import Path

from barsmith.profanity.matcher import BANNED, CLITIC, Hit, Matcher
from barsmith.profanity.tokens import fold
from barsmith.text.lemmas import is_known
from barsmith.text.words import WORD, straighten, words

_SENSES = tomllib.loads(Path(__file__).with_name("senses.toml").read_text(encoding="utf-8"))
_NAMES = frozenset(_SENSES["names"].split())
_CUES = {word: re.compile(re.sub(r"\n\s*", "", cues)) for word, cues in _SENSES["cues"].items()}
_OATH = re.compile(r"\b(the|as) _(?! (kitchen|angels))|go to _|_ (yeah|yes|no|nah|naw|of an?)\b")
_OWNED = re.compile(r"\b(my|his|your|yo|ya) _")
_NEAR = 200  # characters


def is_innocent(line: str, hit: Hit, matcher: Matcher) -> bool:
    """A banned word never is, nor one in disguise."""
    listed, bare = matcher.listed_as(hit.text), CLITIC.sub("", fold(hit.text))
    if hit.category == BANNED or not (bare.isalpha() and bare.startswith(listed)):
        return False
    left, right = line[max(0, hit.start - _NEAR) : hit.start], line[hit.end : hit.end + _NEAR]
    around = " ".join([*words(left), "_", *words(right)]).replace("'", "")
    if (listed == "hell" and _OATH.search(around)) or (
        listed in ("cock", "dick", "ass") and _OWNED.search(around)
    ):
        return False
    if listed in _NAMES and bare == listed and _is_name(left, hit.text, right):
        return True
    return listed in _CUES and bool(_CUES[listed].search(around))


def _is_name(left: str, word: str, right: str) -> bool:
    others = WORD.findall(straighten(f"{left} {right}"))
    if not word[0].isupper() or word.isupper() or not any(other[0].islower() for other in others):
        return False
    opens_sentence = not words(re.split('[.!?:"“(]', left)[-1])
    # "Dick Whittington" is a name even there, and "Hell No" is not.
    surname = re.match(r" ([A-Z][a-z]{3,})\b", right)
    if opens_sentence:
        return bool(surname) and (word == "Dick" or not is_known(surname[1].lower()))
    return word == "Dick" or bool(surname or re.search(r"\S [A-Z][a-z']+ $", left))
