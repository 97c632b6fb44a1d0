"""The one tokenizer of words."""

import re

# Keeps f*ck, runnin' and 'cause whole. This is all that NLTK's RegexpTokenizer would do, and
# importing NLTK would cost every command a second.
WORD = re.compile(r"'?[^\W_]+(?:['*]+[^\W_]+)*'?")
AD_LIB = re.compile(r"\([^()]*\)")
_APOSTROPHES = re.compile("[\u2018\u2019\u02bc`\u00b4]")


def straighten(text: str) -> str:
    """Make every apostrophe a plain one. No character moves, so offsets still hold."""
    return text.replace("`", "'") if text.isascii() else _APOSTROPHES.sub("'", text)


def words(text: str) -> list[str]:
    """The words of a text, in lower case."""
    return WORD.findall(straighten(text).lower())
