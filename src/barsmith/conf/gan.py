"""The second paper's settings. Training and decoding keep to separate blocks."""

from typing import Annotated, Literal

from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt

from barsmith.conf.block import SettingsBlock, Share

Loss = Literal["mse", "softmax"]
ProperShare = Annotated[float, Field(gt=0, lt=1)]


class DataSettings(SettingsBlock):
    name_share: Annotated[float, Field(gt=0, le=1)]
    generator_share: ProperShare
    song_share: Annotated[float, Field(ge=0, lt=1)]
    train_per_validation: PositiveInt
    context: PositiveInt
    vector_size: PositiveInt
    epochs: PositiveInt
    min_count: PositiveInt
    max_lines: PositiveInt | None = None
    max_words: PositiveInt | None = None


class Optimisation(SettingsBlock):
    batch_size: PositiveInt
    lr: PositiveFloat
    weight_decay: NonNegativeFloat


class GanOptimisation(Optimisation):
    lr_decay: bool = True


class PretrainSettings(GanOptimisation):
    layers: PositiveInt
    hidden_size: PositiveInt
    discriminator_size: PositiveInt
    generator_epochs: PositiveFloat
    discriminator_epochs: PositiveFloat
    every_word: bool
    max_steps: dict[Literal["discriminator", Loss], PositiveInt] = Field(default_factory=dict)
    max_validation: PositiveInt | None = None
    tiny: bool = False


class AdversarialSettings(GanOptimisation):
    epochs: PositiveFloat
    rehearsal: NonNegativeFloat
    head_start: NonNegativeInt = 30
    max_steps: dict[Loss, PositiveInt] = Field(default_factory=dict)


class DecodeSettings(SettingsBlock):
    loss: Loss = "softmax"
    temperature: Annotated[float, Field(ge=0.01)] = 0.9


class GanSettings(SettingsBlock):
    data: DataSettings
    pretrain: PretrainSettings
    adversarial: AdversarialSettings
    decode: DecodeSettings


class BertSettings(Optimisation):
    model: str
    epochs: PositiveFloat
    trained_layers: PositiveInt
    mask_share: ProperShare
    end_mask_share: Share
    words: PositiveInt
    max_steps: PositiveInt | None = None
    max_validation: PositiveInt | None = None
    tiny: bool = False


class EnhanceSettings(SettingsBlock):
    masked_words: Annotated[int, Field(ge=1, le=3)] = 3
    candidates: PositiveInt = 2000
    w1: NonNegativeFloat = 0.2
    w2: NonNegativeFloat = 0.0002
    w3: Share = 0.1


class BaselineSettings(SettingsBlock):
    order: Annotated[int, Field(ge=1, le=5)]
    max_verses: PositiveInt | None = None
