"""A run's folder of metrics files."""

import csv
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, Self

from barsmith.conf.paths import OUTSIDE_METRICS, counts_file, signatures_file
from barsmith.metrics.definitions import METRICS, RANDOM, metric_of
from barsmith.metrics.metric import Metric, Rows
from barsmith.registry import MODELS
from barsmith.reporting.json_file import read_json
from barsmith.reporting.scores import Score
from barsmith.utils.errors import UserError
from barsmith.utils.terminal import printable

Curves = dict[str, list[tuple[float, float]]]


class System(NamedTuple):
    """Whose passages one set of scores is about: a model, a variant of it, or people."""

    label: str
    name: str
    """Its metrics file, without the suffix."""
    prefix: str = ""
    """What its keys in that file start with."""


HUMAN = System("Human", "human")
HUMAN_ON_WRITER_PROMPTS = System("Human, writer's prompts", "human", "writer_prompts_")
RETRIEVAL = System("Retrieval (control)", "retrieval")
UNTRAINED = System("Untrained search (control)", "untrained")
CONTROLS = (RETRIEVAL, UNTRAINED)
OUTSIDE = f"{OUTSIDE_METRICS.name}/"  # what the names of `barsmith score`'s systems start with


def system_named(name: str) -> System:
    """People, a control, a model of the registry, or a system that only a paper or file knows."""
    for system in (HUMAN, *CONTROLS):
        if name == system.name:
            return system
    label = MODELS[name].label if name in MODELS else printable(name.removeprefix(OUTSIDE))
    return System(label, name)


def proves_nothing(metric: Metric[Any], system: str) -> bool:
    """Whether the system's lines had to pass the very classifier that scores them."""
    has_gate = system == UNTRAINED.name or (system in MODELS and MODELS[system].always_filtered)
    return metric.gated and has_gate


@dataclass(frozen=True)
class Results:
    folder: Path
    files: dict[str, dict[str, Any]]
    costs: dict[str, dict[str, Any]]
    outdated: Sequence[str] = ()
    """Outside systems that were scored on other prompts or measures, and so are left out."""

    @classmethod
    def load(cls, folder: Path) -> Self:
        files = _read_all(folder)
        if HUMAN.name not in files:
            raise UserError(f"{folder} holds no human.json; name a metrics folder or run dvc repro")
        current, outdated = files.get("signatures", {}), []
        for name, numbers in _read_all(folder / OUTSIDE).items():
            own = signatures_file(folder / OUTSIDE / f"{name}.json")
            signatures = _read_object(own) if own.exists() else {}
            if all(signatures.get(key, text) == text for key, text in current.items()):
                files[OUTSIDE + name] = numbers
            else:
                outdated.append(name)
        return cls(folder, files, _read_all(folder / "cost"), outdated)

    @property
    def has_random_models(self) -> bool:
        """Whether the run is at the smoke budget, which the signatures of its scores show."""
        return RANDOM in self.signatures.values()

    @property
    def signatures(self) -> dict[str, str]:
        return self.files.get("signatures", {})

    @property
    def models(self) -> list[System]:
        """Those of the registry that this run scored, then the outside systems."""
        outside = (name for name in self.files if name.startswith(OUTSIDE))
        return [system_named(name) for name in (*MODELS, *outside) if name in self.files]

    @property
    def controls(self) -> list[System]:
        """They show what a score is worth, and are never marked as best."""
        return [system for system in CONTROLS if system.name in self.files]

    @property
    def writer_reference(self) -> System:
        """People on the prompts that the writer continued."""
        fewer = self.prompt_counts(HUMAN_ON_WRITER_PROMPTS)
        return HUMAN if fewer in (self.prompt_counts(HUMAN), (0, 0)) else HUMAN_ON_WRITER_PROMPTS

    @property
    def systems(self) -> list[System]:
        """The models and the controls, and people once for each set of prompts."""
        systems = [HUMAN]
        for model in self.models:
            systems += [model, self.writer_reference] if model.name == "writer" else [model]
        return list(dict.fromkeys(systems + self.controls))

    def score(self, system: System, key: str) -> Score | None:
        return Score.find(self.files.get(system.name, {}), system.prefix + key)

    def counts(self, system: System, key: str) -> Rows | None:
        """The per-verse counts behind a score, which a folder of scores alone lacks."""
        path = counts_file(self.folder / f"{system.name}.json")
        return _read_object(path).get(system.prefix + key) if path.exists() else None

    def prompt_counts(self, system: System) -> tuple[int, int]:
        """How many couplets and verses its scores rest on. A variant has its model's."""
        numbers = self.files.get(system.name, {})
        prefix = system.prefix if system.name == HUMAN.name else ""
        return numbers.get(f"{prefix}couplets", 0), numbers.get(f"{prefix}verses", 0)

    def variants(self, model: System) -> list[System]:
        """The further sets of scores that a model's file holds under a prefix."""
        keys = (key for key in self.files.get(model.name, {}) if key not in METRICS)
        prefixes = [key.removesuffix(metric.name) for key in keys if (metric := metric_of(key))]
        return [
            System(f"{model.label}, {spell(prefix.removesuffix('_'))}", model.name, prefix)
            for prefix in dict.fromkeys(prefixes)
        ]

    def curves(self) -> dict[str, Curves]:
        """For each training run that logged anything, the (step, value) points by name."""
        runs: dict[str, Curves] = {}
        for path in sorted(self.folder.glob("curves/*.csv")):
            for row in csv.DictReader(path.read_text(encoding="utf-8").splitlines()):
                step = float(row.pop("step"))
                for name, value in row.items():
                    if value:
                        points = runs.setdefault(path.stem, {}).setdefault(name, [])
                        points.append((step, float(value)))
        return runs


def spell(name: str) -> str:
    """The name of a model, a training run or a variant, as people write it."""
    parts = (part.upper() if part in ("bert", "mse") else part for part in name.split("_"))
    return MODELS[name].label if name in MODELS else " ".join(parts)


def _read_all(folder: Path) -> dict[str, dict[str, Any]]:
    return {path.stem: _read_object(path) for path in sorted(folder.glob("*.json"))}


def _read_object(path: Path) -> dict[str, Any]:
    if not isinstance(content := read_json(path), dict):
        raise UserError(f"{path} is no metrics file; move it, or run dvc repro to remake it")
    return content
