"""The one table of models, and `Shelf`, which loads each of them once."""

import os
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, cast

from barsmith.conf.paths import LEXICON, MODELS_FOLDER, PARAMS, PIPELINE, PREPARED
from barsmith.profanity.lexicon import Lexicon, load_lexicon
from barsmith.profanity.matcher import Matcher
from barsmith.utils.errors import UserError
from barsmith.utils.model_files import check_model_file, checksums_beside
from barsmith.writer.corpus.folder import WORD_COUNTS

if TYPE_CHECKING:
    from barsmith.artists.corpus import ArtistCorpus
    from barsmith.conf.settings import Decoding
    from barsmith.gan.enhancer import Enhancer
    from barsmith.generation.interface import VerseModel
    from barsmith.safety.classifier import ContentClassifier
    from barsmith.safety.gate import Gate
    from barsmith.text.copy_index import CopyIndex
    from barsmith.writer.decoding.model import WriterModel
    from barsmith.writer.decoding.writer import Writer


@dataclass(frozen=True, kw_only=True)
class ModelSpec:
    """All that the commands, the studio, the stages and the report know of a model."""

    name: str
    """For --model, and in the names of its folder and its files."""
    label: str
    module: str
    """Imported on first use. It has `load_model(folder, settings) -> VerseModel`."""
    folders: tuple[str, ...]
    """What it needs under models/; none for a model that is not trained."""
    variables: tuple[str, ...] = ()
    """What it needs in the environment."""
    steerable: bool = False
    """Whether it follows all of a request, and finishes a half line."""
    enhanced: bool = False
    """Whether BERT's rhyme enhancement is part of its method, where models are compared."""
    stage: str | None = "generate"
    """The stage that writes its test verses; None keeps it out of the pipeline."""
    always_filtered: bool = False
    """Whether even its test verses must pass the gate."""
    test_verses: "Callable[[Decoding], int | None] | None" = None
    """For a slow model, its own cap on test verses. Their openings are then its test couplets."""


MODELS = {
    spec.name: spec
    for spec in (
        ModelSpec(
            name="writer",
            label="Writer",
            module="barsmith.writer.decoding.model",
            folders=(),
            steerable=True,
            always_filtered=True,
            test_verses=lambda settings: settings.search.verses,
        ),
        ModelSpec(
            name="slurs",
            label="Raply (Slurs)",
            module="barsmith.raply.decoding.sampling",
            folders=("slurs",),
        ),
        ModelSpec(
            name="mitislurs",
            label="Raply (Mitislurs)",
            module="barsmith.raply.decoding.sampling",
            folders=("mitislurs",),
        ),
        ModelSpec(
            name="gan",
            label="LSTM-GAN",
            module="barsmith.gan.decoding.model",
            folders=("gan", "embeddings"),
            enhanced=True,
            stage="generate_gan",
        ),
        ModelSpec(
            name="baseline",
            label="N-gram baseline",
            module="barsmith.baselines.decoding.ngram_model",
            folders=("baseline",),
        ),
        ModelSpec(
            name="chat",
            label="Your chat model",
            module="barsmith.chat.model",
            folders=(),
            variables=("BARSMITH_CHAT_URL", "BARSMITH_CHAT_MODEL"),
            steerable=True,
            stage=None,
        ),
    )
}
DEFAULT_MODEL = "writer"


def model_spec(name: str) -> ModelSpec:
    if name not in MODELS:
        raise UserError(f"there is no model {name!r}; choose one of {', '.join(MODELS)}")
    return MODELS[name]


class Shelf:
    """The models in a folder: by default `models/` of the experiment repo that you are in."""

    def __init__(self, folder: str | Path | None = None, settings: "Decoding | None" = None):
        here = Path.cwd()
        repo = next((up for up in (here, *here.parents) if (up / PIPELINE).exists()), here)
        self.folder = Path(folder).expanduser().resolve() if folder else repo / MODELS_FOLDER
        if folder and not self.folder.is_dir():
            raise UserError(f"there is no folder {self.folder}; check --models, or leave it out")
        self._given_settings = settings
        self._models: dict[str, VerseModel] = {}
        self._matcher = lru_cache(maxsize=1)(self._new_matcher)

    def trained(self) -> list[str]:
        """The models that have all the folders and environment variables that they need."""
        return [
            name
            for name, spec in MODELS.items()
            if name not in self.untrained() and all(map(os.environ.get, spec.variables))
        ]

    def untrained(self) -> list[str]:
        """The models that lack a folder which the pipeline makes."""
        return [
            name
            for name, spec in MODELS.items()
            if not all((self.folder / folder).is_dir() for folder in spec.folders)
        ]

    def is_loaded(self, name: str) -> bool:
        return name in self._models

    def require(self, name: str) -> Path:
        if not (self.folder / name).is_dir():
            raise UserError(
                f"there is no trained {name} model in {self.folder}; run `make repro` in an "
                "experiment repo (`barsmith init DIR` makes one), or pass --models DIR"
            )
        return self.folder / name

    def model(self, name: str) -> "VerseModel":
        if name not in self._models:
            spec = model_spec(name)
            for folder in spec.folders:
                self.require(folder)
            load = resolve_name(f"{spec.module}:load_model")
            self._models[name] = load(self.folder / name, self.settings)
        return self._models[name]

    @property
    def writer(self) -> "Writer":
        """The default model's search, which also offers single lines and clean edits."""
        return cast("WriterModel", self.model(DEFAULT_MODEL)).writer

    @cached_property
    def enhancer(self) -> "Enhancer":
        self.require("bert")
        load = resolve_name("barsmith.gan.enhancer:Enhancer.load")
        return cast("Enhancer", load(self.folder, self.settings.enhance, self.settings.hardware))

    @cached_property
    def corpus(self) -> "ArtistCorpus":
        """The training verses beside the folder, by artist."""
        load = resolve_name("barsmith.artists.corpus:ArtistCorpus.load")
        return cast("ArtistCorpus", load(self.folder.parent / PREPARED))

    @cached_property
    def settings(self) -> "Decoding":
        """Those given; or from the params.yaml beside the folder; or the defaults."""
        from barsmith.conf.settings import Decoding, load_settings

        params = self.folder.parent / PARAMS
        settings = self._given_settings or (
            load_settings(params) if _is_ours(params) else Decoding()
        )
        if unknown := sorted(settings.models.keys() - MODELS.keys()):
            raise UserError(f"{params}: models.{unknown[0]} names no model (check its spelling)")
        return settings

    def matcher(
        self, ban: Sequence[str] = (), allow: Sequence[str] = (), explicit: bool = False
    ) -> Matcher:
        """What output must avoid: the built-in lexicon, and the one the models were made with."""
        return self._matcher(tuple(ban), tuple(allow), explicit)

    def gate(
        self, ban: Sequence[str] = (), allow: Sequence[str] = (), explicit: bool = False
    ) -> "Gate":
        """What every line must pass before it is shown. `explicit` never lifts the copying."""
        from barsmith.safety.gate import Gate

        classifier = None if explicit else self.classifier
        return Gate(self.matcher(ban, allow, explicit), self._copy_sources, classifier)

    @cached_property
    def classifier(self) -> "ContentClassifier":
        from barsmith.safety.classifier import ContentClassifier

        return ContentClassifier(words_only=not self.settings.may_download)

    @cached_property
    def _copy_sources(self) -> list["CopyIndex"]:
        from barsmith.safety.sources import stored_index
        from barsmith.writer.rules.examples import examples_index

        learnt = [
            f"{DEFAULT_MODEL}/{WORD_COUNTS}",
            *(f for m in MODELS.values() for f in m.folders),
        ]
        corpus = stored_index(self.folder, any((self.folder / name).exists() for name in learnt))
        return [examples_index(), *filter(None, [corpus])]

    def _new_matcher(self, ban: Sequence[str], allow: Sequence[str], explicit: bool) -> Matcher:
        lexicons = [] if explicit else [load_lexicon(), self._own_lexicon()]
        return Matcher(*filter(None, lexicons), ban=ban, allow=allow)

    def _own_lexicon(self) -> Lexicon:
        """A whole run has one. A few models that were trained or copied alone need not."""
        path = self.folder / LEXICON.name
        if not (path.exists() or checksums_beside(path).exists() or not self.untrained()):
            return ()
        check_model_file(path)
        return load_lexicon(path)


def _is_ours(params: Path) -> bool:
    """Any DVC project has a params.yaml, and `write` works in any folder."""
    return params.is_file() and bool(re.search(rb"\b(budget|gpt2)\W?:", params.read_bytes()))
