"""A run as Git keeps it: the settings, lock and metrics of a commit, or of the workspace."""

import json
import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import yaml

from barsmith.conf import paths
from barsmith.metrics.definitions import RANDOM, metric_of
from barsmith.metrics.metric import Rows
from barsmith.reporting.repository import Repository
from barsmith.utils.errors import UserError

LOCK = Path("dvc.lock")


class _Loader(yaml.CSafeLoader):  # type: ignore[misc]  # PyYAML has no types
    """Reads DVC's 1e-05 as a number, which PyYAML alone takes for text."""


_Loader.add_implicit_resolver(
    "tag:yaml.org,2002:float", re.compile(r"[-+]?[\d.]*\d[eE][-+]?\d+$"), list("-+.0123456789")
)


def is_outside(system: str) -> bool:
    return paths.metrics_file(system).parent == paths.OUTSIDE_METRICS


def split_signatures(each: Sequence[Mapping[str, str]]) -> tuple[dict[str, str], list[str]]:
    """Those on which all of these agree, and the keys of those on which some differ."""
    first, *others = each
    shared = {key: text for key, text in first.items() if all(o.get(key) == text for o in others)}
    unequal = [key for key, text in first.items() if any(o.get(key, text) != text for o in others)]
    return shared, unequal


@dataclass(frozen=True)
class Snapshot:
    """A system is named by its metrics file: `slurs`, or `outside/NAME`."""

    repository: Repository
    commit: str | None = None
    _parsed: dict[Path, Any] = field(default_factory=dict, init=False, compare=False)

    def read(self, path: Path) -> Any:
        """A JSON or YAML file. One that is not there is empty."""
        if path not in self._parsed:
            text = self.repository.read(self.commit, path) or "{}"
            try:
                parsed = json.loads(text) if path.suffix == ".json" else yaml.load(text, _Loader)
            except (ValueError, yaml.YAMLError):
                parsed = None
            if not isinstance(parsed, dict):
                where = f" in commit {self.commit[:7]}" if self.commit else ""
                raise UserError(f"{path}{where} is damaged; restore it, or run `dvc repro`")
            self._parsed[path] = parsed
        return self._parsed[path]

    def json_files(self, folder: Path) -> list[Path]:
        return [path for path in self.repository.files(self.commit, folder) if path.match("*.json")]

    @cached_property
    def systems(self) -> list[str]:
        """People, the models and the outside systems."""
        files = [*self.json_files(paths.METRICS_FOLDER), *self.json_files(paths.OUTSIDE_METRICS)]
        return [
            path.relative_to(paths.METRICS_FOLDER).with_suffix("").as_posix()
            for path in files
            if path not in (paths.SIGNATURES, paths.CORPUS_METRICS)
        ]

    def numbers(self, system: str) -> dict[str, Any]:
        return dict(self.read(paths.metrics_file(system)))

    def signatures(self, system: str = "human") -> dict[str, str]:
        own = paths.signatures_file(paths.metrics_file(system))
        return dict(self.read(own if is_outside(system) else paths.SIGNATURES))

    @property
    def has_random_models(self) -> bool:
        return RANDOM in self.signatures().values()

    def rows(self, system: str, key: str) -> Rows | None:
        """The per-verse counts behind a score, if there are any and they give that score."""
        file, metric = paths.metrics_file(system), metric_of(key)
        rows: Rows | None = self.read(paths.counts_file(file)).get(key)
        if not (metric and rows and key in self.read(file)):
            return None
        try:
            score = metric.formula(*map(sum, zip(*rows, strict=True)))
        except (ArithmeticError, TypeError, ValueError):  # another version's columns
            return None
        return (
            rows if math.isclose(score, self.read(file)[key], rel_tol=1e-5, abs_tol=1e-5) else None
        )

    @cached_property
    def settings(self) -> dict[str, Any]:
        """By dotted key."""
        return dict(_flat(self.read(paths.PARAMS)))

    @cached_property
    def settings_and_caps(self) -> dict[str, Any]:
        budget = paths.BUDGET_FOLDER / f"{self.settings.get('budget')}.yaml"
        return self.settings | dict(_flat(self.read(budget), f"{budget.name}:"))

    @cached_property
    def stages(self) -> dict[str, dict[str, Any]]:
        """What dvc.lock records of the pipeline's stages. It also keeps those that are gone."""
        loops = {
            name: "foreach" in stage or "matrix" in stage
            for name, stage in self.read(paths.PIPELINE).get("stages", {}).items()
        }
        return {
            name: stage
            for name, stage in self.read(LOCK).get("stages", {}).items()
            if loops.get(name.partition("@")[0]) == ("@" in name)
        }

    @cached_property
    def inputs_but_seed(self) -> dict[tuple[str, str], object]:
        """What each stage ran with: its settings, and the checksums of its code and corpora."""
        inputs: dict[tuple[str, str], object] = {}
        for name, stage in self.stages.items():
            for recorded in stage.get("params", {}).values():
                inputs |= {(name, key): value for key, value in _flat(recorded) if key != "seed"}
            for dep in stage.get("deps", ()):
                if not self._makers(dep["path"]):
                    inputs[name, dep["path"]] = dep.get("md5")
        return inputs

    @cached_property
    def stale_stages(self) -> dict[str, list[str]]:
        """The stages that ran with other settings or inputs than these, by dvc.lock alone."""
        stale = {
            name: [*self._changed_settings(stage), *self.newer_inputs(name)]
            for name, stage in self.stages.items()
        }
        return {name: causes for name, causes in stale.items() if causes}

    def newer_inputs(self, stage: str) -> Iterator[str]:
        """Those that their own stages have made anew since this one ran."""
        for dep in self.stages.get(stage, {}).get("deps", ()):
            if dep["path"] in self._outputs and self._outputs[dep["path"]][1] != dep.get("md5"):
                yield dep["path"]

    def is_current(self, system: str) -> bool:
        """Whether its scores come from these settings. A partial run keeps its parent's others."""
        upstream = self._makers(paths.metrics_file(system).as_posix())
        for name in upstream:  # which grows
            for dep in self.stages[name].get("deps", ()):
                upstream += [each for each in self._makers(dep["path"]) if each not in upstream]
        return self.stale_stages.keys().isdisjoint(upstream)

    @cached_property
    def _outputs(self) -> dict[str, tuple[str, str]]:
        """By path, the stage that makes it and its checksum."""
        return {
            out["path"]: (name, out.get("md5"))
            for name, stage in self.stages.items()
            for out in stage.get("outs", ())
        }

    def _makers(self, path: str) -> list[str]:
        """The stages that make this path, a folder above it, or a file in it."""
        return [
            name
            for output, (name, _) in self._outputs.items()
            if f"{path}/".startswith(f"{output}/") or output.startswith(f"{path}/")
        ]

    def _changed_settings(self, stage: dict[str, Any]) -> Iterator[str]:
        for file, recorded in stage.get("params", {}).items():
            now = dict(_flat(self.read(Path(file))))
            yield from (key for key, value in _flat(recorded) if now.get(key) != value)


def _flat(settings: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in settings.items():
        if isinstance(value, dict):
            yield from _flat(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value
