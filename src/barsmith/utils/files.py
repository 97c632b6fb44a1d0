"""Writing outputs so that a kill or a full disk never leaves half of one."""

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a path to build a file or folder at. It becomes `path` once the block succeeds."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".partial-", dir=path.parent) as scratch:
        draft = Path(scratch, path.name)
        yield draft
        if path.is_dir():
            shutil.move(path, Path(scratch, ".replaced"))
        os.replace(draft, path)


def write_text(path: Path, text: str) -> None:
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8")


def write_json(path: Path, value: object) -> None:
    write_text(path, json.dumps(value, indent=2, ensure_ascii=False, allow_nan=False) + "\n")


def files_in(folder: Path) -> list[str]:
    """The files at any depth, relative to `folder` and sorted, without hidden ones."""
    files = (file for file in folder.rglob("[!.]*") if file.is_file())
    return sorted(file.relative_to(folder).as_posix() for file in files)
