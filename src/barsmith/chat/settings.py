"""The block `models.chat` of params.yaml."""

from pydantic import Field, PositiveFloat, PositiveInt

from barsmith.conf.block import SettingsBlock


class ChatSettings(SettingsBlock):
    candidates: int = Field(default=6, ge=1, le=32)
    rounds: int = Field(default=5, ge=1, le=20)
    timeout: PositiveFloat = 300
    # Sent only if set: some hosted models refuse a request that names either.
    temperature: float | None = Field(default=None, ge=0, le=2)
    max_tokens: PositiveInt | None = None
