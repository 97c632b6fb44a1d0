"""One file's bytes, from a disk, an archive or the studio, and what can be wrong with them."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePath

from barsmith.lyrics.formats.plain_text import decode, too_large
from barsmith.utils.errors import UserError

# As chat models wrap a table, perhaps after a sentence of their own.
_OPENING_FENCE = re.compile(r'(?:[^\n"{`]{0,200}\n){0,4}?```\w*[ \t]*\n')


@dataclass(frozen=True)
class SourceFile:
    name: str
    """What messages call it."""
    path: PurePath
    """Its own name, less the suffix of any compression."""
    data: bytes
    limit: int
    """The most bytes that it may unpack to."""
    in_folder: bool = False
    """Whether it was found in a folder or an archive, rather than asked for."""

    @property
    def suffix(self) -> str:
        return self.path.suffix.lower()

    @cached_property
    def text(self) -> str:
        return decode(self.data, self.name)

    @cached_property
    def unfenced_text(self) -> str:
        """What lies in the code fence, if there is one, on the same line numbers."""
        opening = _OPENING_FENCE.match(self.text)
        if not opening or (end := self.text.rfind("\n```")) < opening.end():
            return self.text
        return "\n" * opening[0].count("\n") + self.text[opening.end() : end + 1]

    def too_large(self) -> UserError:
        return too_large(f"{self.name}, unpacked,", self.limit)

    def office_stream(self) -> io.BytesIO:
        """A Word or Excel file, which is a zip archive, once its unpacked size is checked."""
        import zipfile

        stream = io.BytesIO(self.data)
        if sum(member.file_size for member in zipfile.ZipFile(stream).infolist()) > self.limit:
            raise self.too_large()
        return stream


class NoLyricsError(UserError):
    """A file that a folder of lyrics may well hold beside them, where it is only counted."""

    def __init__(self, message: str, reason: str = "empty_files") -> None:
        super().__init__(message)
        self.reason = reason


def no_lyrics_message(name: str) -> str:
    return f"no lyrics in {name}; give a file with some lines in it"


@contextmanager
def reading_as(kind: str, file: SourceFile) -> Iterator[None]:
    """Each library has its own errors for a damaged file, and they share no base class."""
    try:
        yield
    except (UserError, ImportError, MemoryError):
        raise
    except Exception as error:
        raise UserError(
            f"{file.name} is damaged, locked or not {kind}; save it again, or move it away"
        ) from error
