"""Finds the lyrics in a chat model's reply."""

import re
import unicodedata

from barsmith.chat.client import Reply
from barsmith.text.words import words

LONGEST_LINE = 300  # characters
# Some servers leave out the opening tag, and a reply that is cut off lacks the closing one.
_THOUGHT = r"(?:think|thinking|thought|reasoning)>"
_THINKING = re.compile(rf"\A.*</{_THOUGHT}|<{_THOUGHT}.*", re.S | re.I)
_ESCAPE_CODE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)?)")
_MARKUP = re.compile(r"</?[a-z]+/?>|<\|\w+\|>|[*`~]|(?<!\w)_+|_+(?!\w)|\\$")
_LABEL = r"(?:couplet|option|line|bar|candidate|version)\s*#?(?:\d+|[a-z]\b)"
_LEADER = re.compile(
    rf"^(?:[\s>•+–—-]|\(?\d{{1,2}}[a-b]?[.):](?!\d)|\(?[a-b][):]\s|{_LABEL}\s*(?:[.):–—-]|$))+",
    re.I,
)
_NOTE = re.compile(r"\s*(?:[(\[]\s*(?:\d+[^)\]]*|[A-Z])[)\]]|[–—-]\s*\d+ syllables)$")
_NO_LYRIC = re.compile(r"\s*(?:#|```)|\s*\[[^]]*\]\s*$")
_QUOTED = re.compile(r"^['‘](.*)['’]$")


def stanzas(reply: Reply) -> list[list[str]]:
    """The lines of lyrics, in the groups that blank lines and headings make of them."""
    rows = _THINKING.sub("", _ESCAPE_CODE.sub("", reply.text)).split("\n")
    groups: list[list[str]] = [[]]
    for row in rows[:-1] if reply.is_cut_off else rows:
        if lines := [line for part in row.split(" / ") if (line := _lyric(part))]:
            groups[-1] += lines
        else:
            groups.append([])
    return [group for group in groups if group]


def _lyric(row: str) -> str:
    if len(row) > LONGEST_LINE or _NO_LYRIC.match(row):
        return ""
    spaced = re.sub(r"\s", " ", row)
    shown = "".join(each for each in spaced if unicodedata.category(each)[0] != "C")
    line = _NOTE.sub("", _LEADER.sub("", _MARKUP.sub("", shown)).strip())
    line = " ".join(_QUOTED.sub(r"\1", re.sub('["“”]', "", line)).split())
    return line if words(line) and not line.endswith(":") else ""


def with_start(line: str, start: str) -> str:
    """The line with the user's half line as they typed it, if it repeats or follows that."""
    if not words(start):
        return f"{start} {line}" if start else line
    parts = line.split()
    for size in range(1, len(parts)):
        if words(" ".join(parts[:size])) == words(start):
            return f"{start} {' '.join(parts[size:]).lstrip('.… ')}"
    return f"{start} {line.lstrip('.… ')}" if line.startswith(("...", "…")) else line
