"""The one tokenizer of words."""

import re

# Keeps f*ck, runnin' and 'cause whole. This is all that NLTK's RegexpTokenizer would do, and
# importing NLTK would cost every command a second.
WORD = re.compile(r"'?[^\W_]+(?:['*]+[^\W_]+)*'?")
_LOWER_ASCII_WORD = re.compile(WORD.pattern.replace(r"[^\W_]+", "[a-z0-9]++"))  # twice as fast
AD_LIB = re.compile(r"\([^()]*\)")
_APOSTROPHES = re.compile("[\u2018\u2019\u02bc`\u00b4]")


def straighten(text: str) -> str:
    """Make every apostrophe a plain one. No character moves, so offsets still hold."""
    return text.replace("`", "'") if text.isascii() else _APOSTROPHES.sub("'", text)


def words(text: str) -> list[str]:
    """The words of a text, in lower case."""
    plain = straighten(text).lower()
    return (_LOWER_ASCII_WORD if plain.isascii() else WORD).findall(plain)
