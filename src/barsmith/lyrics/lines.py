"""Cleaning one line of a verse."""

import html
import re
import unicodedata
from collections import Counter

from barsmith.lyrics.phrases import is_sentence
from barsmith.text.words import AD_LIB, straighten

_LONGEST_BAR = 200
_TYPOGRAPHY = str.maketrans("“”„«»″–—―‐−‚′", '""""""-----,' + "'")
# Genius swaps some letters for Cyrillic look-alikes, as a watermark.
_HOMOGLYPHS = str.maketrans("аеорсух", "aeopcyx")
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f]")
_NOTE = re.compile(
    r"""\[[^\[\]]*\]:? | \{[^{}]*\} | <[^<>]*> | \(\*[^()]*\)
    | (?<![\w*])\*\ ?[a-z][^*]*\*(?![\w*])                 # *laughs*, but not f*ck
    | \((?:repeat\ )?(?:x\ ?\d+|\d+\ ?x)\) | \ x\d$""",
    re.IGNORECASE | re.VERBOSE,
)
_BRACKET = re.compile(r"[\[\]{}()]")
_UNCLEAR = re.compile(r"[\[({]\?+[\])}]|\?{3}")
_LINK_OR_REPEAT = re.compile(r"https?://|\bwww\.\w+\.|\brepeat \dx$", re.IGNORECASE)
_NOT_A_BAR = re.compile(
    r"(?:lyrics from )?snippet\W*|[•=].*|x ?\d+|\d+ ?x|repeat\W*(?:x? ?\d+ ?x?|all)?\W*"
    r"|(?:[\w.$'-]++ ){0,2}[\w.$'-]++:",
    re.IGNORECASE,
)
_CREDIT = re.compile(
    r"(?:produced|written|transcribed|lyrics) by\b|verse \d"
    r"|(?:artist|album|song|title|typed by|producers?):",
    re.IGNORECASE,
)
_LOOSE_MARK = re.compile(r" (?=[,.!?;:](?: |$))|(?<=,) ?,")


def normalise(line: str) -> str:
    """Plain quotes, dashes and spaces; no accents, entities or invisible characters."""
    line = straighten(html.unescape(line) if ";" in line else line)
    if not line.isascii():
        line = unicodedata.normalize("NFKD", line.translate(_TYPOGRAPHY))
        line = "".join(c for c in line if unicodedata.category(c) not in ("Mn", "Cf", "Cc", "So"))
        latin = line.translate(_HOMOGLYPHS)
        line = latin if latin.isascii() else unicodedata.normalize("NFC", line)
    return " ".join(_INVISIBLE.sub("", line).split())


def clean_line(line: str, keep_ad_libs: bool, dropped: Counter[str]) -> str:
    """The bar in a line, or "" if it holds none. What goes is counted in `dropped`."""
    if len(line) > _LONGEST_BAR:
        dropped["prose_lines"] += 1
        return ""
    line = normalise(line)
    if _UNCLEAR.search(line):
        dropped["unclear_lines"] += 1
        return ""
    bar = _NOTE.sub("", line)
    if not keep_ad_libs and _BRACKET.search(bar):
        bar, ad_libs = AD_LIB.subn("", bar)
        bar = _BRACKET.sub("", bar)  # of a pair that spans lines
        dropped["ad_libs"] += ad_libs
        if ad_libs and not any(map(str.isalnum, bar)):
            return ""
    if bar != line:
        bar = _LOOSE_MARK.sub("", " ".join(bar.split())).strip(" ,-")
    if not any(map(str.isalnum, bar)) or _is_note(bar):
        dropped["note_lines"] += 1
        return ""
    return bar


def _is_note(line: str) -> bool:
    # `Written by A. Fern` is a credit, and `Written by the window while the others sleep` a bar.
    if (label := _CREDIT.match(line)) and not is_sentence(line[label.end() :]):
        return True
    return bool(_NOT_A_BAR.fullmatch(line) or _LINK_OR_REPEAT.search(line))
