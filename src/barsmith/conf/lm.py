"""Settings for fine-tuning a causal language model, and for Raply's sampling."""

from typing import Annotated, Literal, Self

from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt, model_validator

from barsmith.conf.block import SettingsBlock

LearningRate = Annotated[float, Field(gt=0, le=0.1)]


class FineTuning(SettingsBlock):
    base: str
    epochs: PositiveFloat
    batch_size: PositiveInt
    block: int = Field(ge=16, le=1024)
    schedule: Literal["linear", "constant"]
    frozen: Annotated[float, Field(ge=0, lt=1)]
    dropout: bool
    max_steps: PositiveInt | None
    validation_blocks: PositiveInt
    tiny: bool


class Sampling(SettingsBlock):
    top_k: PositiveInt = 50
    temperature: PositiveFloat = 1.0
    min_tokens: NonNegativeInt = 4
    max_tokens: int = Field(default=50, ge=1, le=200)

    @model_validator(mode="after")
    def _lengths_agree(self) -> Self:
        if self.min_tokens > self.max_tokens:
            raise ValueError("min_tokens is above max_tokens")
        return self
