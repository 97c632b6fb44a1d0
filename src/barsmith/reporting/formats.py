"""The formats that any table comes in, by name."""

from collections.abc import Callable

from barsmith.reporting.latex import as_latex
from barsmith.reporting.rendering import Table
from barsmith.reporting.spreadsheet import as_csv

FORMATS: dict[str, Callable[[Table], str]] = {
    "text": Table.text,
    "markdown": Table.markdown,
    "latex": as_latex,
    "csv": as_csv,
}
