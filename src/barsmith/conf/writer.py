"""The writer's settings. The model and the search keep to separate blocks."""

from typing import Any

from pydantic import Field, PositiveInt, model_validator

from barsmith.conf.block import SettingsBlock, Share
from barsmith.conf.lm import FineTuning, LearningRate

DEFAULT_BASE = "ibm-granite/granite-3.3-2b-instruct"
_BEAM_SEARCH_KEYS = {
    *("drafts", "plans", "noise", "long_rhyme", "rare_word", "specific_word"),
    *("rap_word", "cliche", "on_topic", "repetition"),
}


class WriterSettings(FineTuning):
    tune: bool = True  # format 1 has no such key, and always tuned
    lr: LearningRate


class SearchSettings(SettingsBlock):
    density: Share = 0.25
    candidates: int = Field(default=24, ge=4, le=256)
    temperature: float = Field(default=0.7, ge=0.1, le=2)
    verses: PositiveInt | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_format_1(cls, block: Any) -> Any:
        """Its beam search's settings have no counterpart. Beside newer ones, they are mistakes."""
        if not isinstance(block, dict) or {"candidates", "temperature"} & block.keys():
            return block
        return {key: value for key, value in block.items() if key not in _BEAM_SEARCH_KEYS}
