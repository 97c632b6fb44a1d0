"""Runs of one setting that differ only in their seed."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

from barsmith.metrics.definitions import METRICS
from barsmith.metrics.metric import Metric
from barsmith.reporting.repository import Experiment, Repository
from barsmith.reporting.snapshot import Snapshot, is_outside
from barsmith.utils.errors import UserError


@dataclass(frozen=True)
class Group:
    name: str
    runs: dict[str, Snapshot]
    """The finished ones, by name."""
    unfinished: list[Experiment]

    @classmethod
    def find(cls, repository: Repository, name: str) -> Self:
        """A group of experiments, or revisions and experiments with commas between them."""
        members: list[Experiment] = []
        for part in name.split(","):
            members += repository.group(part) or [repository.experiment(part)]
        runs = {m.name: Snapshot(repository, m.commit) for m in members if m.state == "finished"}
        _check_same_setting(runs)
        return cls(name, runs, [each for each in members if each.state != "finished"])

    @property
    def first(self) -> Snapshot:
        return next(iter(self.runs.values()))

    @property
    def models(self) -> list[str]:
        """Those that every run scored under its own settings, and did not just inherit."""
        return [
            name
            for name in (self.first.systems if self.runs else ())
            if name != "human"
            and not is_outside(name)
            and all(name in run.systems and run.is_current(name) for run in self.runs.values())
        ]


def _check_same_setting(runs: dict[str, Snapshot]) -> None:
    names = list(runs)
    fix = "name the runs of one setting, with commas between them"
    for place, name in enumerate(names[1:], 1):
        first, own = runs[names[0]].settings_and_caps, runs[name].settings_and_caps
        if keys := sorted(k for k in first | own if k != "seed" and first.get(k) != own.get(k)):
            raise UserError(f"{names[0]} and {name} differ in {keys[0]}, not only in seed; {fix}")
        for earlier in names[:place]:
            if runs[earlier].settings_and_caps == own:
                raise UserError(f"{earlier} and {name} have the same seed; leave one of them out")


def named_measures(names: Sequence[str]) -> list[Metric[Any]]:
    for name in names:
        if name not in METRICS:
            raise UserError(f"there is no measure {name!r}; choose from {', '.join(METRICS)}")
    return [METRICS[name] for name in dict.fromkeys(names)]
