"""Finds the trained models, and loads each one once."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from barsmith.profanity.lexicon import load_lexicon
from barsmith.profanity.matcher import Matcher
from barsmith.utils.errors import UserError

if TYPE_CHECKING:
    from barsmith.conf.settings import Decoding
    from barsmith.gan.enhancer import Enhancer
    from barsmith.generation.interface import VerseModel
    from barsmith.writer.decoding.writer import Writer


@dataclass(frozen=True)
class ModelSpec:
    name: str
    label: str


MODELS = {
    spec.name: spec
    for spec in (
        ModelSpec("writer", "Writer"),
        ModelSpec("slurs", "Raply (Slurs)"),
        ModelSpec("mitislurs", "Raply (Mitislurs)"),
        ModelSpec("gan", "LSTM-GAN"),
        ModelSpec("baseline", "N-gram baseline"),
    )
}


class Shelf:
    """The models in a folder: by default `models/` of the experiment repo that you are in."""

    def __init__(self, folder: str | Path | None = None) -> None:
        here = Path.cwd()
        repo = next((up for up in (here, *here.parents) if (up / "dvc.yaml").exists()), here)
        self.folder = Path(folder).expanduser().resolve() if folder else repo / "models"
        self._paper_models: dict[str, VerseModel] = {}
        self._matcher = lru_cache(maxsize=1)(self._new_matcher)

    def trained(self) -> list[str]:
        return [name for name in MODELS if (self.folder / name).is_dir()]

    def require(self, name: str) -> Path:
        if not (self.folder / name).is_dir():
            raise UserError(
                f"there is no trained {name} model in {self.folder}; run `make repro` in an "
                "experiment repo (`barsmith init DIR` makes one), or pass --models DIR"
            )
        return self.folder / name

    def matcher(
        self, ban: Sequence[str] = (), allow: Sequence[str] = (), explicit: bool = False
    ) -> Matcher:
        """What output must avoid: the built-in lexicon, and the one the models were made with."""
        return self._matcher(tuple(ban), tuple(allow), explicit)

    def _new_matcher(self, ban: Sequence[str], allow: Sequence[str], explicit: bool) -> Matcher:
        own = self.folder.glob("lexicon.csv")
        lexicons = [] if explicit else [load_lexicon(), *map(load_lexicon, own)]
        return Matcher(*lexicons, ban=ban, allow=allow)

    @cached_property
    def settings(self) -> "Decoding":
        """From the params.yaml beside the folder; without one, the defaults."""
        from barsmith.conf.settings import Decoding, load_settings

        params = self.folder.with_name("params.yaml")
        return load_settings(params) if params.exists() else Decoding()

    @cached_property
    def writer(self) -> "Writer":
        folder = self.require("writer")
        from barsmith.writer.decoding.writer import Writer

        return Writer.load(folder, self.settings.search, self.settings.hardware)

    @cached_property
    def enhancer(self) -> "Enhancer":
        self.require("bert")
        from barsmith.gan.enhancer import Enhancer

        return Enhancer.load(self.folder, self.settings.enhance, self.settings.hardware)

    def paper_model(self, name: str) -> "VerseModel":
        if name not in self._paper_models:
            self._paper_models[name] = self._load(name, self.require(name))
        return self._paper_models[name]

    def _load(self, name: str, folder: Path) -> "VerseModel":
        if name == "baseline":
            from barsmith.baselines.decoding.ngram_model import BaselineModel

            return BaselineModel.load(self.folder)
        if name == "gan":
            from barsmith.gan.decoding.model import GanModel

            return GanModel.load(self.folder, self.settings.gan_decode)
        from barsmith.raply.decoding.sampling import Raply

        return Raply.load(folder, self.settings.sampling, self.settings.hardware)
