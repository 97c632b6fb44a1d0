"""params.yaml, with the chosen budget's caps, checked as a whole."""

from pathlib import Path
from typing import Any, Self, TypeVar

import yaml
from hydra import compose, initialize_config_module
from omegaconf import DictConfig, OmegaConf
from omegaconf.errors import OmegaConfBaseException
from pydantic import Field, PositiveInt, ValidationError, model_validator

from barsmith.conf.block import SettingsBlock
from barsmith.conf.gan import (
    BaselineSettings,
    BertSettings,
    DecodeSettings,
    EnhanceSettings,
    GanSettings,
)
from barsmith.conf.hardware import Hardware
from barsmith.conf.lm import FineTuning, LearningRate, Sampling
from barsmith.conf.lyrics import Genius, Prepare
from barsmith.conf.metrics import EvaluateSettings
from barsmith.conf.paths import PARAMS
from barsmith.conf.profanity import AnnotateSettings
from barsmith.conf.writer import DEFAULT_BASE, SearchSettings, WriterSettings
from barsmith.utils.errors import UserError

BUDGETS = sorted(path.stem for path in Path(__file__).parent.glob("budget/*.yaml"))

Block = TypeVar("Block", bound=SettingsBlock)


class Corpus(SettingsBlock):
    rap: Path
    songs: Path
    news: Path


class PromptCaps(SettingsBlock):
    couplets: PositiveInt | None
    verses: PositiveInt | None


class PerplexityCaps(SettingsBlock):
    verses: PositiveInt | None


class Decoding(SettingsBlock):
    """All that writing with trained models needs. The defaults are those of params.yaml."""

    hardware: Hardware = Hardware()
    sampling: Sampling = Sampling()
    search: SearchSettings = SearchSettings()
    enhance: EnhanceSettings = EnhanceSettings()
    models: dict[str, dict[str, Any]] = Field(default_factory=dict)
    """Blocks by a model's name, for models that keep their settings' schema in their package."""

    def of_model(self, name: str, schema: type[Block]) -> Block:
        """The block `models.NAME`, with its budget's caps. Without one, the schema's defaults."""
        try:
            return schema.model_validate(self.models.get(name, {}))
        except ValidationError as error:
            raise _mistake(PARAMS, error, "models", name) from error

    @property
    def gan_decode(self) -> DecodeSettings:
        return DecodeSettings()

    @property
    def writer_base(self) -> str | None:
        """What the writer uses as it is, or None if it needs weights from the pipeline."""
        return DEFAULT_BASE

    @property
    def may_download(self) -> bool:
        """False at the smoke budget, where the content classifier goes by words alone."""
        return True


class Settings(Decoding):
    budget: str
    seed: int = Field(ge=0, lt=2**32)
    lr: LearningRate
    lexicon: str
    corpus: Corpus
    genius: Genius
    prepare: Prepare
    annotate: AnnotateSettings
    prompts: PromptCaps
    gpt2: FineTuning
    perplexity: PerplexityCaps
    writer: WriterSettings
    gan: GanSettings
    bert: BertSettings
    baseline: BaselineSettings
    evaluate: EvaluateSettings

    @property
    def gan_decode(self) -> DecodeSettings:
        return self.gan.decode

    @property
    def writer_base(self) -> str | None:
        return None if self.writer.tune or self.writer.tiny else self.writer.base

    @property
    def may_download(self) -> bool:
        return not self.evaluate.tiny

    @model_validator(mode="after")
    def _judge_is_impartial(self) -> Self:
        self.evaluate.check_judge(self.writer.base)
        return self


def load_settings(path: Path = PARAMS) -> Settings:
    """All problems are reported together, in one line."""
    try:
        params = OmegaConf.load(path)  # PyYAML alone would read DVC's 1e-05 as text
        budget = params.get("budget") if isinstance(params, DictConfig) else None
        if budget not in BUDGETS:
            raise UserError(f"{path}: budget is {budget!r}; choose one of {', '.join(BUDGETS)}")
        with initialize_config_module("barsmith.conf", version_base=None):
            caps: Any = compose(overrides=[f"+budget={budget}"]).budget
        merged = OmegaConf.merge(OmegaConf.to_container(caps), params)
        return Settings.model_validate(OmegaConf.to_container(merged, resolve=True))
    except (yaml.YAMLError, OmegaConfBaseException) as error:
        raise UserError(f"{path}: {' '.join(str(error).split())}") from error
    except ValidationError as error:
        raise _mistake(path, error) from error


def _mistake(path: Path, error: ValidationError, *block: str) -> UserError:
    return UserError(f"{path}: {'; '.join(_explain(each, block) for each in error.errors())}")


def _explain(problem: Any, block: tuple[str, ...]) -> str:
    key = ".".join(map(str, (*block, *problem["loc"])))
    if problem["type"] == "extra_forbidden":
        return f"{key} is not a setting (check its spelling)"
    if problem["type"] == "missing":
        return f"{key} is missing"
    value = "" if isinstance(problem["input"], dict) else f" is {problem['input']!r}"
    return f"{key}{value}: {problem['msg'].removeprefix('Value error, ').replace('Input ', 'it ')}"
