"""Finding the verses among a song's sections."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from barsmith.lyrics.lines import clean_line
from barsmith.lyrics.sections import Section
from barsmith.text.words import words

SHORTEST_VERSE = 4
_SONG_LINES = 150  # a line that returns later than this belongs to another song
_HOOK_RUN = 3


@dataclass(frozen=True)
class FoundVerse:
    lines: list[str]
    later: bool
    """Whether its header numbers it as following another verse of the same song."""


def find_verses(
    sections: list[Section], keep_ad_libs: bool, dropped: Counter[str]
) -> list[FoundVerse]:
    """What headers call verses, and what has no header and does not repeat as a hook does."""
    headed = any(section.kind for section in sections)
    repeats = _Repeats(sections)
    verses: list[FoundVerse] = []
    for section in sections:
        if section.kind == "verse":
            first, *rest = section.stanzas
            kept = [stanza for stanza in rest if not repeats.is_hook(stanza)]
            dropped["repeated_blocks"] += len(rest) - len(kept)
            parts = [([line for stanza in (first, *kept) for line in stanza], True)]
        elif section.kind is None:
            parts = [
                (part, part is stanza and len(part) > 1 and not headed)
                for stanza in section.stanzas
                for part in _between_hooks(stanza, repeats, dropped)
            ]
        else:
            dropped[f"{section.kind}_sections"] += 1
            continue
        for part, whole in parts:
            bars = [bar for line in part if (bar := clean_line(line, keep_ad_libs, dropped))]
            if len(bars) >= (1 if whole else SHORTEST_VERSE):
                verses.append(FoundVerse(bars, section.later_verse))
            elif bars:
                dropped["fragments"] += 1
    return verses


class _Repeats:
    """The lines that one song sings more than once."""

    def __init__(self, sections: list[Section]) -> None:
        self.keys: dict[str, str] = {}
        self.repeated: set[str] = set()
        if all(s.kind is not None and (s.kind != "verse" or len(s.stanzas) == 1) for s in sections):
            return  # headers have settled everything
        last_seen: dict[str, int] = {}
        lines = (line for section in sections for stanza in section.stanzas for line in stanza)
        for place, line in enumerate(lines):
            key = self.keys[line] = "".join(words(line.partition(" (")[0])).replace("'", "")
            if key in last_seen and place - last_seen[key] <= _SONG_LINES:
                self.repeated.add(key)
            last_seen[key] = place

    def has(self, line: str) -> bool:
        return self.keys[line] in self.repeated

    def is_hook(self, stanza: list[str]) -> bool:
        return len(stanza) <= 16 and 3 * sum(map(self.has, stanza)) >= 2 * len(stanza)


def _between_hooks(
    stanza: list[str], repeats: _Repeats, dropped: Counter[str]
) -> Iterator[list[str]]:
    """A stanza itself if nothing in it repeats, or else the parts between its repeated runs."""
    if repeats.is_hook(stanza):
        dropped["repeated_blocks"] += 1
        return
    part: list[str] = []
    for repeated, lines in groupby(stanza, repeats.has):
        run = list(lines)
        if repeated and len(run) >= _HOOK_RUN:
            dropped["repeated_blocks"] += 1
            yield part
            part = []
        else:
            part += run
    yield stanza if len(part) == len(stanza) else part
