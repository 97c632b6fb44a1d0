"""The bodies of the page's requests."""

import secrets

from pydantic import BaseModel, Field

from barsmith.generation.request import Request


class TextRequest(BaseModel, extra="forbid"):
    text: str


class JobRequest(BaseModel, extra="forbid"):
    """Work for a model, at the place between the lines `before` and the lines `after`."""

    before: list[str] = []
    after: list[str] = []
    replacing: str = ""
    bars: int = Request.bars
    scheme: str = Request.scheme
    syllables: tuple[int, int] | None = None
    topic: str = ""
    density: float | None = None
    seed: int = Field(default_factory=lambda: secrets.randbelow(2**31))

    def verse_request(self) -> Request:
        return Request(self.bars, self.scheme, self.syllables, self.topic, self.density, self.seed)
