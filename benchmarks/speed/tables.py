"""The tables of docs/performance.md."""

import re
from typing import NamedTuple

from trials import REPO

from barsmith.utils.files import write_text

PAGE = REPO / "docs/performance.md"


class Row(NamedTuple):
    work: str
    barsmith: str
    peer: str = ""
    ratio: str = ""


def figure(trial, text):
    return f"{text} ({trial.megabytes:,.0f} MB)"


def race(work, ours, peer_name, peer, unit):
    """A row for two trials whose values are rates."""
    return Row(
        work,
        figure(ours, f"{ours.value:,.0f} {unit}"),
        figure(peer, f"{peer_name}: {peer.value:,.0f}"),
        f"{ours.value / peer.value:.1f} ×",
    )


def update_page(part, rows):
    """Put the rows between the part's markers, leaving out empty columns.

    The rows are named tuples of one kind, whose fields head the columns.
    """
    headings = [field.replace("_", " ").capitalize() for field in rows[0]._fields]
    columns = zip(headings, *rows, strict=True)
    filled = [(name, "---", *cells) for name, *cells in columns if any(cells)]
    table = "\n".join(f"| {' | '.join(line)} |" for line in zip(*filled, strict=True))
    place = re.compile(f"(<!-- speed: {part} -->\n).*?(<!-- /speed -->)", re.DOTALL)
    page = place.sub(lambda old: f"{old[1]}{table}\n{old[2]}", PAGE.read_text(encoding="utf-8"))
    write_text(PAGE, page)
    return table
