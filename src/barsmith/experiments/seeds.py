"""Runs one setting over several seeds through DVC's queue, and sums the runs up."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import fmean, stdev

from barsmith.conf import paths
from barsmith.experiments.groups import Group
from barsmith.experiments.names import check_name
from barsmith.metrics.definitions import METRICS
from barsmith.registry import MODELS
from barsmith.reporting.repository import Experiment, Repository
from barsmith.reporting.snapshot import Snapshot, is_outside, split_signatures
from barsmith.utils.errors import UserError

SEEDS = (1, 2, 3)
_STANDARD_ERROR = 2


@dataclass(frozen=True)
class SeedRun:
    name: str
    group: str
    seed: int | None
    state: str
    """finished, failed, queued, or unfinished for one that the queue has lost."""
    cause: str = ""


@dataclass(frozen=True)
class Spread:
    mean: float
    sd: float | None
    """The sample standard deviation over seeds; None for one run."""


@dataclass(frozen=True)
class SystemScores:
    group: str | None
    """None for people and outside systems, which no seed moves."""
    model: str
    seeds: int
    couplets: int
    verses: int
    scores: dict[str, Spread]


@dataclass(frozen=True)
class SeedSummary:
    runs: list[SeedRun]
    systems: list[SystemScores]
    signatures: dict[str, str]
    """Those that all the runs share."""
    unequal_signatures: list[str]
    left_out: list[str]
    """Outside systems that were scored under other signatures."""
    random_models: bool


def run_seeds(
    name: str,
    settings: Sequence[str] = (),
    *,
    seeds: Sequence[int] = SEEDS,
    models: Sequence[str] = (),
    jobs: int = 1,
    folder: str | Path = ".",
) -> SeedSummary:
    """Run the experiments NAME-SEED, each with `settings` such as "lr=1e-5", and wait for them.

    With `models`, only the stages that those need run. DVC's log goes to standard error.
    """
    repository = Repository.around(Path(folder))
    check_name(name, repository.root)
    names = _new_experiments(repository, name, seeds)
    if jobs < 1:
        raise UserError(f"--jobs is 1 or more, not {jobs}")
    values = [*(Snapshot(repository).settings | dict(map(_parsed, settings))).values()]
    options = [f"--set-param={setting}" for setting in settings]
    options += [f"--copy-paths={path}" for path in sorted({*_ignored_paths(repository, values)})]
    options += map(_scoring_stage, models)
    for experiment, seed in names.items():
        repository.dvc("exp", "run", "--queue", "-n", experiment, "-S", f"seed={seed}", *options)
    repository.dvc("exp", "run", "--run-all", f"--jobs={jobs}", stdout=_STANDARD_ERROR)

    summary = summarize_seeds([name], folder)
    known = {run.name for run in summary.runs}
    lost = [SeedRun(each, name, names[each], "unfinished") for each in names if each not in known]
    return replace(summary, runs=summary.runs + lost)


def _new_experiments(repository: Repository, name: str, seeds: Sequence[int]) -> dict[str, int]:
    if not seeds or len({*seeds}) < len(seeds) or not all(0 <= seed < 2**32 for seed in seeds):
        raise UserError(f"seeds are different numbers from 0 to {2**32 - 1}, such as 1,2,3")
    names = {f"{name}-{seed}": seed for seed in seeds}
    head = repository.git_commit("HEAD")
    for each in repository.experiments:
        if each.name in names and each.baseline == head and each.state != "failed":
            raise UserError(
                f"the experiment {each.name} is already {each.state}; see it with `barsmith seeds"
                f" {name} --show`, choose another name, or run `dvc exp remove {each.name}`"
            )
    return names


def _parsed(setting: str) -> tuple[str, object]:
    """As DVC reads `-S`, which may have a file and a colon before the key."""
    # These are slow to import, and `compare`, which imports this module, needs neither.
    from hydra.core.override_parser.overrides_parser import OverridesParser
    from hydra.errors import HydraException

    key, equals, value = setting.partition("=")
    try:
        override = OverridesParser.create().parse_override(key.rpartition(":")[2] + equals + value)
    except HydraException:
        raise UserError(f"cannot read -S {setting}; write it as KEY=VALUE") from None
    if override.key_or_group == "seed":
        raise UserError("each run gets its own seed; list them with --seeds, not with -S")
    if override.is_sweep_override():
        raise UserError(f"-S {setting} has several values; run each under a name of its own")
    return override.key_or_group, override.value()


def _ignored_paths(repository: Repository, values: Sequence[object]) -> Iterator[Path]:
    """What the settings name and Git ignores, such as data/raw, which a queued run would lack."""
    for path in (Path(value) for value in values if isinstance(value, str)):
        if not path.is_absolute() and os.path.exists(repository.root / path):  # noqa: PTH110
            for part in (*reversed(path.parents[:-1]), path):
                if repository.git("check-ignore", "--", str(part)):
                    yield part
                    break


def _scoring_stage(model: str) -> str:
    scored = [name for name, spec in MODELS.items() if spec.stage]
    if model not in scored:
        raise UserError(f"the pipeline has no model {model!r}; choose from {', '.join(scored)}")
    return f"evaluate@{model}"


def summarize_seeds(names: Sequence[str], folder: str | Path = ".") -> SeedSummary:
    """The mean and spread of each group's models, beside people and the outside systems."""
    repository = Repository.around(Path(folder))
    groups = [Group.find(repository, name) for name in dict.fromkeys(names)]
    runs = [run for group in groups for run in _runs(repository, group)]
    finished = [run for group in groups for run in group.runs.values()]
    if not finished:
        return SeedSummary(runs, [], {}, [], [], False)

    first = finished[0].signatures()
    shared, unequal = split_signatures([run.signatures() for run in finished])
    workspace = Snapshot(repository)
    outside = {s: workspace.signatures(s) == first for s in workspace.systems if is_outside(s)}
    models: list[SystemScores] = []
    for group in groups:
        for model in group.models:
            own = _spreads(group.name, model, [*group.runs.values()])
            # A model that the groups' settings do not reach needs only one row.
            if not any((each.model, each.scores) == (model, own.scores) for each in models):
                models.append(own)
    systems = [
        _spreads(None, "human", finished[:1]),
        *models,
        *(_spreads(None, name, [workspace]) for name, fits in outside.items() if fits),
    ]
    return SeedSummary(
        runs,
        systems,
        shared,
        unequal,
        [paths.metrics_file(name).stem for name, fits in outside.items() if not fits],
        any(run.has_random_models for run in finished),
    )


def _runs(repository: Repository, group: Group) -> Iterator[SeedRun]:
    for name, run in group.runs.items():
        yield SeedRun(name, group.name, run.settings.get("seed"), "finished")
    for each in group.unfinished:
        seed = Snapshot(repository, each.commit).settings.get("seed")
        cause = _cause(repository, each) if each.state == "failed" else ""
        yield SeedRun(each.name, group.name, seed, each.state, cause)


def _cause(repository: Repository, failed: Experiment) -> str:
    """The stage's own line, or else DVC's. The queue may have dropped the log."""
    with suppress(UserError):
        log = repository.dvc("queue", "logs", failed.commit).stdout
        if found := re.search(r"^(?:barsmith|ERROR): (.+)", log, re.MULTILINE):
            return found[1]
    return ""


def _spreads(group: str | None, model: str, runs: Sequence[Snapshot]) -> SystemScores:
    files = [run.numbers(model) for run in runs]
    scores = {}
    for name in METRICS:
        if all(name in file for file in files):
            values = [file[name] for file in files]
            scores[name] = Spread(fmean(values), stdev(values) if values[1:] else None)
    couplets, verses = (files[0].get(kind, 0) for kind in ("couplets", "verses"))
    return SystemScores(group, model, len(runs), couplets, verses, scores)
