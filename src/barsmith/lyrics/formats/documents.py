"""Lyrics in Markdown, Word and RTF documents, whose headings name songs and sections."""

import re
from collections import Counter
from collections.abc import Iterable

from barsmith.lyrics.formats.html_blocks import Block, Element, blocks_in, parse_html, table_rows
from barsmith.lyrics.formats.records import Record, records_under_header
from barsmith.lyrics.formats.source_file import SourceFile
from barsmith.lyrics.formats.text_layout import split_title_block
from barsmith.lyrics.headers import is_section_header

_FRONT_MATTER = re.compile(r"---\n(\w[\w ]*:(?s:.{0,5000}?))\n---\n")
# Markdown would take the stars of two masked words for emphasis.
_MASK = re.compile(r"(?<=\w)\*+(?=\w)|(?<=[^\n*])\*{4,}|(?<!\*)\*{4,}+(?=.)")
# The end of a line is a break already, and Obsidian's ![[file]] is no text.
_NOT_TEXT = re.compile(r"<br ?/?>$|!\[\[[^\[\]\n]*\]\]", re.MULTILINE)
_PART = re.compile(r"part \w+\b.*|lyrics:?|by .+", re.IGNORECASE)
_APPENDIX = re.compile(r"(?:notes?|credits|about|ideas|to ?do|comments|chords)\W*", re.IGNORECASE)
_WORD_STYLES = "p[style-name='Title'] => h1:fresh\np[style-name='Subtitle'] => h6:fresh"


def markdown_records(file: SourceFile) -> list[Record]:
    from markdown_it import MarkdownIt

    text, fields = file.text, {}
    if front := _FRONT_MATTER.match(text):
        text, fields = text[front.end() :], split_title_block(front[1], whole=True)[0]
    parser = MarkdownIt("commonmark", {"breaks": True}).enable("table").disable("reference")
    text = _MASK.sub(lambda stars: "&ast;" * len(stars[0]), _NOT_TEXT.sub("", text))
    page = parse_html(parser.render(text))
    records = _document_records(page, spaced=True)
    return [records[0] | fields] if len(records) == 1 else [fields | song for song in records]


def word_records(file: SourceFile) -> list[Record]:
    import mammoth

    converted = mammoth.convert_to_html(
        file.office_stream(),
        style_map=_WORD_STYLES,
        ignore_empty_paragraphs=False,
        convert_image=lambda _: [],
    )
    return _document_records(parse_html(converted.value), spaced=False)


def rtf_records(file: SourceFile) -> list[Record]:
    from striprtf.striprtf import rtf_to_text

    text = rtf_to_text(file.text, errors="replace")
    # RTF spells a character outside the basic plane as two halves.
    return [{"lyrics": text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")}]


def table_records(page: Element) -> list[Record]:
    """The rows of the page's tables that have a column of lyrics and one of titles or artists."""
    tables = (records_under_header(table_rows(table)) for table in page.xpath("//table[.//th]"))
    return [record | {"rows": "1"} for rows in tables for record in rows or [] if len(record) > 1]


def songs_under_headings(blocks: list[Block], spaced: bool = False) -> list[Record]:
    """A song for each title. `spaced` says that even a paragraph of one line is a stanza."""
    title_level = _title_level(blocks)
    songs: list[tuple[str, list[str]]] = [("", [])]
    in_appendix = False
    for block in blocks:
        lines, level, first = songs[-1][1], block.heading_level, block.lines[0]
        if level is None:
            gap = [""] if block.lines[1:] or (spaced and block.element.tag != "li") else []
            lines += [] if in_appendix else [*gap, *block.lines, *gap]
            continue
        in_appendix = level != title_level and bool(_APPENDIX.fullmatch(first))
        if level == title_level and _is_title(first):
            songs.append((first, []))
        elif is_section_header(first) or (any(lines) and not in_appendix):
            lines += ["", f"[{first.strip('[]():')}]"]
        elif first.lower().startswith("by "):
            lines += [first, ""]
    return [{"title": title, "lyrics": _tidy(lines)} for title, lines in songs if any(lines)]


def _document_records(page: Element, spaced: bool) -> list[Record]:
    blocks = list(blocks_in(page))
    first = next((block for block in blocks if any(block.lines)), None)
    if first and _title_level(blocks) is None and _is_bold_title(first, page):
        first.element.tag = "h1"
    return table_records(page) or songs_under_headings(blocks, spaced)


def _is_bold_title(block: Block, page: Element) -> bool:
    bold = "".join(block.element.xpath("strong//text()")).strip()
    return block.lines == [bold] and bool(page.xpath("//p[text()]"))  # not if all is bold


def _title_level(blocks: list[Block]) -> int | None:
    """The highest level of heading that has several titles, as under an album's name."""
    levels = Counter(
        block.heading_level
        for block in blocks
        if block.heading_level and _is_title(block.lines[0])
        if block.heading_level == 1 or not _APPENDIX.fullmatch(block.lines[0])
    )
    return min([level for level in levels if levels[level] > 1] or levels, default=None)


def _is_title(heading: str) -> bool:
    return not is_section_header(heading) and not _PART.fullmatch(heading)


def _tidy(lines: Iterable[str]) -> str:
    text = re.sub(r"\n{3,}", "\n\n", "\n".join(lines).strip())
    return re.sub(r"(?m)^(\[.*\])\n\n(?!\[)", r"\1\n", text)
