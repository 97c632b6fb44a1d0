"""Settings for fetching a corpus and for preparing one."""

from typing import Annotated

from pydantic import Field, StringConstraints

from barsmith.conf.block import SettingsBlock

# YAML reads a name such as 112 as a number.
_Name = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1), Field(coerce_numbers_to_str=True)
]


class Genius(SettingsBlock):
    artists: list[_Name] = Field(default_factory=list)
    rappers: bool = False
    max_songs: int | None = Field(default=None, ge=1)
    pause: float = Field(default=1.0, ge=0.2, le=60)


class Prepare(SettingsBlock):
    test_share: float = Field(default=0.1, gt=0, le=0.4)
    validation_share: float = Field(default=0.1, gt=0, le=0.4)
    split_seed: int = 0
    keep_ad_libs: bool = False
