"""Settings for preparing a corpus and for fetching one."""

from pydantic import Field

from barsmith.section import Section


class Prepare(Section):
    test_share: float = Field(0.1, gt=0, le=0.4)
    validation_share: float = Field(0.1, gt=0, le=0.4)
    split_seed: int = 0
    keep_ad_libs: bool = False


class Genius(Section):
    artists: list[str] = Field(default_factory=list)
    rappers: bool = False
    max_songs: int | None = Field(None, ge=1)
    pause: float = Field(1.0, ge=0.2, le=60)
