"""The lyrics that a new line must not copy."""

from functools import cache
from pathlib import Path

from barsmith.text.copy_index import CopyIndex
from barsmith.writer.corpus.folder import COPY_INDEX
from barsmith.writer.rules.examples import load_examples


def copy_sources(writer_folder: Path) -> list[CopyIndex]:
    """The prompt's examples, and the training lyrics if the pipeline has run."""
    return [_examples(), *map(CopyIndex.load, writer_folder.glob(COPY_INDEX))]


@cache
def _examples() -> CopyIndex:
    return CopyIndex.of(line for example in load_examples() for line in example.lines)
