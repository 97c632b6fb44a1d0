"""The one way that a user's file, or standard input, becomes text."""

import sys
from collections.abc import Iterable
from pathlib import Path

from bs4.dammit import UnicodeDammit

from barsmith.utils.errors import UserError

CORPUS_LIMIT = 2**30
TEXT_LIMIT = 5_000_000
TEXT_TOO_LARGE = "the text is over the limit of 5 MB; split it into parts"


def check_size(parts: Iterable[str]) -> None:
    if sum(len(part.encode(errors="replace")) for part in parts) > TEXT_LIMIT:
        raise UserError(TEXT_TOO_LARGE)


def name_of(path: str | Path) -> str:
    """What to call a path in a message."""
    return "standard input" if str(path) == "-" else str(path)


def read_text(path: str | Path, limit: int) -> str:
    """The text of a file, or of standard input for `-`, with every line ending as a line feed."""
    return decode(read_bytes(path, limit), name_of(path))


def decode(data: bytes, name: str) -> str:
    if not data:
        return ""
    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    if "\0" in text:
        raise UserError(f"{name} is not plain text; save it as UTF-8 text or CSV")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_bytes(path: str | Path, limit: int) -> bytes:
    size = f"{limit / 10**6:g} MB" if limit % 2**30 else f"{limit // 2**30} GiB"
    too_large = UserError(f"{name_of(path)} is over the limit of {size}; split it into parts")
    try:
        if str(path) == "-":
            data = sys.stdin.buffer.read(limit + 1)
        elif Path(path).stat().st_size > limit:
            raise too_large
        else:
            with Path(path).open("rb") as file:
                data = file.read(limit + 1)  # a pipe has no size to check beforehand
    except OSError as error:
        raise UserError(f"cannot read {name_of(path)}: {error.strerror}; check the path") from None
    if len(data) > limit:
        raise too_large
    return data
