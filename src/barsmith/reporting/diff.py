"""How settings and metrics differ between two revisions, experiments, or one and the workspace."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePath
from typing import Any

from barsmith.conf import paths
from barsmith.metrics.definitions import metric_of
from barsmith.metrics.inputs import Continuations
from barsmith.metrics.metric import Direction
from barsmith.reporting.repository import Repository
from barsmith.reporting.scores import Score
from barsmith.reporting.significance import (
    Difference,
    Paired,
    Unpaired,
    Verdict,
    as_one_family,
    paired_tests,
    unpaired_tests,
    verdict_on,
)
from barsmith.reporting.snapshot import Snapshot, is_outside

# These describe the data, so a change in them is no gain and no loss.
_REFERENCES = ("corpus", "human")
_HARDWARE = {"device": "hardware", "threads": "number of threads", "precision": "precision"}
_MANY = 1000  # verses, for a file of the user's own that does not give their number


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
    difference: Difference | None = None
    """None also for a plain count, which has no noise to test against."""


@dataclass(frozen=True)
class Diff:
    revision: str
    settings: list[SettingChange]
    metrics: list[MetricChange]
    conditions: list[SettingChange]
    """Differences in hardware, precision, corpus or signatures, which also move the metrics."""
    stale: dict[str, list[str]]
    other: str | None = None
    """What `revision` was compared with, if not the workspace."""
    only_seed_differs: bool = False
    random_models: bool = False


def diff(revision: str, folder: str | Path = ".", *, other: str | None = None) -> Diff:
    """From `revision` to `other`, or to the experiment repo around `folder` as it is on disk."""
    repository = Repository.around(Path(folder))
    commits = [repository.commit(name) for name in (revision, other) if name is not None]
    before = Snapshot(repository, commits[0])
    after = Snapshot(repository, None if other is None else commits[1])
    conditions = _conditions(before, after)
    settings = _settings(repository.dvc_json("params", "diff", *commits))
    metrics = _tested(list(_changes(before, after, commits)), before, after)
    only_seed_differs = (
        [each.name for each in settings] == ["seed"]
        and before.inputs_but_seed == after.inputs_but_seed
        and not conditions
    )
    return Diff(
        revision,
        settings,
        list(map(_as_seed_noise, metrics)) if only_seed_differs else metrics,
        conditions,
        _stale_on_disk(after) if other is None else after.stale_stages,
        other,
        only_seed_differs,
        before.has_random_models or after.has_random_models,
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


def _changes(before: Snapshot, after: Snapshot, commits: Sequence[str]) -> Iterator[MetricChange]:
    """In the files that the pipeline declares, and in the outside systems'."""
    sides = {
        PurePath(path).with_suffix("").as_posix().removeprefix("metrics/"): [
            {key: change.get(side) for key, change in keys.items()} for side in ("old", "new")
        ]
        for path, keys in before.repository.dvc_json("metrics", "diff", "--all", *commits).items()
        if keys and PurePath(path).parent.name != paths.COST.name
    }
    for system in {*before.systems, *after.systems}:
        # DVC passes over a damaged file, so it is read here in any case.
        numbers = [before.numbers(system), after.numbers(system)]
        if is_outside(system):
            sides[system] = numbers
    for model, files in sorted(sides.items()):
        old, new = ({k: n for k, n in file.items() if isinstance(n, int | float)} for file in files)
        for key in sorted(old | new):
            if not key.endswith(("_low", "_high")) and old.get(key) != new.get(key):
                yield MetricChange(model, key, Score.find(old, key), Score.find(new, key), None)


def _tested(changes: list[MetricChange], before: Snapshot, after: Snapshot) -> list[MetricChange]:
    paired: dict[MetricChange, Paired] = {}
    unpaired: dict[MetricChange, Unpaired] = {}
    for change in changes:
        if pairs := _paired(change, before, after):
            paired[change] = pairs
        elif change.old and change.new and (change.old.interval or change.new.interval):
            size = min(_size(change, before, after), _size(change, after, before))
            unpaired[change] = Unpaired(metric_of(change.metric), change.old, change.new, size)
    tests = paired_tests([*paired.values()]), unpaired_tests([*unpaired.values()])
    differences = dict(zip([*paired, *unpaired], as_one_family(*tests), strict=True))
    return [_judged(change, differences.get(change)) for change in changes]


def _paired(change: MetricChange, before: Snapshot, after: Snapshot) -> Paired | None:
    metric = metric_of(change.metric)
    old, new = (each.rows(change.model, change.metric) for each in (before, after))
    prompts = {each.signatures(change.model).get("prompts") for each in (before, after)}
    if not (metric and old and new) or len(prompts) > 1:
        return None
    # With fewer prompts a model continues the first ones. Other rows have no such order.
    is_by_prompt = issubclass(metric.reads, Continuations) and not metric.across_verses
    return Paired.of(metric, [old], [new]) if is_by_prompt or len(old) == len(new) else None


def _size(change: MetricChange, run: Snapshot, other: Snapshot) -> int:
    """How many rows a score rests on. Without counts, the other run shows what it has rows of."""
    if rows := run.rows(change.model, change.metric):
        return len(rows)
    prefix = "writer_prompts_" * change.metric.startswith("writer_prompts_")
    other_rows = other.rows(change.model, change.metric) or ()
    by_couplet = len(other_rows) == other.numbers(change.model).get(f"{prefix}couplets")
    kind = "couplets" if by_couplet else "verses"
    return int(run.numbers(change.model).get(prefix + kind, _MANY))


def _judged(change: MetricChange, difference: Difference | None) -> MetricChange:
    if not (change.old and change.new):
        return change
    metric = None if change.model in _REFERENCES else metric_of(change.metric)
    direction = metric.direction if metric else Direction.NEITHER
    if difference:
        return replace(change, difference=difference, verdict=difference.verdict(direction))
    return replace(change, verdict=verdict_on(change.new.value - change.old.value, direction))


def _as_seed_noise(change: MetricChange) -> MetricChange:
    """Two seeds train two models, which a test on enough verses rightly tells apart."""
    if change.verdict in (None, "too few verses") or is_outside(change.model):
        return change
    return replace(change, verdict="within noise")


def _conditions(before: Snapshot, after: Snapshot) -> list[SettingChange]:
    changes = []
    for path in [paths.SIGNATURES, *after.json_files(paths.COST)]:
        old, new = before.read(path), after.read(path)
        if path == paths.SIGNATURES:
            names = {k: k if k in ("corpus", "prompts") else f"signature of {k}" for k in new}
        else:
            names = _HARDWARE
        changes += [
            SettingChange(name, old[key], new.get(key))
            for key, name in names.items()
            if key in old and old[key] != new.get(key)
        ]
    return [change for place, change in enumerate(changes) if change not in changes[:place]]


def _stale_on_disk(workspace: Snapshot) -> dict[str, list[str]]:
    """The stages whose recorded results predate their inputs, with what has changed."""
    stale = {}
    for stage, causes in workspace.repository.changes_on_disk().items():
        if stage not in workspace.stages and not stage.endswith(".dvc"):
            stale[stage] = ["never run"]
        # An absent input can still be known to be newer: its own stage has run since.
        elif causes := [*causes, *workspace.newer_inputs(stage)]:
            stale[stage] = list(dict.fromkeys(causes))
    return stale
