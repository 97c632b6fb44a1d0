"""Finds the words that a radio edit must change, and mutes them."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from barsmith.lyrics.headers import is_section_header, parse_header
from barsmith.lyrics.phrases import is_name
from barsmith.profanity.matcher import Hit, Matcher
from barsmith.profanity.senses import is_innocent
from barsmith.safety.classifier import ContentClassifier
from barsmith.text.words import WORD, straighten, words

_MATURE = tomllib.loads(Path(__file__).with_name("mature.toml").read_text(encoding="utf-8"))
_MATURE_WORDS = {
    word + ending: (category, kind == "always")
    for category, lists in _MATURE.items()
    for kind, listed in lists.items()
    for word in listed.split()
    for ending in ("", "s", "'s")
}
_TAG = re.compile(r"\s*\[([^\]]*)\]")
_LABEL = re.compile(r"\W*+(?:(?i:pre|post)-)?[\w ,#]*+")  # "Verse 1: ", before a performer's name
_STAGE_NAME = re.compile(r"\bLil'? $")


@dataclass(frozen=True)
class Targets:
    matcher: Matcher
    strict: ContentClassifier | None = None
    """With one, words for drugs and weapons are targets too."""

    def find(self, line: str) -> list[Hit]:
        """From left to right. A header, a name and an innocent sense are none."""
        hits = [hit for hit in self.matcher.find(line) if not is_innocent(line, hit, self.matcher)]
        taken = {at for hit in hits for at in range(hit.start, hit.end)}
        hits += [hit for hit in self._mature(line) if hit.start not in taken]
        start = len(line) - len(lyric_of(line)) if hits else 0
        return sorted(hit for hit in hits if hit.start >= start)

    def _mature(self, line: str) -> Iterator[Hit]:
        if not self.strict:
            return
        for word in WORD.finditer(straighten(line)):
            category, always = _MATURE_WORDS.get(word[0].lower().strip("'"), ("", False))
            listed = always or (category and self.strict.category(line, "", [category]))
            before = line[max(0, word.start() - 8) : word.start()]
            if listed and not self.matcher.allows(word[0]) and not _STAGE_NAME.search(before):
                yield Hit(*word.span(), line[slice(*word.span())], category, 1.0)


def lyric_of(line: str) -> str:
    """What follows any header or speaker's tag. Words that may well be rapped count as lyric."""
    header = parse_header(line.strip())
    if (tag := _TAG.match(line)) and _is_label(tag[1], bool(words(line[tag.end() :]))):
        rest = line[tag.end() :]
    elif header and header.kind and not tag:
        rest = _LABEL.sub("", line, count=1)
    else:
        return line
    is_performer = is_section_header(line.strip()) and is_name(rest) and len(words(rest)) > 1
    return "" if is_performer else rest


def _is_label(text: str, has_line: bool) -> bool:
    """Whether square brackets hold a section or a name, rather than something that is said."""
    spoken = words(text)
    if any(is_section_header(" ".join(spoken[:count])) for count in (1, 2)):
        return True
    if spoken[1:2] == ["by"]:
        return True
    return not any(map(str.islower, text.split()[:2])) and (has_line or len(spoken) != 1)


def replaced(line: str, hits: Sequence[Hit], texts: Sequence[str]) -> str:
    pieces, done = [], 0
    for hit, text in zip(hits, texts, strict=True):
        pieces += [line[done : hit.start], text]
        done = hit.end
    return "".join([*pieces, line[done:]])
