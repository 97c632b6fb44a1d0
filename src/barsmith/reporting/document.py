"""Keeps the tables of a Markdown document equal to the metrics files that they come from."""

import re
from pathlib import Path

from barsmith.reporting.results import Results
from barsmith.reporting.tables import TABLES
from barsmith.utils.errors import UserError
from barsmith.utils.files import write_text

_OPEN, _CLOSE = "<!-- table:", "<!-- /table -->"
_REGION = re.compile(rf"^({_OPEN} (\S+) (\S+) -->)$(?:(?!{_OPEN}).)*?^{_CLOSE}", re.M | re.S)


def with_tables(path: Path) -> str:
    """The document with each marked region rendered anew. Folders are relative to it."""

    def render(region: re.Match[str]) -> str:
        marker, name, folder = region.groups()
        if name not in TABLES:
            raise UserError(f"{path} asks for a table {name}; choose from {', '.join(TABLES)}")
        table = TABLES[name](Results.load(path.parent / folder))
        return f"{marker}\n{table.markdown()}\n{_CLOSE}"

    text = path.read_text(encoding="utf-8")
    updated, regions = _REGION.subn(render, text)
    if not regions or regions != len(re.findall(f"^{_OPEN}", text, re.M)):
        raise UserError(
            f"{path} has a broken table marker, or none; put each table between the lines "
            f"`{_OPEN} NAME FOLDER -->` and `{_CLOSE}`"
        )
    return updated


def update_tables(path: Path) -> None:
    write_text(path, with_tables(path))
