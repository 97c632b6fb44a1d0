"""The bodies of the page's requests."""

import secrets
from dataclasses import fields

from pydantic import BaseModel, Field

from barsmith.generation.request import Request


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
    flow: str = ""
    density: float | None = None
    mute: bool = False
    strict: bool = False
    seed: int = Field(default_factory=lambda: secrets.randbelow(2**31))

    def verse_request(self) -> Request:
        shared = {field.name for field in fields(Request)} & JobRequest.model_fields.keys()
        return Request(**{name: getattr(self, name) for name in shared})
