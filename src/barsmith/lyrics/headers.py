"""Section headers: `[Verse 2: Name]`, `(Chorus)`, `Hook x2:` and the like."""

import re
from dataclasses import dataclass

from barsmith.lyrics.phrases import has_pronoun, is_sentence

_KINDS = {
    "hook": r"(?:pre|post)?[ -]?(?:chorus|chrous|chours|hook|refrain)",
    "bridge": r"bridge|(?:pre|post)[ -]?verse",
    "verse": r"verse",
    "intro": r"intro(?:duction)?",
    "outro": r"outro",
    "skit": r"skit|interlude",
}
# These words also open real lines, so they count only in square brackets.
_BRACKETED_KINDS = {
    "bridge": r"break(?:down)?|drop|collision|build|segue|transition",
    "skit": r"spoken|talk(?:s|ing)?|speak(?:s|ing)|speech|sampled?s?|scratch(?:es|ed|ing)?"
    r"|ad[ -]?libs?|voicemail|message|interview|dialogue|phone|quote",
}


def _any_of(kinds: dict[str, str]) -> str:
    return "|".join(f"(?P<{kind}>{pattern})" for kind, pattern in kinds.items())


_NUMBER = r"\d+|one|two|three|four|five|six|[ivx]{1,4}\b"
_KIND = re.compile(rf"(?<![a-z])(?:{_any_of(_KINDS)})(?![a-z])", re.IGNORECASE)
_BRACKETED_KIND = re.compile(rf"\b(?:{_any_of(_BRACKETED_KINDS)})\b", re.IGNORECASE)
_SQUARE = re.compile(r"\[([^\]]*[^\W_][^\]]*)\](.*)")
_BARE = re.compile(
    rf"""[\[({{<*\#_ -]{{0,6}} (?:repeat[ ]|first[ ]|second[ ]|third[ ]|\d(?:st|nd|rd|th)[ ])?
    (?:{_any_of(_KINDS)})
    (?:[ ]?\#?(?:{_NUMBER}))? (?:,?[ ](?:x[ ]?\d+|\d+[ ]?x|\d/\d|repeats?))?
    [ ]?(?:[\])}}>*_.;]{{1,3}}:?
        | (?:[(\[{{/+]|w/).{{0,60}}
        | (?:[*_]{{0,2}}:[*_]{{0,2}}|[-–](?-i:(?![a-z]))|[\])}}]:?[ ])(?P<rest>.*))?""",
    re.IGNORECASE | re.VERBOSE,
)
_SHORT_VERSE = re.compile(r"[\[(]?[Vv]([1-4])[\])]?:?")  # V6 and V8 are engines
_LATER_VERSE = re.compile(r"verse\W{0,2}(?:[2-9]|two|three|four|five|six)", re.IGNORECASE)
_ASIDES = re.compile(r"[(\[{*][^)\]}]*[)\]}*]|w/.*|\b(?:x ?\d+|\d+ ?x|repeat)\b", re.IGNORECASE)
_DIRECTIONS = re.compile(
    r"^(?:\w+ )?(?:repeat|same as|sampl|scratch|sung|spoken|performed|all together)", re.IGNORECASE
)
_TIMES = r"(?:repeat )?(?:[x×] ?\d{1,2}|\d{1,2} ?(?:[x×]|times))"
_REPEAT_MARK = re.compile(
    rf"(?:[(\[{{*] ?(?:{_TIMES}|repeat) ?[)\]}}*]|^{_TIMES}|(?<= )[x×]\d)$", re.IGNORECASE
)
_LONGEST = 300
_LONGEST_CREDIT = 60


@dataclass(frozen=True)
class Header:
    kind: str | None
    """None when it names only a performer, a producer or a sound."""
    later_verse: bool = False
    """Whether it numbers a verse other than its song's first."""
    rest: str = ""
    """Lyrics that follow on the same line."""
    opens_section: bool = True
    """False for a speaker's tag before a line, and for a bare `(x2)`."""


def parse_header(line: str) -> Header | None:
    """The header that a stripped line is, if it is one."""
    if len(line) > _LONGEST:
        return None
    if short := _SHORT_VERSE.fullmatch(line):
        return Header("verse", short[1] != "1")
    if square := _SQUARE.fullmatch(line):
        label, rest = square.groups()
        match = _KIND.search(label)
        said = len(re.findall(r"[\w']+", _ASIDES.sub("", rest)))
        if said and not match:  # a speaker's tag before a line
            return Header(None, rest=rest.lstrip(" :"), opens_section=False)
        match = match or _BRACKETED_KIND.search(label)
        rest = rest.lstrip(" :") if said > 2 else ""
        return Header(match and match.lastgroup, bool(_LATER_VERSE.search(label)), rest)
    if (bare := _BARE.fullmatch(line)) and (match := _KIND.search(line)):
        rest = (bare["rest"] or "").strip()
        lyrics = rest if _is_lyric(rest) else ""
        if lyrics or len(rest) <= _LONGEST_CREDIT:
            label = line.removesuffix(lyrics)
            return Header(match.lastgroup, bool(_LATER_VERSE.search(label)), lyrics)
    if len(line) < 20 and _REPEAT_MARK.match(line):
        return Header(None, opens_section=False)
    return None


def is_section_header(line: str) -> bool:
    """Whether a stripped line names a verse, a hook or the like, and holds no lyrics."""
    header = parse_header(line)
    return bool(header and header.kind and not header.rest)


def without_repeat_mark(line: str) -> str:
    """A stripped line less the `(x2)` at its end."""
    mark = _REPEAT_MARK.search(line, max(0, len(line) - 20))
    return line[: mark.start()].rstrip() if mark else line


def _is_lyric(text: str) -> bool:
    """Whether what follows `Hook:` is sung, rather than who sings it or how."""
    text = _ASIDES.sub("", text).strip() if not _DIRECTIONS.match(text) else ""
    return is_sentence(text) or has_pronoun(text)
