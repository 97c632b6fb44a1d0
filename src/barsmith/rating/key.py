"""The key: which system wrote the verse on each row of the sheets. It holds no lyric."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, PositiveInt, ValidationError

from barsmith.conf.paths import DATA
from barsmith.lyrics.formats.plain_text import CORPUS_LIMIT, read_text
from barsmith.utils.errors import UserError

HUMAN = "human"
FOLDER = DATA / "ratings"
KEY_FILE = "key.json"


class Item(BaseModel, frozen=True):
    """One verse on the sheets."""

    system: str
    index: int
    """Its place among the verses of the system's file."""
    prompt: int
    """The same for verses that answer the same prompt."""
    lines: PositiveInt
    """How many of its lines are marked."""
    ids: tuple[str, ...]
    """Its id on each rater's sheet."""


class Key(BaseModel, frozen=True):
    format: Literal[1] = 1
    items: list[Item]


def find_key(sheets: Sequence[str | Path]) -> Path:
    """The key that was made with the first sheet, if that has not moved; or the default one."""
    folder = Path(sheets[0]).absolute().parent
    for place in (folder, folder.parent, FOLDER):
        if (place / KEY_FILE).is_file():
            return place / KEY_FILE
    raise UserError(f"found no {KEY_FILE} for {sheets[0]}; give its path with --key")


def load_key(path: Path) -> Key:
    try:
        return Key.model_validate_json(read_text(path, CORPUS_LIMIT))
    except ValidationError:
        raise UserError(
            f"{path} is no key, or is damaged; give the {KEY_FILE} that `barsmith rate sheet` made"
        ) from None
