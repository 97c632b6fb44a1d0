"""Reads the model-labelled corrections of labels.toml."""

import re
import tomllib
from pathlib import Path

from barsmith.text.lemmas import lemma

_LABELS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))

MATURE = "mature"  # drugs and weapons
EXTRA_WORDS = set(_LABELS["extra_words"].split())
UNUSABLE_WORDS = set(_LABELS["unusable_words"].split())
UNUSABLE_PHRASES = set(map(str.strip, _LABELS["unusable_phrases"].split(",")))
INNOCENT = set(map(str.strip, _LABELS["innocent"].split(",")))
ADJECTIVES, NOUNS = _LABELS["adjectives"].split(), _LABELS["nouns"].split()
_WORDS = {word: flag for flag, text in _LABELS["flagged_words"].items() for word in text.split()}
_PHRASES = {
    flag: re.compile("|".join(patterns.splitlines()))
    for flag, patterns in _LABELS["flagged_phrases"].items()
}


def labelled_flag(entry: str) -> str:
    """Empty if the lists flag neither the entry nor a word of it."""
    flags = [_WORDS.get(word) or _WORDS.get(lemma(word), "") for word in entry.split()]
    if " " in entry:
        flags += [flag for flag, pattern in _PHRASES.items() if pattern.fullmatch(entry)]
    return min(filter(None, flags), key=lambda flag: flag == MATURE, default="")
