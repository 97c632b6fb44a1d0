"""From raters' marks to metrics."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from statistics import fmean

from barsmith.metrics.bootstrap import DECIMALS, Estimate, bootstrap, flatten, ratio
from barsmith.rating.agreement import krippendorff_alpha
from barsmith.rating.key import HUMAN, find_key, load_key
from barsmith.rating.marks import Marks, read_ratings
from barsmith.rating.scales import SCALES
from barsmith.utils.errors import UserError


@dataclass(frozen=True)
class Comparison:
    """The overall marks of system `a` against those of `b`, on the prompts that they share."""

    a: str
    b: str
    wins: int
    ties: int
    losses: int
    difference: float
    difference_low: float
    difference_high: float


@dataclass(frozen=True)
class Tally:
    systems: dict[str, dict[str, float]]
    """Each system's `verses`, and each metric with its interval's `_low` and `_high`."""
    pairs: list[Comparison]
    agreement: dict[str, float | None]
    """Krippendorff's alpha for each scale, where there is one."""
    raters: int
    rated: int
    unrated: int


@dataclass(frozen=True)
class _RatedVerse:
    lines: int
    marks: Mapping[int, Marks]  # by rater

    def mean(self, scale: str) -> float:
        return fmean(marks[scale] for marks in self.marks.values())


_ByPrompt = dict[int, _RatedVerse]


def tally_ratings(
    sheets: Sequence[str | Path], *, key: str | Path | None = None, seed: int = 0
) -> Tally:
    """Metrics from filled sheets. A verse counts once, with the mean of its raters' marks."""
    if not sheets:
        raise UserError("there is nothing to tally; name the filled sheets")
    if seed < 0:
        raise UserError(f"a seed is 0 or more, not {seed}")
    key_path = Path(key or find_key(sheets))
    ratings = read_ratings(sheets, load_key(key_path), str(key_path))
    systems: dict[str, _ByPrompt] = {}
    for item, marks in ratings.marks.items():
        systems.setdefault(item.system, {})[item.prompt] = _RatedVerse(item.lines, marks)
    pairs = (_compare(a, b, systems, seed) for a, b in combinations(systems, 2))
    verses = list(ratings.marks.values())
    return Tally(
        systems={name: _metrics(own, systems.get(HUMAN), seed) for name, own in systems.items()},
        pairs=[pair for pair in pairs if pair],
        agreement={scale.name: _agreement(verses, scale.name) for scale in SCALES},
        raters=len({rater for marks in verses for rater in marks}),
        rated=sum(map(len, verses)),
        unrated=ratings.unrated,
    )


def _metrics(own: _ByPrompt, human: _ByPrompt | None, seed: int) -> dict[str, float]:
    estimates = {}
    for scale in SCALES:  # the mean mark; for a count of lines, their share
        counts = [
            (verse.mean(scale.name), 1 if scale.highest else verse.lines) for verse in own.values()
        ]
        estimates[scale.name] = bootstrap(counts, ratio, seed)
    if human:
        estimates["share_of_human"] = _share_of_human(own, human, seed)
    return {"verses": len(own)} | flatten(estimates)


def _share_of_human(own: _ByPrompt, human: _ByPrompt, seed: int) -> Estimate:
    """Resamples prompts, so that verses with the same prompt are drawn together."""

    def counts(system: _ByPrompt, prompt: int) -> tuple[float, int]:
        return (system[prompt].mean("overall"), 1) if prompt in system else (0, 0)

    def mean(system: _ByPrompt, total: float, verses: float) -> float:
        # With unpaired anchors, a resample of a small sheet can miss one side.
        return total / verses if verses else fmean(v.mean("overall") for v in system.values())

    rows = [(*counts(own, prompt), *counts(human, prompt)) for prompt in own | human]
    return bootstrap(rows, lambda *sums: mean(own, *sums[:2]) / mean(human, *sums[2:]), seed)


def _compare(a: str, b: str, systems: Mapping[str, _ByPrompt], seed: int) -> Comparison | None:
    """Only a rater who marked both verses has a say, since raters differ in level."""
    gaps = []
    for prompt in sorted(systems[a].keys() & systems[b].keys()):
        ours, theirs = systems[a][prompt].marks, systems[b][prompt].marks
        if raters := ours.keys() & theirs.keys():
            gap = fmean(ours[rater]["overall"] - theirs[rater]["overall"] for rater in raters)
            gaps.append(round(gap, DECIMALS))
    if not gaps:
        return None
    difference = bootstrap([(gap, 1) for gap in gaps], ratio, seed).flat("difference")
    wins, losses = sum(gap > 0 for gap in gaps), sum(gap < 0 for gap in gaps)
    return Comparison(a, b, wins, gaps.count(0), losses, **difference)


def _agreement(verses: Sequence[Mapping[int, Marks]], scale: str) -> float | None:
    alpha = krippendorff_alpha([marks[scale] for marks in verse.values()] for verse in verses)
    return None if alpha is None else round(alpha, DECIMALS)
