"""Finding the files of a corpus."""

import re
from collections.abc import Container, Iterable, Iterator
from pathlib import Path

Paths = str | Path | Iterable[str | Path]

_NOT_CORPUS = re.compile(
    r"\.|__MACOSX$|~\$|(readme|licen[cs]e|copying)(\.\w+)?$"
    r"|dataset[_-](infos?|dict|metadata)\.json$",
    re.IGNORECASE,
)
_DATASET_STATE = re.compile(r"state\.json|cache-\w+\.arrow")


def is_corpus(name: str, siblings: Container[str]) -> bool:
    """False for hidden files, READMEs, licences, and what a saved dataset or page keeps aside."""
    if "dataset_info.json" in siblings and _DATASET_STATE.fullmatch(name):
        return False
    page = name.removesuffix("_files")
    if page != name and (f"{page}.html" in siblings or f"{page}.htm" in siblings):
        return False
    return not _NOT_CORPUS.match(name)


def walk(folder: Path, above: frozenset[Path] = frozenset()) -> Iterator[Path]:
    """Every file of the corpus under a folder, in a fixed order and through links."""
    if folder.resolve() in above:
        return
    paths = sorted(folder.iterdir())
    names = {path.name for path in paths}
    for path in paths:
        if not is_corpus(path.name, names):
            continue
        if path.is_dir():
            yield from walk(path, above | {folder.resolve()})
        else:
            yield path
