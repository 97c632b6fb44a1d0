"""HTML as the blocks of lines that a browser would show."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

Element = Any  # lxml has no type hints

_BLOCK_TAG = re.compile(
    "html|body|div|p|pre|blockquote|section|article|main|header|center|figure|h[1-6r]"
    "|[uod]l|li|d[dt]|table|t[rdh]"
)
_NOT_TEXT = (
    "//script | //style | //noscript | //template | //svg | //nav | //footer | //aside | //button"
    " | //select | //iframe | //sup[a] | //*[@hidden] | //*[@data-exclude-from-selection]"
    " | //li[starts-with(@id, 'footnote') or starts-with(@id, 'endnote')]"
)
_KEEPS_NEWLINES = re.compile(r"white-space:\s*pre")


@dataclass(frozen=True)
class Block:
    element: Element
    """The innermost block element around the text."""
    lines: list[str]

    @property
    def heading_level(self) -> int | None:
        is_heading = re.fullmatch(r"h\d", self.element.tag) and len(self.lines) == 1
        return int(self.element.tag[1]) if is_heading else None


def parse_html(text: str) -> Element:
    """The page, less scripts, menus and whatever else is never part of a lyric."""
    import lxml.html

    parser = lxml.html.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True
    )
    page = lxml.html.document_fromstring(f"{text}<p></p>".encode(), parser)  # it refuses nothing
    for element in page.xpath(_NOT_TEXT):
        if element.getparent() is not None:
            element.drop_tree()
    return page


def blocks_in(root: Element) -> Iterator[Block]:
    """The runs of text in reading order. An empty paragraph is a block of one empty line."""
    from lxml.etree import iterwalk

    around = [(root, False)]
    parts: list[str] = []
    for event, element in iterwalk(root, ("start", "end")):
        if _BLOCK_TAG.fullmatch(element.tag) or element is root:
            lines = [" ".join(line.split()) for line in "".join(parts).split("\n")]
            if any(lines):
                yield Block(around[-1][0], "\n".join(lines).strip().split("\n"))
            elif event == "end" and _is_spacer(element):
                yield Block(element, [""])
            parts.clear()
            if event == "start":
                around.append((element, around[-1][1] or _keeps_newlines(element)))
            else:
                around.pop()
        if element.tag == "br" and event == "start":
            parts.append("\n")
        text = (element.text if event == "start" else element.tail) or ""
        parts.append(text if around[-1][1] else text.replace("\n", " "))


def table_rows(table: Element) -> list[list[str]]:
    return [
        [
            "\n".join(line for b in blocks_in(cell) for line in b.lines)
            for cell in row.xpath("td|th")
        ]
        for row in table.xpath("tr | */tr")
    ]


def names_of(element: Element) -> str:
    """What the page's author calls an element."""
    return f"{element.get('id', '')} {element.get('class', '')}".lower()


def _is_spacer(element: Element) -> bool:
    spaces = element.tag in ("p", "hr") or (element.tag == "div" and element.find("br") is not None)
    return spaces and not element.text_content().strip()


def _keeps_newlines(element: Element) -> bool:
    if element.tag == "pre" or _KEEPS_NEWLINES.search(element.get("style", "")):
        return True
    return "lyric" in names_of(element) and not len(element)  # a style sheet keeps them
