"""Telling a sung phrase from a name or a title, where a label or a site leaves it open."""

import re

from barsmith.text.words import words

# Words that sentences need and lists of performers do not.
_FUNCTION_WORD = re.compile(
    r"\b(?:I|i|you|your|me|my|we|us|our|it|he|she|they|them|his|her|this|that|these|is|are|am|was"
    r"|be|got|get|do|don|ain|can|no|not|never|to|on|in|at|up|out|over|for|like|all|so|but|if"
    r"|when|where|what|while|(?:the|an?)(?= [a-z]))\b(?![-.]\w)"
)
_PRONOUN = re.compile(r"(?<![\w.-])(?:I|you|your|me|my|we|it)(?:['’]\w+)?(?= \w|\W*$)", re.I)
_LOWER_CASE_WORD = re.compile(r"(?<![\w'’.$-])[a-z][\w'’]*")
_LINKS = frozenset(words("a an and the of with feat ft featuring x vs da tha de la in on to for"))


def is_sentence(text: str) -> bool:
    """`I came to win`, but not `Tyler, the Creator`, `lil fern and moss` or `Ready to Die`."""
    plain = sum(word not in _LINKS for word in _LOWER_CASE_WORD.findall(text))
    return plain >= (1 if _FUNCTION_WORD.search(text) else 5) and len(text.split()) >= 3


def has_pronoun(text: str) -> bool:
    """For lyrics typed in capitals: `I CAME TO WIN`."""
    return len(text.split()) >= 2 and "&" not in text and bool(_PRONOUN.search(text))


def is_name(text: str) -> bool:
    """Whether a line is short and has a capital on each word, as titles and artists have."""
    return 0 < len(text.split()) <= 10 and _LINKS.issuperset(_LOWER_CASE_WORD.findall(text))
