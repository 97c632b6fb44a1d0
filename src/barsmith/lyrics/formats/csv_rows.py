"""The one reader of CSV and TSV, as programs and spreadsheets save them."""

import csv
import math
import re
import threading
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from barsmith.lyrics.formats.plain_text import CORPUS_LIMIT
from barsmith.utils.errors import UserError

SEPARATORS = ",;\t|"
TOP_ROWS = 30  # how far down a header may stand, under titles and notes
_LONGEST_HEADER = 10_000  # characters
_LINE = re.compile(r"[^\n]*\n|[^\n]+")
_field_limit_lock = threading.Lock()

Columns = Mapping[str, Sequence[str]]
"""Each wanted column, with the headings that it may stand under, best first."""


@dataclass(frozen=True)
class CsvRow:
    line: int
    """Where the row starts in the file, from 1."""
    cells: dict[str, str]
    """The stripped text of each wanted column that the table has."""


def match_columns(headings: Sequence[str], columns: Columns) -> dict[str, int]:
    """Where each wanted column stands, whatever the headings' case, spaces and punctuation."""
    keys = [_key(heading) for heading in headings]
    found: dict[str, int] = {}
    for column, names in columns.items():
        places = [keys.index(_key(name)) for name in names if _key(name) in keys]
        if places:
            found[column] = places[0]
    return found


def find_header(
    text: str, columns: Columns, required: Sequence[str]
) -> tuple[str, int, list[str]] | None:
    """The separator, line and headings of the row that names the most wanted columns."""
    best, most, quotes = None, 0, 0
    needed = [list(map(_key, columns[column])) for column in required]
    for line, row in enumerate(islice(_LINE.finditer(text), TOP_ROWS), 1):
        inside_cell = quotes % 2
        quotes += row[0].count('"')
        opening = row[0][:_LONGEST_HEADER]
        letters = _letters(opening)  # every text file is asked, and most rows need no parsing
        if inside_cell or not all(any(key in letters for key in keys) for keys in needed):
            continue
        for separator in SEPARATORS:
            headings = _next_row(csv.reader([opening], delimiter=separator)) or []
            found = match_columns(headings, columns)
            if len(found) > most and all(column in found for column in required):
                best, most = (separator, line, headings), len(found)
    return best


def read_table(text: str, name: str, columns: Columns, required: Sequence[str]) -> Iterator[CsvRow]:
    """The rows under the header. `name` is what messages call the file."""
    header = find_header(text, columns, required)
    if header is None:
        raise UserError(no_header_message(name, [columns[column][0] for column in required]))
    separator, header_line, headings = header
    places = match_columns(headings, columns)
    for line, cells in split_rows(text, name, separator, skip=header_line):
        if cells == headings:  # tables that were joined end to end
            continue
        if any(cell.strip() for cell in cells[len(headings) :]):
            raise UserError(
                f"{name}, line {line}: more cells than the header has;"
                f" put cells that hold {separator!r} in double quotes"
            )
        cells += [""] * (len(headings) - len(cells))
        yield CsvRow(line, {column: cells[place].strip() for column, place in places.items()})


def no_header_message(name: str, headings: Sequence[str]) -> str:
    wanted = ", ".join(f"`{heading}`" for heading in headings)
    return f"{name} has no header row with {wanted}; add one, or rename the columns"


def split_rows(
    text: str, name: str, separator: str, skip: int = 0
) -> Iterator[tuple[int, list[str]]]:
    """The line number and cells of each row that is not empty, after `skip` lines."""
    lines = (match[0] for match in islice(_LINE.finditer(text), skip, None))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    line = skip + 1
    try:
        while (cells := _next_row(reader)) is not None:
            if any(cell.strip() for cell in cells):
                yield line, cells
            line = skip + reader.line_num + 1
    except csv.Error:
        raise UserError(
            f"{name}, line {line}: a quoted cell does not end where it should;"
            " close its quote, and double the quotes inside it"
        ) from None


def parse_number(cell: str) -> float:
    """A number with a decimal point or comma, or NaN, which fails every check of range."""
    try:
        return float(unicodedata.normalize("NFKC", cell).replace(",", "."))
    except ValueError:
        return math.nan


def _next_row(reader: Iterator[list[str]]) -> list[str] | None:
    """The limit on a cell's length belongs to the whole process, so it is lifted for one row."""
    with _field_limit_lock:
        limit = csv.field_size_limit(CORPUS_LIMIT)
        try:
            return next(reader, None)
        finally:
            csv.field_size_limit(limit)


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", text).casefold()


_key = lru_cache(maxsize=1024)(_letters)
