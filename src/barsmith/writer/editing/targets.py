"""Finds the words that a radio edit must change, and mutes them."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from barsmith.lyrics.headers import parse_header
from barsmith.profanity.matcher import Hit, Matcher
from barsmith.profanity.senses import is_innocent
from barsmith.safety.classifier import ContentClassifier
from barsmith.text.words import WORD, straighten

_MATURE = tomllib.loads(Path(__file__).with_name("mature.toml").read_text(encoding="utf-8"))
_MATURE_WORDS = {
    word + ending: (category, kind == "always")
    for category, lists in _MATURE.items()
    for kind, listed in lists.items()
    for word in listed.split()
    for ending in ("", "s", "'s")
}
_TAG = re.compile(r"\s*\[[^\]]*\]")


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
        return sorted(hit for hit in hits if not _is_in_header(line, hit))

    def _mature(self, line: str) -> Iterator[Hit]:
        if not self.strict:
            return
        for word in WORD.finditer(straighten(line)):
            category, always = _MATURE_WORDS.get(word[0].lower().strip("'"), ("", False))
            listed = always or (category and self.strict.category(line, "", [category]))
            if listed and not self.matcher.allows(word[0]):
                yield Hit(*word.span(), line[slice(*word.span())], category, 1.0)


def lyric_of(line: str) -> str:
    """The part of a line that is rapped."""
    header = parse_header(line.strip())
    return header.rest if header and header.kind else line


def _is_in_header(line: str, hit: Hit) -> bool:
    if hit.start < len(line.rstrip()) - len(lyric_of(line).rstrip()):
        return True
    # Other brackets hold a speaker's name, or else something that is said.
    tag = _TAG.match(line)
    return bool(tag and hit.end < tag.end() and not any(w.islower() for w in tag[0].split()[:2]))


def muted(text: str) -> str:
    return re.sub(r"\S", "*", text)


def replaced(line: str, hits: Sequence[Hit], texts: Sequence[str]) -> str:
    pieces, done = [], 0
    for hit, text in zip(hits, texts, strict=True):
        pieces += [line[done : hit.start], text]
        done = hit.end
    return "".join([*pieces, line[done:]])
