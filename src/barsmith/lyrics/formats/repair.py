"""Undoing what exports do to text: wrong encodings, entities, tags and escaped line breaks."""

import html
import re
from html.entities import html5

# How UTF-8 starts when it is read as Windows-1252 or Mac Roman.
_MOJIBAKE = re.compile("[ÂÃ][^\0-\x7f]|â[€\x80™]|‚Ä|√[^\0-\x7f]|ðŸ|ï»¿")
_ENTITY = re.compile(r"&(?:amp;)*(#\d{1,7};|#[xX][\da-fA-F]{1,6};|\w{2,8};)")
_TAG = re.compile(
    r"</?(?:i|b|u|em|strong|span|font|a|p|div)(?:\s+[\w-]+=[^<>]{0,300})?>", re.IGNORECASE
)
_BREAK = re.compile(r"<br\s?/?>[ \t]*\n?|</div>\n?", re.IGNORECASE)
_PARAGRAPH_END = re.compile(r"</p>\s*", re.IGNORECASE)
_ESCAPED_BREAK = re.compile(r"\|-\||(?:\\r)?\\n")


def repair_characters(text: str) -> str:
    """Mend mojibake and entities. Every line stays a line."""
    if not text.isascii() and _MOJIBAKE.search(text):
        import ftfy

        lines = text.split("\n")
        text = "\n".join(ftfy.fix_encoding(s) if _MOJIBAKE.search(s) else s for s in lines)
    return _ENTITY.sub(_character, text) if "&" in text else text


def repair(text: str) -> str:
    """Also take out tags, and put back line breaks that were written some other way."""
    text = text.replace("_x000D_", "").replace("\r\n", "\n").replace("\r", "\n").strip()
    if "\n" not in text:
        text = _ESCAPED_BREAK.sub("\n", text)
    text = repair_characters(text)
    if "<" in text:
        text = _TAG.sub("", _PARAGRAPH_END.sub("\n\n", _BREAK.sub("\n", text)))
    return text


def _character(entity: re.Match[str]) -> str:
    if not entity[1].startswith("#") and entity[1] not in html5:  # as in "R&B;"
        return entity[0]
    character = html.unescape("&" + entity[1])
    return " " if character.isspace() else character
