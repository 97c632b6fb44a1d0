"""Tells a name or an innocent sense from a profanity, by the words around it."""

import re
import tomllib
from pathlib import Path

from barsmith.profanity.matcher import BANNED, CLITIC, Hit, Matcher
from barsmith.profanity.tokens import STRIKE, fold
from barsmith.text.lemmas import is_known
from barsmith.text.words import WORD, straighten, words


def _pattern(cues: str) -> re.Pattern[str]:
    return re.compile(re.sub(r"\n\s*", "", cues))


_SENSES = tomllib.loads(Path(__file__).with_name("senses.toml").read_text(encoding="utf-8"))
_NAMES = frozenset(_SENSES["names"].split())
_CUES = {word: _pattern(cues) for word, cues in _SENSES["cues"].items()}
_PROFANE = {
    word: _pattern(cues) for keys, cues in _SENSES["profane"].items() for word in keys.split()
}
_LETTERED = re.compile(r"\b(plan|vitamin|gen|type|class|grade|side|block|mr\.?) $", re.IGNORECASE)
_COMMON_NOUN = re.compile(r"\b(an?|this|that|some) $")
_NEAR = 200  # characters


def is_innocent(line: str, hit: Hit, matcher: Matcher) -> bool:
    """A banned word never is."""
    listed, bare = matcher.listed_as(hit.text), CLITIC.sub("", fold(hit.text))
    left, right = line[max(0, hit.start - _NEAR) : hit.start], line[hit.end : hit.end + _NEAR]
    if hit.category == BANNED:
        return False
    if not (bare.isalpha() and bare.startswith(listed)):
        return _is_letter_before_dash(left, hit.text)
    around = " ".join([*words(left), "_", *words(right)]).replace("'", "")
    if listed in _PROFANE and _PROFANE[listed].search(around):
        return False
    if listed in _NAMES and bare == listed and _is_name(left, hit.text[: len(bare)], right):
        return True
    return listed in _CUES and bool(_CUES[listed].search(around))


def _is_letter_before_dash(left: str, text: str) -> bool:
    """As in "Plan B—". Any other word in disguise is meant."""
    return bool(_LETTERED.search(left) and text[0].isupper() and STRIKE.match(text, 1))


def _is_name(left: str, word: str, right: str) -> bool:
    others = WORD.findall(straighten(f"{left} {right}"))
    if not word[0].isupper() or word.isupper() or not any(other[0].islower() for other in others):
        return False
    if _COMMON_NOUN.search(left):
        return False
    opens_sentence = not words(re.split('[.!?:"“(]', left)[-1])
    # "Dick Whittington" is a name even there, and "Hell No" is not.
    surname = re.match(r" ([A-Z][a-z]{3,})\b", right)
    if opens_sentence:
        return surname is not None and (word == "Dick" or not is_known(surname[1].lower()))
    return word == "Dick" or bool(surname or re.search(r"\S [A-Z][a-z']+ $", left))
