"""Reading filled sheets."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from barsmith.lyrics.formats.csv_rows import parse_number, read_table
from barsmith.lyrics.formats.plain_text import CORPUS_LIMIT, name_of, read_text
from barsmith.rating.key import Item, Key
from barsmith.rating.scales import SCALES, Scale
from barsmith.utils.errors import UserError

_COLUMNS = {"id": ("id",)} | {scale.name: (scale.name,) for scale in SCALES}

Marks = dict[str, float]
"""One rater's marks for one verse, by scale."""


@dataclass(frozen=True)
class Ratings:
    marks: dict[Item, dict[int, Marks]]
    """For each verse that has any, each rater's. In the key's order, whatever the sheets'."""
    unrated: int
    """Rows of these sheets that were left empty or deleted."""


def read_ratings(sheets: Sequence[str | Path], key: Key, key_name: str) -> Ratings:
    """An id tells the rater as well as the verse, so files may be renamed, split or joined."""
    rows = {row_id: (item, rater) for item in key.items for rater, row_id in enumerate(item.ids)}
    found: dict[str, Marks] = {}
    marked_at: dict[str, str] = {}
    raters: set[int] = set()
    for path in sheets:
        name, seen = name_of(path), dict[str, str]()
        for row in read_table(read_text(path, CORPUS_LIMIT), name, _COLUMNS, list(_COLUMNS)):
            if not (row.cells["id"].isalnum() or any(row.cells[scale.name] for scale in SCALES)):
                continue  # a note under the table
            row_id, where = row.cells["id"].lower(), f"{name}, line {row.line}"
            if not row_id:
                raise UserError(f"{where}: marks with no id; put the id back, or delete the row")
            if row_id not in rows:
                raise UserError(
                    f"{where}: the id {row_id[:40]!r} is not in {key_name}; "
                    + ("mend it" if seen else "mend it, or give this sheet's own key with --key")
                )
            item, rater = rows[row_id]
            marks = _marks(row.cells, item, f"{where}, id {row_id}")
            if earlier := seen.get(row_id) or (marks and marked_at.get(row_id)):
                raise UserError(
                    f"{where}: the id {row_id} is also at {earlier};"
                    " keep one of them, and give each rater a sheet of their own"
                )
            seen[row_id] = where
            raters.add(rater)
            if marks:
                found[row_id], marked_at[row_id] = marks, where
    if not found:
        raise UserError(f"no marks in {', '.join(map(name_of, sheets))}; give the filled sheets")
    by_item = {
        item: {rater: found[row_id] for rater, row_id in enumerate(item.ids) if row_id in found}
        for item in key.items
    }
    return Ratings(
        marks={item: marks for item, marks in by_item.items() if marks},
        unrated=len(raters) * len(key.items) - len(found),
    )


def _marks(cells: Mapping[str, str], item: Item, where: str) -> Marks:
    """All of a row's marks, or none."""
    missing = [scale.name for scale in SCALES if not cells[scale.name]]
    if len(missing) == len(SCALES):
        return {}
    if missing:
        raise UserError(f"{where}: no mark for {', '.join(missing)}; give all five marks, or none")
    return {scale.name: _mark(cells[scale.name], scale, item, where) for scale in SCALES}


def _mark(cell: str, scale: Scale, item: Item, where: str) -> float:
    highest = scale.highest or item.lines
    if scale.lowest <= (mark := parse_number(cell)) <= highest:
        return mark
    raise UserError(
        f"{where}: {scale.name} is {cell[:40]!r}; give a number from {scale.lowest} to {highest}"
    )
