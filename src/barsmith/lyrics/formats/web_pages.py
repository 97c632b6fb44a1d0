"""Finding the lyric on a saved web page."""

import re
from collections import defaultdict

from barsmith.lyrics.formats.documents import songs_under_headings, table_records
from barsmith.lyrics.formats.html_blocks import Block, Element, blocks_in, names_of, parse_html
from barsmith.lyrics.formats.records import Record
from barsmith.lyrics.formats.source_file import NoLyricsError, SourceFile
from barsmith.lyrics.formats.text_layout import split_title_block
from barsmith.lyrics.headers import parse_header
from barsmith.lyrics.phrases import is_sentence

_PAGE_TITLE = re.compile(
    r"(?:(?P<artist>.+?) [-–—] )?(?P<title>.+?) Lyrics(?: by (?P<by>[^|]+?))?(?: [-–—|•].*)?",
    re.IGNORECASE,
)
_NOT_LYRICS = re.compile(r" (?:comment|cookie|related)| (?:sidebar|header|footer|menu|ads?)(?: |$)")
_STANZA = re.compile(r"verse|chorus|hook|bridge|stanza")
_LONGEST_BAR = 120
_NAMED_WEIGHT = 4  # how much more a line counts in an element that the page calls lyrics


def page_records(file: SourceFile) -> list[Record]:
    page = parse_html(file.text)
    if rows := table_records(page):
        return rows
    for paragraph in page.xpath("//p[contains(concat(' ', @class, ' '), ' title ')]")[:1]:
        paragraph.tag = "h1"  # as Google Docs saves a title
    if containers := page.xpath("//*[@data-lyrics-container]"):  # Genius
        blocks = (block for container in containers for block in blocks_in(container))
        songs = [{"lyrics": "\n".join(line for block in blocks for line in block.lines)}]
    elif page.xpath("//*[contains(@class, 'LyricsPlaceholder')]"):
        songs = []
    else:
        songs = songs_under_headings(_lyric_blocks(list(blocks_in(page.body))))
    if not songs:
        raise NoLyricsError(f"no lyrics in {file.name}; copy them from the page into a text file")
    if len(songs) > 1:
        return songs
    title = " ".join(page.findtext(".//title", "").split())[:300]
    heading = songs[0].get("title", "")[:300]
    if "title" in split_title_block(songs[0]["lyrics"])[0]:
        return [{"lyrics": songs[0]["lyrics"]}]
    if named := _PAGE_TITLE.fullmatch(title) or _PAGE_TITLE.fullmatch(heading):
        artist = named["artist"] or named["by"] or ""
        return [songs[0] | {"title": named["title"], "artist": artist}]
    return [songs[0] | {"title": heading or title}]


def _lyric_blocks(blocks: list[Block]) -> list[Block]:
    """Of the blocks that lie at the same kind of place in the page, those with the most bars."""
    groups: dict[tuple[str, ...], list[int]] = defaultdict(list)
    for number, block in enumerate(blocks):
        if block.heading_level is None and any(block.lines):
            groups[_place(block.element)].append(number)
    scores = {place: _score([blocks[n] for n in group], place) for place, group in groups.items()}
    if not any(scores.values()):
        return []
    numbers = groups[max(scores, key=scores.__getitem__)]
    stanzas = [n for n in numbers if len(blocks[n].lines) > 1]
    if 2 * sum(len(blocks[n].lines) for n in stanzas) > sum(len(blocks[n].lines) for n in numbers):
        numbers = [n for n in numbers if stanzas[0] <= n <= stanzas[-1]]  # no byline or credit
    start, chosen = numbers[0], set(numbers)
    while start and _is_label(blocks[start - 1]):
        start -= 1
    return [blocks[n] for n in range(start, numbers[-1] + 1) if n in chosen or _is_label(blocks[n])]


def _place(element: Element) -> tuple[str, ...]:
    """The tags and classes down to an element, less those that vary from stanza to stanza."""
    place = []
    for step in (element, *element.iterancestors()):
        names = re.sub(r"\d+", "", names_of(step))
        varies = (step.tag == "p" and "lyric" not in names) or _STANZA.search(names)
        place.append(step.tag if varies else f"{step.tag} {names}")
    return tuple(place)


def _score(blocks: list[Block], place: tuple[str, ...]) -> int:
    steps = place[:-2]  # the classes of the body and the page say nothing
    if any(_NOT_LYRICS.search(step) for step in steps):
        return 0
    named = any("lyric" in step for step in steps[:3])
    lines = [line for block in blocks if not _is_links(block) for line in block.lines]
    bars = [line for line in lines if " " in line and len(line) <= _LONGEST_BAR]
    if len(bars) < 2 or 2 * sum(map(len, bars)) < sum(map(len, lines)):
        return 0
    # Credits, menus and headlines stand one to a block too.
    lone = len(lines) <= len(blocks) and not named
    if lone and (len(bars) < 4 or 2 * sum(map(is_sentence, bars)) <= len(bars)):
        return 0
    return sum(len(bar.split()) for bar in bars) * (_NAMED_WEIGHT if named else 1)


def _is_links(block: Block) -> bool:
    """Annotations make links of bars too, but they never stand one to a block, as menus do."""
    links = (link.text_content().split() for link in block.element.iterchildren("a"))
    return len(block.lines) == 1 and block.lines[0].split() == next(links, None)


def _is_label(block: Block) -> bool:
    line = block.lines[0]
    if block.heading_level or not line:
        return True
    return len(block.lines) == 1 and parse_header(line) is not None
