"""The bodies of the page's requests."""

import secrets
from dataclasses import fields
from typing import Annotated

from pydantic import AfterValidator, BaseModel, Field

from barsmith.generation.request import Request
from barsmith.lyrics.headers import without_repeat_mark


class _Body(BaseModel, extra="forbid"):
    pass


class KeyRequest(_Body):
    key: str = Field(min_length=32)


class TextRequest(_Body):
    text: str


class RhymeRequest(TextRequest):
    syllables: int | None = None
    about: str = ""


class SearchRequest(_Body):
    query: str = ""


class ReadRequest(_Body):
    name: str
    version: str | None = None


class SaveRequest(ReadRequest):
    text: str
    author: str = Field(min_length=1)
    edits: int


class RenameRequest(_Body):
    name: str
    new_name: str


class JobRequest(_Body):
    """Work for a model, at the place between the lines `before` and the lines `after`."""

    before: list[str] = []
    after: list[str] = []
    replacing: str = ""
    labels: list[str] = []
    """For a rewrite, the letter that the page shows beside each line of the verse."""
    bars: int = Request.bars
    scheme: str = Request.scheme
    syllables: tuple[int, int] | None = None
    topic: str = ""
    brief: str = ""
    use: tuple[str, ...] = ()
    end: str = ""
    flow: Annotated[str, AfterValidator(str.strip), AfterValidator(without_repeat_mark)] = ""
    density: float | None = None
    mute: bool = False
    strict: bool = False
    seed: int = Field(default_factory=lambda: secrets.randbelow(2**31))

    def verse_request(self) -> Request:
        shared = {field.name for field in fields(Request)} & JobRequest.model_fields.keys()
        return Request(**{name: getattr(self, name) for name in shared})
