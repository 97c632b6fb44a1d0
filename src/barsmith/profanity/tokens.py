"""Where a disguised word starts and ends, and its plain characters.

`barsmith.text.words` would cut a$$ and sh!t apart, so matching looks at wider spans than it counts.
"""

import re
import unicodedata

from barsmith.text.words import straighten

_UNSEEN = "\u00ad\u0300-\u036f\u200b-\u200f\u2060-\u2064\ufe00-\ufe0f\ufeff"  # accents, zero widths
_STARS = "\u204e\u2217\u2731\uff0a"
_STARS_INSIDE = "\u00b7\u00d7\u2022^~"  # at a word's edge they are bullets and the like
_CIRCLED = "\u24b6-\u24e9"
_LETTER = rf"(?:[^\W_]++|[*{_STARS}@${_UNSEEN}{_CIRCLED}]|\\\*)"  # Markdown escapes a star
_INNER = f"['\u2018\u2019\u02bc`\u00b4!\uff01#%+{_STARS_INSIDE}]"
_ENDING = r"(?<=[iI1][nN])['\u2019]|!?\+"  # a dropped g, or a plus for a t
_PART = rf"{_LETTER}++(?:{_INNER}+{_LETTER}++)*(?:{_ENDING})?"

PART = re.compile(_PART)
"""A word, with any symbols that stand for its letters."""
_DASH = "[-_\u2010\u2011\u2212]"
_LONG_DASH = "[\u2012-\u2015\u2e3a\u2e3b\u2026]"
_GAP = rf"(?:{_DASH}|{_LONG_DASH})"
JOINER = re.compile(rf"{_GAP}|[.?&/]")
_SPACED_DASHES = rf"(?: {_DASH}){{2,}} "
TOKEN = re.compile(
    rf"{_PART}(?:(?:(?:{JOINER.pattern})++|{_SPACED_DASHES}){_PART})*"
    rf"(?:{_GAP}{{2,}}|(?!\u2026){_LONG_DASH})?"
)
"""Parts joined by marks. They may be several words, or one word with letters struck out."""
STRIKE = re.compile(rf"{_DASH}{{2,}}|(?!\u2026){_LONG_DASH}+")
"""Dashes that may stand for several letters."""
CAPITALISED = re.compile("(?:Ma?c)?[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
"""The words of a hashtag."""
MASK = re.compile(r"(?<![\w*])\*{3,}(?![\w*])")
"""A word of which only stars are left."""
_MOST_STRUCK = 5  # letters, for one long dash
LETTERS = re.compile(rf"(?:[^\W\d_]|[{_UNSEEN}])+")

_DROPPED = re.compile(rf"[{_UNSEEN}\\]")
_LOOKALIKES = str.maketrans("асеһіјкорѕухαικνορυıøł", "acehijkopsyxaikvopuiol")
_LOOKALIKES |= str.maketrans("ᴀʙᴄᴅᴇꜰɢʜɪᴊᴋʟᴍɴᴏᴘʀꜱᴛᴜᴠᴡʏᴢ", "abcdefghijklmnoprstuvwyz")
_LOOKALIKES |= dict.fromkeys(map(ord, _STARS + _STARS_INSIDE), ord("*"))


def fold(text: str) -> str:
    """Lower case, with no accents, hidden characters or look-alikes from other alphabets."""
    if text.isascii() and text.isalnum():
        return text.lower()
    plain = unicodedata.normalize("NFKD", straighten(text)).casefold()
    return _DROPPED.sub("", plain).translate(_LOOKALIKES).strip("'")


def folded_words(text: str) -> tuple[str, ...]:
    """The folded words of a lexicon's entry."""
    return tuple(filter(None, map(fold, PART.findall(text))))


def muted(text: str) -> str:
    return re.sub(r"\S", "*", text)


def starred(token: str) -> list[str]:
    """Its spellings with a star for each letter that dashes or dots may stand for."""
    spellings = []
    for dashed in dict.fromkeys([token, token.replace("...", "\u2026")]):
        for count in range(1, _MOST_STRUCK + 1) if re.search(_LONG_DASH, dashed) else [1]:
            spellings.append(fold(JOINER.sub("*", re.sub(_LONG_DASH, "*" * count, dashed))))
    return spellings
