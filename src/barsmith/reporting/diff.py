"""How the settings and metrics in the workspace differ from those of a Git revision."""

from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import Any

from barsmith.metrics.definitions import metric_of
from barsmith.metrics.metric import Direction
from barsmith.reporting.json_file import read_json
from barsmith.reporting.repository import Repository
from barsmith.reporting.scores import Score, Verdict, verdict

# These describe the data, so a change in them is no gain and no loss.
_REFERENCES = ("corpus", "human")
_HARDWARE = {"device": "hardware", "threads": "number of threads", "precision": "precision"}


@dataclass(frozen=True)
class SettingChange:
    name: str
    old: object
    new: object


@dataclass(frozen=True)
class MetricChange:
    model: str
    metric: str
    old: Score | None
    new: Score | None
    verdict: Verdict | None
    """None for a metric that only one side has."""


@dataclass(frozen=True)
class Diff:
    revision: str
    settings: list[SettingChange]
    metrics: list[MetricChange]
    conditions: list[SettingChange]
    """Differences in hardware, precision, corpus or signatures, which also move the metrics."""
    stale: dict[str, list[str]]


def diff(revision: str, folder: Path = Path()) -> Diff:
    """Compare the experiment repo around `folder`, as it is on disk, with `revision`."""
    repository = Repository.around(folder)
    commit = repository.commit(revision)
    return Diff(
        revision,
        _settings(repository.dvc("params", "diff", commit)),
        _metrics(repository.dvc("metrics", "diff", "--all", commit)),
        _conditions(repository, commit),
        repository.stale_stages(),
    )


def _settings(files: dict[str, dict[str, Any]]) -> list[SettingChange]:
    # Another budget swaps one whole file of caps for another; its name says all that.
    if "budget" in files.get("params.yaml", {}):
        files = {"params.yaml": files["params.yaml"]}
    return [
        SettingChange(
            key if path == "params.yaml" else f"{PurePath(path).name}: {key}",
            change.get("old"),
            change.get("new"),
        )
        for path, changes in sorted(files.items())
        for key, change in sorted(changes.items())
    ]


def _metrics(files: dict[str, dict[str, Any]]) -> list[MetricChange]:
    changes = []
    for path, keys in sorted(files.items()):
        if PurePath(path).parent.name == "cost":
            continue
        model = PurePath(path).stem
        before, after = (
            {key: each[side] for key, each in keys.items() if _is_number(each.get(side))}
            for side in ("old", "new")
        )
        for key in sorted(keys):
            old, new = Score.find(before, key), Score.find(after, key)
            if key.endswith(("_low", "_high")) or before.get(key) == after.get(key):
                continue
            metric = None if model in _REFERENCES else metric_of(key)
            direction = metric.direction if metric else Direction.NEITHER
            judged = verdict(old, new, direction) if old and new else None
            changes.append(MetricChange(model, key, old, new, judged))
    return changes


def _is_number(value: object) -> bool:
    return isinstance(value, int | float)


def _conditions(repository: Repository, commit: str) -> list[SettingChange]:
    metrics = repository.root / "metrics"
    changes = []
    for path in [*metrics.glob("signatures.json"), *sorted(metrics.glob("cost/*.json"))]:
        old, new = repository.committed_json(commit, path) or {}, read_json(path)
        if path.stem == "signatures":
            names = {key: key if key == "corpus" else f"signature of {key}" for key in new}
        else:
            names = _HARDWARE
        changes += [
            SettingChange(name, old[key], new.get(key))
            for key, name in names.items()
            if key in old and old[key] != new.get(key)
        ]
    return [change for place, change in enumerate(changes) if change not in changes[:place]]
