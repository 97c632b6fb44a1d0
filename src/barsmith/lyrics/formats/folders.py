"""Finding the files of a corpus."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from barsmith.utils.errors import UserError

Paths = str | Path | Iterable[str | Path]

SUFFIXES = (".txt", ".csv", ".tsv", ".json", ".jsonl", ".ndjson")
_NOT_CORPUS = re.compile(r"\.|__MACOSX$|~\$|(readme|licen[cs]e|copying)(\.\w+)?$", re.IGNORECASE)


def find_files(paths: Paths) -> tuple[list[Path], list[Path]]:
    """The files to read, in a fixed order, and the files in folders that are of another type."""
    files: list[Path] = []
    others: list[Path] = []
    for path in map(Path, [paths] if isinstance(paths, str | Path) else paths):
        if not path.is_dir():
            files.append(path)
            continue
        inside = list(walk(path))
        readable = [file for file in inside if file.suffix.lower() in SUFFIXES]
        if not readable:
            raise UserError(f"{path} holds no files to read; add some: {', '.join(SUFFIXES)}")
        files += readable
        others += [file for file in inside if file.suffix.lower() not in SUFFIXES]
    return files, others


def walk(folder: Path, above: frozenset[Path] = frozenset()) -> Iterator[Path]:
    """Every file under a folder, through links, less hidden files, READMEs and licences."""
    if folder.resolve() in above:
        return
    for path in sorted(folder.iterdir()):
        if _NOT_CORPUS.match(path.name):
            continue
        if path.is_dir():
            yield from walk(path, above | {folder.resolve()})
        else:
            yield path
