"""The one way that a user's file, or standard input, becomes text."""

import codecs
import re
import sys
from collections.abc import Iterable
from pathlib import Path

from barsmith.utils.errors import UserError

CORPUS_LIMIT = 2**30
TEXT_LIMIT = 5_000_000
TEXT_TOO_LARGE = "the text is over the limit of 5 MB; split it into parts"
_MARKS = {
    (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE): "utf-32",
    (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE): "utf-16",
}
_NOT_UTF_8 = re.compile("[\udc80-\udcff]")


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
    """UTF-16 or UTF-32 by its mark, else UTF-8 with any other byte read as Windows-1252."""
    encoding = next((codec for marks, codec in _MARKS.items() if data.startswith(marks)), None)
    text = data.decode(encoding or "utf-8-sig", "replace" if encoding else "surrogateescape")
    if "\0" in text or text.startswith("%PDF-"):
        raise UserError(f"{name} is not plain text; save it as UTF-8 text or CSV")
    text = _NOT_UTF_8.sub(_as_windows_1252, text)
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _as_windows_1252(escaped: re.Match[str]) -> str:
    return escaped[0].encode(errors="surrogateescape").decode("cp1252", "replace")


def too_large(name: str, limit: int) -> UserError:
    size = f"{limit / 10**6:g} MB" if limit % 2**30 else f"{limit // 2**30} GiB"
    return UserError(f"{name} is over the limit of {size}; split it into parts")


def read_bytes(path: str | Path, limit: int) -> bytes:
    try:
        if str(path) == "-":
            data = sys.stdin.buffer.read(limit + 1)
        elif Path(path).stat().st_size > limit:
            raise too_large(name_of(path), limit)
        else:
            with Path(path).open("rb") as file:
                data = file.read(limit + 1)  # a pipe has no size to check beforehand
    except OSError as error:
        raise UserError(f"cannot read {name_of(path)}: {error.strerror}; check the path") from None
    if len(data) > limit:
        raise too_large(name_of(path), limit)
    return data
