"""The writer's settings. Training and search keep to separate blocks."""

from pydantic import Field, NonNegativeFloat, PositiveInt

from barsmith.conf.block import SettingsBlock, Share
from barsmith.conf.lm import FineTuning, LearningRate


class WriterTraining(FineTuning):
    lr: LearningRate


class Search(SettingsBlock):
    """Rewards are in nats: a word that earns 1 may be e times less likely than its rival."""

    density: Share = 0.55
    drafts: int = Field(default=16, ge=2, le=256)
    plans: int = Field(default=3, ge=0, le=32)
    noise: NonNegativeFloat = 0.9
    long_rhyme: NonNegativeFloat = 5.5
    rare_word: NonNegativeFloat = 1.7
    specific_word: NonNegativeFloat = 0.14
    rap_word: NonNegativeFloat = 0.8
    cliche: NonNegativeFloat = 3.0
    on_topic: NonNegativeFloat = 1.0
    repetition: NonNegativeFloat = 1.5
    verses: PositiveInt | None = None
