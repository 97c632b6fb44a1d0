"""A table of scores, and how it is laid out for a terminal and in Markdown."""

import re
import textwrap
from dataclasses import dataclass
from typing import NamedTuple

from barsmith.reporting.measures import Measure, Score

_MARKUP = re.compile(r"[\\`*\[\]<>|&~$]|(?<![^\W_])_|_(?![^\W_])")


class Cell(NamedTuple):
    text: str
    interval: str = ""
    margin: str = ""
    """Half the interval's width, for where there is little room."""


def cell(score: Score | None, measure: Measure) -> Cell:
    if score is None:
        return Cell("")
    if score.interval is None or score.interval[0] == score.interval[1]:
        return Cell(measure.show(score.value))
    low, high = score.interval
    interval = f"{measure.show(low).removesuffix('%')}–{measure.show(high)}"
    margin = f"±{measure.show((high - low) / 2).removesuffix('%')}"
    return Cell(measure.show(score.value), interval, margin)


@dataclass(frozen=True)
class Table:
    header: list[str]
    rows: list[list[Cell]]
    note: str = ""

    def text(self) -> str:
        body = [[f"{each.text} {each.margin}".strip() for each in row] for row in self.rows]
        widths = [max(map(len, column)) for column in zip(self.header, *body, strict=True)]
        rows = [self.header, ["-" * width for width in widths], *body]
        lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
        return "\n".join([*lines, *textwrap.wrap(self.note, len(lines[1]))])

    def markdown(self) -> str:
        body = [
            [escape(each.text) + (f" ({each.interval})" if each.interval else "") for each in row]
            for row in self.rows
        ]
        rows = [list(map(escape, self.header)), ["---"] * len(self.header), *body]
        table = "\n".join(f"| {' | '.join(row)} |" for row in rows)
        return f"{table}\n\n{escape(self.note)}" if self.note else table


def escape(text: str) -> str:
    """One line of Markdown that shows as typed, and makes no link and mentions nobody."""
    plain = _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
    # GitHub finds mentions and links after it has undone escapes; a word joiner hides them.
    return re.sub(r"@|#(?=\d)|:(?=//)|www(?=\.)", r"\g<0>&#8288;", plain)
