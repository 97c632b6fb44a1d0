"""Raply's text format: every line follows the marker `Line:`."""

from collections.abc import Iterable

MARKER = " Line:"


def as_text(lines: Iterable[str]) -> str:
    return "".join(f"{MARKER} {line}" for line in lines)
