"""A folder of songs, each one a plain text file."""

import os
import re
import shutil
import stat
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from hashlib import sha256
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_data_path

from barsmith.lyrics.formats.plain_text import TEXT_LIMIT, decode, read_bytes
from barsmith.text.words import straighten
from barsmith.utils.errors import UserError

SUFFIX = ".txt"
LONGEST_NAME = 240  # bytes; file systems allow 255
UNTITLED = "Untitled"
_LONGEST_EXCERPT = 120
_NAME = re.compile(r"(?!\.)[^/\\\x00-\x1f\ud800-\udfff]+")


@dataclass(frozen=True)
class SongFile:
    name: str
    version: str
    """The hash of its bytes."""
    text: str
    is_from_studio: bool
    """Whether this server wrote it, and not another program."""


@dataclass(frozen=True)
class ListedSong:
    name: str
    modified: float
    excerpt: str


@dataclass(frozen=True)
class SavedSong:
    name: str
    version: str
    reason: str
    """Why the file of the name that was asked for stays as it is, if it does."""


@dataclass(frozen=True)
class _LastSave:
    author: str
    edits: int
    version: str


class SongFolder:
    def __init__(self, folder: str | Path | None = None) -> None:
        self.path = Path(folder or user_data_path("barsmith") / "songs").expanduser().resolve()
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            reason = f"cannot keep songs in {self.path}: {error.strerror}"
            raise UserError(f"{reason}; name a folder with --songs") from None
        self._lock = threading.Lock()
        self._last_saves: dict[str, _LastSave] = {}

    def search(self, query: str = "") -> list[ListedSong]:
        """The songs whose name or text holds the query, the latest first."""
        wanted, found = _folded(query.strip()), []
        for path in self.path.glob(f"*{SUFFIX}"):
            with suppress(UserError, OSError):  # not a song, or gone since the listing
                if song := self.read(path.stem):
                    lines = [line for line in song.text.splitlines() if line.strip()]
                    lines.sort(key=lambda line: (wanted not in _folded(line), line[0] == "["))
                    excerpt = lines[0] if lines else ""
                    if wanted in _folded(song.name) or wanted in _folded(excerpt):
                        modified = path.stat().st_mtime
                        found.append(ListedSong(song.name, modified, excerpt[:_LONGEST_EXCERPT]))
        return sorted(found, key=lambda song: -song.modified)

    def read(self, name: str) -> SongFile | None:
        path = self._file(name)
        if (data := _contents(path)) is None:
            return None
        version, last = _version(data), self._last_saves.get(name)
        is_from_studio = last is not None and last.version == version
        return SongFile(name, version, decode(data, path.name), is_from_studio)

    def save(
        self, name: str, text: str, version: str | None, author: str, edits: int = 0
    ) -> SavedSong:
        """Replace that `version` of a song. Any other stays, and the text takes a free name.

        `author` tells one tab's saves from another's: a tab that was reloaded has not heard of
        its own last version. `edits` counts that author's, since what a browser has kept through
        a crash may be older than the file.
        """
        name = name or UNTITLED
        data = text.replace("\0", "\ufffd").encode()  # with a NUL, it would not open as text
        with self._writing():
            path, known, last = self._file(name), {version}, self._last_saves.get(name)
            if last and last.author == author and last.edits <= edits:
                known.add(last.version)
            if version:
                known.add(_version(data))
            with TemporaryDirectory(prefix=".partial-", dir=self.path) as scratch:
                draft = Path(scratch, "song")
                _write_through(draft, data)
                # Checked last, since the disk may have taken a while.
                if reason := _reason_to_keep(path, known):
                    path = self._free_file(name)
                elif path.exists():
                    shutil.copymode(path, draft)
                draft.replace(path)
            self._last_saves[path.stem] = _LastSave(author, edits, _version(data))
        return SavedSong(path.stem, _version(data), reason)

    def rename(self, name: str, new_name: str) -> None:
        old, new = self._file(name), self._file(new_name)
        with self._writing():
            if _contents(old) is None:
                raise UserError(f"{old.name} is no longer in {self.path}; type to save it again")
            # Where a file system ignores case, "rain" and "Rain" are one file.
            if os.path.lexists(new) and not os.path.samestat(old.lstat(), new.lstat()):
                raise UserError(f"there is already a song called {new_name}; choose another name")
            old.rename(new)

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            with self._lock:
                yield
        except OSError as error:
            reason = f"cannot write in {self.path}: {error.strerror}"
            raise UserError(f"{reason}; check the folder and its disk") from None

    def _file(self, name: str) -> Path:
        if not _NAME.fullmatch(name) or len(name.encode()) > LONGEST_NAME:
            raise UserError(
                f"a song's name has 1 to {LONGEST_NAME} bytes, no slash and no dot in front; "
                "choose another"
            )
        return self.path / f"{name}{SUFFIX}"

    def _free_file(self, name: str) -> Path:
        stem = name.encode()[: LONGEST_NAME - 8].decode(errors="ignore")  # room for the number
        files = (self._file(f"{stem} {number}") for number in count(2))
        return next(file for file in files if not os.path.lexists(file))


def _contents(path: Path) -> bytes | None:
    """A link is no song, since it may lead out of the folder."""
    return read_bytes(path, TEXT_LIMIT) if path.is_file() and not path.is_symlink() else None


def _reason_to_keep(path: Path, known: set[str | None]) -> str:
    """Why a save must not replace what is at this path; empty if it may."""
    if not os.path.lexists(path):
        return ""
    try:
        stored = _contents(path)
    except UserError:
        return "cannot be read"
    if stored is None or _version(stored) not in known:
        return "was changed elsewhere"
    if stored.decode(errors="replace").encode() != stored:
        return "is not UTF-8"  # so the page may have misread some of its letters
    return "" if path.stat().st_mode & stat.S_IWUSR else "is read-only"


def _write_through(path: Path, data: bytes) -> None:
    path.touch(0o600)
    with path.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def _version(data: bytes) -> str:
    return sha256(data).hexdigest()


def _folded(text: str) -> str:
    return straighten(text).casefold()
