"""How people lay out songs in plain text: ruled lines, underlined titles and title blocks."""

import re
from collections.abc import Iterator

from barsmith.lyrics.formats.boilerplate import SONG_END, SONG_START
from barsmith.lyrics.formats.records import Record, fields_of
from barsmith.lyrics.headers import is_section_header, parse_header
from barsmith.lyrics.phrases import is_name

_RULE = re.compile(r"^[ \t]*+(?:={3,}+|-{5,}+)[ \t]*+$", re.MULTILINE)
_UNDERLINED_TITLE = re.compile(r"\s*+(.{1,80})\n *(?:-{3,}|~{3,}|_{3,}) *\n")
_FIELD = re.compile(
    r"(artist|album|song|title|track|year|date|released|genre|label|typed by|producers?|featuring"
    r"|produced by|written by|song title|release date|author|bpm|key) ?:[ \t]*(.*)",
    re.IGNORECASE,
)
_TITLE_BLOCK_START = re.compile(
    r"(?<=\n\n)(?=Artist:.*\n(?:Album:.*\n)?(?:Song|Title):|Title:.*\nArtist:)"
)
_BYLINE = re.compile(r"\s*+(?:(?P<title>.{1,80}?)(?: Lyrics)?\n+)?[Bb]y (?P<artist>.{1,60})\n\n")
_SITE_HEADING = re.compile(r"\s*+Lyrics(?: of (?P<title>.{1,80}) by (?P<artist>.{1,60}))?:?\n")
_LINE_MARK = re.compile(
    r"""^[ ]*+(?: \d{1,3}(?:[.)]|(?=\t)) | [-•]
    | \(?\d{1,2}(?::\d\d){1,2}\)?(?:[ ]-)?(?![ ](?i:[ap]\.?m)\b)
    | [\d.]++\t[\d.]++(?=\t)  # an Audacity label's start and end
    )[ \t]++""",
    re.MULTILINE | re.VERBOSE,
)
_LONGEST_TITLE = 80


def cut_into_songs(text: str) -> Iterator[Record]:
    """Cut a text at every sign that one song ends and another starts."""
    for piece in SONG_END.split(text):
        parts = SONG_START.split(piece)
        if len(parts) > 1 and _is_menu(parts[0]):
            del parts[0]
        for part in parts:
            for song in _TITLE_BLOCK_START.split(part) if "Artist:" in part else [part]:
                yield from _cut_at_rules(song)


def without_line_marks(text: str) -> str:
    """Less the number, time or bullet before each line, if most lines have one."""
    bare, marks = _LINE_MARK.subn("", text)
    return bare if marks > 3 and 3 * marks > 2 * sum(map(bool, text.split("\n"))) else text


def split_title_block(text: str, whole: bool = False) -> tuple[Record, str]:
    """The fields of the `Artist: …` lines on top, and the rest. `whole` means that all is block."""
    lines = text.split("\n", -1 if whole else 12)
    fields: dict[str, str] = {}
    count = 0
    for line in lines:
        if field := _FIELD.fullmatch(line.strip()):
            fields[field[1]] = field[2].strip("\"'") if whole else field[2]
        elif not whole:
            break
        count += 1
    # One such line that runs on into the verse is a bar.
    if count == 1 and not whole and "".join(lines[1:2]).strip()[:1] not in ("", "["):
        return {}, text
    return fields_of(fields), "\n".join(lines[count:]).lstrip("\n")


def split_heading(text: str, title: str) -> tuple[Record, str]:
    """Take off a lone first line that repeats the title, a `by Name` line or a `Lyrics` line."""
    byline = _SITE_HEADING.match(text) or _BYLINE.match(text)
    if byline and all(is_name(name) for name in byline.groups() if name):
        return byline.groupdict(""), text[byline.end() :]
    first, gap, rest = text.partition("\n\n")
    if gap and title and _letters(first[:200]) == _letters(title) and re.search(r".\n.", rest):
        return {"title": first}, rest
    return {}, text


def _cut_at_rules(text: str) -> Iterator[Record]:
    if (title := _UNDERLINED_TITLE.match(text)) and not _RULE.search(title[0]):
        text = f"{title[1]}\n===\n{text[title.end() :]}"
    parts = [part for part in _RULE.split(text) if part.strip()]
    underlined = len(parts) > 1 and _is_title(parts[0].strip())
    songs: list[tuple[str, list[str]]] = []
    heading = ""
    for number, part in enumerate(parts, 1):
        body, last = part, ""
        if underlined and number < len(parts):
            above, _, last = part.rstrip().rpartition("\n\n")
            body, last = (above, last.strip()) if _is_title(last.strip()) else (part, "")
        if body.strip() and songs and not heading and _continues(songs[-1][1][-1], body):
            songs[-1][1].append(body.strip())
        elif body.strip():
            songs.append((heading, [body.strip()]))
            heading = ""
        heading = last or heading
    for heading, bodies in songs:
        yield {"title": heading, "lyrics": "\n\n".join(bodies)}


def _is_title(text: str) -> bool:
    one_line = "\n" not in text and 0 < len(text) <= _LONGEST_TITLE
    return one_line and not is_section_header(text) and not _FIELD.fullmatch(text)


def _continues(before: str, after: str) -> bool:
    """Whether a ruled line only underlines a header or a title block, or parts two sections."""
    if is_section_header(before.rpartition("\n")[2].strip()) and "\n[" not in before[-40:]:
        return True
    if not split_title_block(before)[1]:
        return True
    headers = [parse_header(line.strip()) for line in after.strip().splitlines()]
    if not headers[0] or headers[0].kind in (None, "intro"):
        return False
    verses = [header for header in headers if header and header.kind == "verse"]
    return not verses or verses[0].later_verse


def _is_menu(text: str) -> bool:
    """Whether the text above a page's banner is the site's own, which has no sentences."""
    lines = [line for line in text.splitlines() if line.strip()]
    return 3 * sum(is_name(line) and len(line.split()) <= 4 for line in lines) > 2 * len(lines)


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text).casefold()
