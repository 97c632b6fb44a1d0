"""A paired test of two models of one run, or of two groups of runs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from barsmith.conf import paths
from barsmith.experiments.groups import Group, named_measures
from barsmith.metrics.definitions import METRICS
from barsmith.metrics.metric import Metric
from barsmith.reporting.repository import Repository
from barsmith.reporting.results import proves_nothing
from barsmith.reporting.significance import Difference, Paired, Verdict, paired_tests, seed_tests
from barsmith.reporting.snapshot import Snapshot, is_outside, split_signatures
from barsmith.utils.errors import UserError


@dataclass(frozen=True)
class ComparedMeasure:
    model: str | None
    """Which one, where whole runs are compared."""
    measure: str
    a: float
    b: float
    """Each side's score on the prompts that both have; for a group, its mean."""
    difference: Difference
    verdict: Verdict
    """On `b`, against `a`."""


@dataclass(frozen=True)
class Comparison:
    a: str
    b: str
    runs: tuple[int, int]
    unfinished: dict[str, str]
    """The state of each experiment that is left out, by its name."""
    outdated: list[str]
    """The workspace's models whose scores are older than its settings or their inputs."""
    measures: list[ComparedMeasure]
    signatures: dict[str, str]
    unequal_signatures: list[str]
    """The measures that rest on these are left out."""
    random_models: bool


class _Side(NamedTuple):
    group: Group
    system: str | None

    @property
    def signatures(self) -> list[dict[str, str]]:
        return [run.signatures(self.system or "human") for run in self.group.runs.values()]

    @property
    def is_seeded(self) -> bool:
        return self.system is None or not (self.system == "human" or is_outside(self.system))


def compare(
    a: str, b: str, *, measures: Sequence[str] = (), folder: str | Path = "."
) -> Comparison:
    """Test `b` against `a`: each is a model of the workspace, runs, or `RUNS:MODEL`.

    Naming `measures` beforehand spares the correction for all the others.
    """
    repository, metrics = Repository.around(Path(folder)), named_measures(measures)
    first, second = _side(repository, a), _side(repository, b)
    signatures = first.signatures + second.signatures
    pairs = _systems(first, second)
    if len({each.get("prompts") for each in signatures}) > 1:
        raise UserError(
            f"{a} and {b} were scored on different prompts; "
            + (
                "give the outside system the run's prompts, and `barsmith score` it again"
                if any(map(is_outside, pairs[0]))
                else "`barsmith diff` compares two such runs, unpaired"
            )
        )
    shared, unequal = split_signatures(signatures)
    paired = {
        (None if first.system else systems[0], metric.name): counts
        for systems in pairs
        for metric in metrics or METRICS.values()
        if not (metric.signature and metric.signature.key in unequal)
        and (counts := _paired(metric, (first.group, second.group), systems))
    }
    absent = [each.name for each in metrics if all(each.name != name for _, name in paired)]
    if absent or not paired:
        raise UserError(
            f"{a} and {b} have no {' or '.join(absent) or 'measure'} in common, on equal terms,"
            " under one signature and with per-verse counts; name other measures, or score both"
            " again (`dvc repro`, `barsmith score`)"
        )
    runs = len(first.group.runs), len(second.group.runs)
    differences = (
        paired_tests([*paired.values()])
        if runs == (1, 1)
        else seed_tests([*paired.values()], both_seeded=first.is_seeded and second.is_seeded)
    )
    rows = [
        ComparedMeasure(*key, *each.means, difference, difference.verdict(each.metric.direction))
        for (key, each), difference in zip(paired.items(), differences, strict=True)
    ]
    unfinished = {e.name: str(e.state) for side in (first, second) for e in side.group.unfinished}
    outdated = [
        side.system
        for side in (first, second)
        if side.system and not side.group.first.is_current(side.system)
    ]
    random_models = first.group.first.has_random_models or second.group.first.has_random_models
    return Comparison(a, b, runs, unfinished, outdated, rows, shared, unequal, random_models)


def _side(repository: Repository, name: str) -> _Side:
    workspace = Group("the workspace", {"workspace": Snapshot(repository)}, [])
    if system := _system(workspace, name):
        return _Side(workspace, system)
    runs, _, model = name.partition(":")
    if not (model or all(map(repository.knows, runs.split(",")))):
        raise UserError(
            f"{name} is no model, revision, experiment or group of experiments; the models are"
            f" {_listed(workspace.first.systems)}, and `dvc exp list -A` shows the experiments"
        )
    group = Group.find(repository, runs)
    if not group.runs:
        run = group.unfinished[0]
        raise UserError(f"{runs} has no finished run: {run.trouble}")
    if not model:
        return _Side(group, None)
    system = _system(group, model)
    if not system or not all(run.is_current(system) for run in group.runs.values()):
        raise UserError(f"{runs} did not run {model}; its models are {_listed(group.models)}")
    return _Side(group, system)


def _system(group: Group, name: str) -> str | None:
    known = (name, f"{paths.OUTSIDE_METRICS.name}/{name}")
    return next((each for each in known if each in group.first.systems), None)


def _listed(systems: Sequence[str]) -> str:
    return ", ".join(Path(each).name for each in systems) or "none"


def _systems(a: _Side, b: _Side) -> list[tuple[str, str]]:
    """The systems to compare. Of whole runs, only those that the setting changes."""
    if a.system and b.system:
        return [(a.system, b.system)]
    if a.system or b.system:
        runs = (b if a.system else a).group
        raise UserError(
            f"{runs.name} has no model named; write {runs.name}:MODEL, with one of"
            f" {_listed(runs.models)}"
        )
    shared = [model for model in a.group.models if model in b.group.models]
    if not shared:
        raise UserError(
            f"{a.group.name} and {b.group.name} ran no model in common; name each as RUNS:MODEL"
        )
    changed = [name for name in shared if [*_scores(a.group, name)] != [*_scores(b.group, name)]]
    return [(model, model) for model in changed or shared]


def _scores(group: Group, model: str) -> Iterator[dict[str, Any]]:
    return (run.numbers(model) for run in group.runs.values())


def _paired(metric: Metric[Any], groups: Sequence[Group], systems: Sequence[str]) -> Paired | None:
    a, b = (
        [run.rows(system, metric.name) or () for run in group.runs.values()]
        for group, system in zip(groups, systems, strict=True)
    )
    if not all((*a, *b)):
        return None
    if metric.across_verses:  # such a score moves with the number of verses
        is_comparable = len({*map(len, a + b)}) == 1
    elif metric.gated:
        is_comparable = not any(proves_nothing(metric, system) for system in systems)
    else:
        is_comparable = metric.ranks_models or systems[0] == systems[1]
    return Paired.of(metric, a, b) if is_comparable else None
