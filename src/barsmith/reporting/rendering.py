"""A table of scores, and how it is laid out for a terminal and in Markdown."""

import re
import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from typing import NamedTuple

from barsmith.reporting.scores import Score

RANDOM_MODELS = "Random models: the smoke budget tests the pipeline, and its scores mean nothing."
_MARKUP = re.compile(r"[\\`*\[\]<>|&~$]|(?<![^\W_])_|_(?![^\W_])")
_TWO_COUNTS = re.compile(r"([\d,]+ / [\d,]+)?")


class Cell(NamedTuple):
    text: str
    interval: str = ""
    margin: str = ""
    """Half the interval's width, for where there is little room."""
    is_best: bool = False
    score: Score | None = None
    """The numbers behind the text, unrounded."""


def score_cell(score: Score | None, number_format: str) -> Cell:
    if score is None:
        return Cell("")
    text = format(score.value, number_format)
    if score.interval is None or score.interval[0] == score.interval[1]:
        return Cell(text, score=score)
    low, high = score.interval
    start, end, margin = (format(n, number_format) for n in (low, high, (high - low) / 2))
    interval = f"{start.removesuffix('%')}–{end}"
    return Cell(text, interval, f"±{margin.removesuffix('%')}", score=score)


@dataclass(frozen=True)
class Table:
    header: list[str]
    rows: list[list[Cell]]
    note: str = ""
    signatures: Mapping[str, str] = field(default_factory=dict)
    """What its scores depend on, for the formats that leave the repo."""
    records: Sequence[Mapping[str, object]] = ()
    """One a score, where CSV should hold these in place of the cells."""

    @property
    def signature(self) -> str:
        return join_signatures(self.signatures)

    def one_figure_a_cell(self) -> "Table":
        """A row or column such as "Couplets / verses" becomes two."""
        columns = _split_rows(_transposed([list(map(Cell, self.header)), *self.rows]))
        header, *rows = _split_rows(_transposed(columns))
        return replace(self, header=[cell.text for cell in header], rows=rows)

    def text(self) -> str:
        body = [list(map(_plain, row)) for row in self.rows]
        # Headings wrap to the width of their column, so that wide tables fit a terminal.
        widths = [
            max(map(len, [*heading.split(" "), *column]))
            for heading, *column in zip(self.header, *body, strict=True)
        ]
        headings = zip_longest(*map(textwrap.wrap, self.header, widths), fillvalue="")
        rows = [*headings, ["-" * width for width in widths], *body]
        lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
        return "\n".join([*lines, *textwrap.wrap(self.note, max(map(len, lines)))])

    def markdown(self) -> str:
        body = [list(map(_markdown, row)) for row in self.rows]
        rows = [list(map(escape, self.header)), ["---"] * len(self.header), *body]
        table = "\n".join(f"| {' | '.join(row)} |" for row in rows)
        return f"{table}\n\n{escape(self.note)}" if self.note else table


def join_signatures(signatures: Mapping[str, str]) -> str:
    return "; ".join(f"{key} = {text}" for key, text in signatures.items())


def _split_rows(grid: list[list[Cell]]) -> list[list[Cell]]:
    rows = []
    for row in grid:
        if " / " in row[0].text and all(_TWO_COUNTS.fullmatch(cell.text) for cell in row[1:]):
            halves = zip(*(cell.text.partition(" / ")[::2] for cell in row), strict=True)
            rows += [[Cell(text.capitalize()) for text in half] for half in halves]
        else:
            rows.append(row)
    return rows


def _transposed(grid: list[list[Cell]]) -> list[list[Cell]]:
    return [list(column) for column in zip(*grid, strict=True)]


def _plain(cell: Cell) -> str:
    return f"{cell.text}{'*' * cell.is_best} {cell.margin}".strip()


def _markdown(cell: Cell) -> str:
    text = f"**{escape(cell.text)}**" if cell.is_best else escape(cell.text)
    return f"{text} ({cell.interval})" if cell.interval else text


def escape(text: str) -> str:
    """One line of Markdown that shows as typed, and makes no link and mentions nobody."""
    plain = _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
    # GitHub finds mentions and links after it has undone escapes; a word joiner hides them.
    return re.sub(r"@|#(?=\d)|:(?=//)|www(?=\.)", r"\g<0>&#8288;", plain)
