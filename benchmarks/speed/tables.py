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
    target: str = ""


def figure(trial, text):
    return f"{text} ({trial.megabytes:,.0f} MB)"


def verdict(target, met):
    return f"{target}: {'met' if met else '**missed**'}"


def race(work, ours, peer_name, peer, unit, target=None):
    """A row for two trials whose values are rates."""
    ratio = ours.value / peer.value
    return Row(
        work,
        figure(ours, f"{ours.value:,.0f} {unit}"),
        figure(peer, f"{peer_name}: {peer.value:,.0f}"),
        f"{ratio:.1f} ×",
        verdict(f"{target} ×", ratio >= target) if target else "",
    )


def update_page(part, rows):
    """Put the rows between the part's markers, leaving out empty columns."""
    columns = [(name.title(), *cells) for name, *cells in zip(Row._fields, *rows, strict=True)]
    filled = [(name, "---", *cells) for name, *cells in columns if any(cells)]
    table = "\n".join(f"| {' | '.join(line)} |" for line in zip(*filled, strict=True))
    place = re.compile(f"(<!-- speed: {part} -->\n).*?(<!-- /speed -->)", re.DOTALL)
    page = place.sub(lambda old: f"{old[1]}{table}\n{old[2]}", PAGE.read_text(encoding="utf-8"))
    write_text(PAGE, page)
    return table
