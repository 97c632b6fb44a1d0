"""Written lyrics as the words that are said: "$5 in LA" is five, dollars, in, l.a.

Use `read_aloud` in place of `barsmith.text.words.words` wherever the sound matters.
"""

import re
import unicodedata
from functools import lru_cache

from barsmith.phonetics.dictionary import lyric_entries
from barsmith.phonetics.disguises import BLEEP, unmask, unstretch
from barsmith.phonetics.initialisms import as_initialism, dotted, is_everyday_word
from barsmith.phonetics.numbers import NUMBER, say_number
from barsmith.text.words import straighten

_LATIN = "A-Za-zÀ-ÖØ-öø-ɏḀ-ỿ"
_PIECE = re.compile(
    rf"""(?P<initials>(?<![{_LATIN}'])
        (?:(?:[A-Z][.-])+[A-Z] | (?:[a-z][.-])+[a-z] | [AP]\.m | [A-Z]{{1,2}}&[A-Z])
        (?P<plural>\.?'?s)?(?![{_LATIN}]|'[{_LATIN}]))
    | (?P<number>{NUMBER})
    | (?P<word>'?[{_LATIN}]+(?:'[{_LATIN}]+)*'?)
    | (?P<symbol>(?<![&+=@%])(?:[&+=%×]|@(?![{_LATIN}]))(?![&+=@%>])|\$+|\*{{3,}})
    | (?P<foreign>[^\W0-9_][^\0-\u024f\u2000-\u303f\U0001f000-\U0001faff]*)""",
    re.VERBOSE,
)
_SIMPLE = re.compile(r"""[("]?((?=[^.,?!]{2})'?[a-wyzA-WYZ]+(?:'[a-wyz]*)?)[.,?!]*""")
_SYMBOLS = {"&": "and", "+": "plus", "=": "equals", "%": "percent", "×": "times", "@": "at"}
_SYMBOLS |= {"$": "money", "*": BLEEP}
_MAYBE_MASKED = re.compile(r"[A-Za-z*$@][\w*#@$%&!]*(?<!!)")
_OUTER_MARKS = "\"'“”«»()[]{}.,;:?!…"
_EMPHASIS = re.compile(r"^(\W*?)([*_]{1,3})([^\W_](?:.*[^*_])?)\2(?!\w|\*)")
_UNSEEN = re.compile("[\u00ad\u200b-\u200f\u2060-\u2064\ufe00-\ufe0f\ufeff™®©]")
_WATERMARKS = str.maketrans("аеорсух⁄", "aeopcyx/")  # Cyrillic look-alikes, which Genius puts in
_LONGEST_WORD = 40  # no longer token is searched for disguises
# Where a number changes how its neighbour is said. Each keeps the number of tokens.
_BESIDE_NUMBERS = (
    (re.compile(r"\$([\d,.]+\s+(?:thousand|[mb]illion|trillion))\b", re.I), r"\1-dollars"),
    (re.compile(r"\$([\d,.]+\s+(?:mill?|grand))\b", re.I), r"\1"),
    (re.compile(r"\$(\d[\d,]*)(?=\s+bills?\b)", re.I), r"\1-dollar"),
    (re.compile(r"\b((?:1[0-2]|[1-9])(?::\d\d)?\s+)([ap])m\b", re.I), r"\1\2.m"),
    (re.compile(r"\bNo\.(?=\s+\d)"), "number"),
)
# The article never ends a clause or stands among letters: plan A, U S A.
_LETTER_A = re.compile(
    r"(?<=\s)A(?=[,!?)]|\s*$)|(?<=\b[B-HJ-Z] )A(?= )|(?<!\S)A(?= [B-HJ-Z](?!\S))"
)
_DOLLAR_FOR_S = re.compile(r"(?<=[A-Za-z])\$(?!\d)|\$(?=[A-Za-z])")
_DIGIT = re.compile(r"\d")


def read_aloud(text: str) -> list[str]:
    """The words that are said, in lower case. Each is fit for `pronounce`."""
    return [word for line in text.split("\n") for token in read_tokens(line) for word in token]


def read_tokens(line: str) -> list[tuple[str, ...]]:
    """The words that are said for each piece of `line.split()`."""
    if _DIGIT.search(line):
        for pattern, said in _BESIDE_NUMBERS:
            line = pattern.sub(said, line)
    if "A" in line:
        line = _LETTER_A.sub("A.", line)
    tokens = line.split()
    if "*" in line and not line.strip("* \t") and tokens != [BLEEP]:  # a ruled line
        return [()] * len(tokens)
    if line.isupper() and any(is_everyday_word(token.lower()) for token in tokens if token[1:]):
        return [read_token(token, shouted=True) for token in tokens]
    return list(map(read_token, tokens))


@lru_cache(maxsize=200_000)
def read_token(token: str, shouted: bool = False) -> tuple[str, ...]:
    if (simple := _SIMPLE.fullmatch(token)) and not lyric_entries(simple[1].strip("'").lower()):
        return (_say_word(simple[1], shouted),)  # most tokens, which nothing below would change
    if not token.isascii():
        token = unicodedata.normalize("NFKC", _UNSEEN.sub("", straighten(token)))
        if re.search("[A-Za-z0-9]", token) and not re.search("[бвгджзи-нптф-я]", token):
            token = token.translate(_WATERMARKS)
    token = _EMPHASIS.sub(r"\1\3", straighten(token)) if len(token) <= _LONGEST_WORD else token
    bare = token.strip(_OUTER_MARKS).lower()
    if not bare.isalpha() and lyric_entries(bare):
        return (bare,)
    if len(bare) <= _LONGEST_WORD and (not bare.isalpha() or "x" in bare):
        if plain := unmask(bare):
            return (plain,)
        token = _MAYBE_MASKED.sub(lambda part: unmask(part[0].lower()) or part[0], token)
    token = token.replace("<3", " ")  # a heart
    token = _DOLLAR_FOR_S.sub("s", token)
    spells_letters = bool(_DIGIT.search(token)) or "A." in token  # A1
    pieces = _PIECE.finditer(token)
    return tuple(word for piece in pieces for word in _say(piece, shouted, spells_letters))


def _say(piece: re.Match[str], shouted: bool, spells_letters: bool) -> list[str]:
    if piece["number"]:
        return say_number(piece)
    if piece["initials"]:
        groups = piece[0].removesuffix(piece["plural"] or "").split("&")
        said = [dotted(re.sub(r"\W", "", letters)) for letters in groups]
        said[-1] += "'s" * bool(piece["plural"])
        return " and ".join(said).split()
    if piece["symbol"]:
        return [_SYMBOLS[piece[0][0]]]
    if piece["foreign"]:
        return [piece[0]]
    word = piece[0]
    if len(word) == 1 and spells_letters:
        return [dotted(word)]
    return [_say_word(word, shouted)]


def _say_word(word: str, shouted: bool) -> str:
    return as_initialism(word.strip("'"), shouted) or unstretch(word.lower())
