"""The usual clean words for a profanity, in the sense that its line gives it."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from barsmith.phonetics.syllables import count_syllables
from barsmith.profanity.matcher import CLITIC, Hit, Matcher
from barsmith.profanity.tokens import fold, starred
from barsmith.text.words import straighten

TABLE = Path(__file__).with_name("substitutes.toml")
_ENDINGS = ("", "s", "es", "ed", "in", "ing", "er", "ers")
_NEAR = 80  # characters


class _Row(NamedTuple):
    word: re.Pattern[str]
    before: re.Pattern[str]
    after: re.Pattern[str]
    use: list[str]


def substitutes(line: str, hit: Hit, matcher: Matcher) -> list[str] | None:
    """Those with the hit's syllables and case. None if the table lacks the word."""
    word = spoken_form(hit, matcher)
    key = _plain(word).replace(" ", "")
    if not (rows := [row for row in _rows() if row.word.fullmatch(key)]):
        return None
    before = _plain(line[max(0, hit.start - _NEAR) : hit.start])
    after = _plain(line[hit.end : hit.end + _NEAR])
    usual = next((r.use for r in rows if r.before.search(before) and r.after.match(after)), [])
    length = count_syllables(word)
    fitting = (new for new in usual if count_syllables(new) == length)
    return [in_place_of(hit.text, _with_g(new) if word.endswith("ing") else new) for new in fitting]


def spoken_form(hit: Hit, matcher: Matcher) -> str:
    """The word without its disguise or a clitic: "darned" for "d**ned"."""
    typed, listed = CLITIC.sub("", fold(hit.text)), matcher.listed_as(hit.text)
    for spelling in typed.replace(" ", ""), *starred(typed):
        openings = {"", *re.findall("^mother|^bull", spelling)}
        forms = [start + listed + ending for start in openings for ending in _ENDINGS]
        pattern = re.sub("[^a-wyz]", ".", spelling)
        if found := [form for form in forms if re.fullmatch(pattern, form)]:
            return found[0]
    return re.sub(r"(\w)\1{2,}", r"\1", typed) if re.fullmatch("[a-z' ]+", typed) else listed


def in_place_of(original: str, word: str) -> str:
    """With the original's case, and its 's or 'll."""
    if clitic := CLITIC.search(straighten(original).lower()):
        word += original[clitic.start() :]
    if original.isupper() and sum(map(str.isalpha, original)) > 1:
        return word.upper()
    return word[0].upper() + word[1:] if original[0].isupper() else word


def _with_g(word: str) -> str:
    return word.replace("in'", "ing")


def _plain(text: str) -> str:
    bare = re.sub(r"(?<=\w\w)ing\b", "in", fold(text).replace("'", "").replace("-", " "))
    return re.sub(r"\s*[^\w\s*][^\w*]*", ",", " ".join(bare.split()))


@cache
def _rows() -> list[_Row]:
    table = tomllib.loads(TABLE.read_text(encoding="utf-8"))

    def pattern(text: str) -> str:
        return re.sub(r"\{([a-z]+)\}", lambda name: f"(?:{table['names'][name[1]]})", text)

    return [
        _Row(
            re.compile(pattern(row["word"])),
            re.compile(f"(?:{pattern(row.get('before', ''))})$"),
            re.compile(pattern(row.get("after", ""))),
            [word.strip() for word in row.get("use", "").split("|") if word.strip()],
        )
        for row in table["row"]
    ]
