"""Cutting a song into sections at its headers."""

import re
from dataclasses import dataclass, field

from barsmith.lyrics.headers import Header, parse_header

# A stanza of this many lines is too long to be the tail of the section above it.
_UNMARKED_VERSE = {"hook": 8, "bridge": 8, "intro": 8, "outro": 12, "skit": 12}


@dataclass
class Section:
    kind: str | None
    """None when no header says what it is."""
    later_verse: bool = False
    stanzas: list[list[str]] = field(default_factory=list)


def parse_sections(text: str) -> list[Section]:
    """Every line of a song but its headers, in order and as typed."""
    sections = [Section(None)]
    sung: set[str | None] = set()
    for block in _blocks(text):
        fresh = True
        headers = [_opening_header(line) for line in block]
        if not headers[0] and _starts_unmarked(sections[-1], len(block), sung):
            sections.append(Section(None))
        for line, header in zip(block, headers, strict=True):
            current = sections[-1]
            if header:
                # A performer's name inside a verse, or just under a header, changes nothing.
                inside = current.kind in ("verse", None) and not fresh
                if header.kind or not (inside or (line != block[0] and not current.stanzas)):
                    sections.append(Section(header.kind, header.later_verse))
                    fresh = True
                line = header.rest
            if line:
                if fresh:
                    sections[-1].stanzas.append([])
                sections[-1].stanzas[-1].append(line)
                sung.add(sections[-1].kind)
                fresh = False
    return [section for section in sections if section.stanzas]


def _opening_header(line: str) -> Header | None:
    header = parse_header(line)
    return header if header and header.opens_section else None


def _blocks(text: str) -> list[list[str]]:
    """The runs of lines between blank lines."""
    text = "\n".join(line.strip() for line in text.splitlines())
    if not re.search(r".\n.", text):  # double-spaced
        text = text.replace("\n\n", "\n")
    return [block.split("\n") for block in re.split(r"\n\n+", text.strip()) if block]


def _starts_unmarked(section: Section, lines: int, sung: set[str | None]) -> bool:
    """Whether a stanza with no header of its own has left the section above it."""
    if section.kind is None or section.kind == "verse":
        return False
    if not section.stanzas:  # a bare [Hook] stands for the hook that was sung before
        return section.kind in sung
    return lines >= _UNMARKED_VERSE[section.kind]
