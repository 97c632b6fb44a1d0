"""A table as CSV, with its scores as plain numbers."""

import csv
import io
import re
from collections.abc import Sequence

from barsmith.reporting.rendering import Cell, Table

_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_NUMBER = re.compile(r"[+-]?\d*\.?\d+(e[+-]?\d+)?%?")
_THOUSANDS = re.compile(r"\d{1,3}(,\d{3})+")


def as_csv(table: Table) -> str:
    rows: Sequence[Sequence[object]]
    if table.records:
        rows = [list(table.records[0]), *(list(record.values()) for record in table.records)]
    else:
        rows = list(zip(*_columns(table.one_figure_a_cell()), strict=True))
    lines = []
    for row in rows:
        # The default line ending, since only its characters make the writer quote a cell.
        csv.writer(line := io.StringIO()).writerow(map(_as_text, row))
        lines.append(line.getvalue().removesuffix("\r\n"))
    return "\n".join(lines)


def _columns(table: Table) -> list[list[object]]:
    """Each with its heading. Every row has the signature and the note, so files can be joined."""
    columns: list[list[object]] = []
    for place, heading in enumerate(table.header):
        cells = [row[place] for row in table.rows]
        columns.append([heading, *map(_value, cells)])
        intervals = [cell.score and cell.score.interval for cell in cells]
        if any(intervals):
            for side, name in enumerate(("low", "high")):
                columns.append([f"{heading} {name}", *(each and each[side] for each in intervals)])
        elif any(cell.interval for cell in cells):
            columns.append([f"{heading} range", *(cell.interval for cell in cells)])
        if any(cell.is_best for cell in cells):
            columns.append([f"{heading} best", *(cell.is_best for cell in cells)])
    for heading, text in ("Signatures", table.signature), ("Note", table.note):
        if text:
            columns.append([heading, *[text] * len(table.rows)])
    return columns


def _value(cell: Cell) -> object:
    if cell.score:
        return cell.score.value
    return cell.text.replace(",", "") if _THOUSANDS.fullmatch(cell.text) else cell.text


def _as_text(value: object) -> object:
    """An apostrophe keeps a spreadsheet from running a name as a formula."""
    if not isinstance(value, str):
        return value
    text = value.replace("\xa0", " ")
    return f"'{text}" if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text
