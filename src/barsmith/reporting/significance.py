"""Whether two systems' scores differ by more than noise, corrected for the number of measures."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from barsmith.metrics.bootstrap import bootstrap
from barsmith.metrics.metric import Direction, Metric, Rows
from barsmith.reporting.scores import Score

LEVEL = 0.05
SHUFFLES = 10_000
# Five pairs can be swapped in 32 ways, so no two-sided p-value of theirs is under 2/32.
FEWEST_PAIRS = 6
_NORMAL_MARGIN = 1.96
_SIGNS_AT_ONCE = 1_000_000
_TIE = 1e-6
_ROUNDING = 1e-12
_SMALLEST_P = 1e-9

Array = NDArray[np.float64]
_Variance = tuple[float, float]  # with its degrees of freedom
Verdict = Literal["better", "worse", "higher", "lower", "within noise", "too few verses"]


def verdict_on(change: float, direction: Direction) -> Verdict:
    """Which way a change goes, once it is known to be more than noise."""
    if direction is Direction.NEITHER:
        return "higher" if change > 0 else "lower"
    return "better" if (change > 0) == (direction is Direction.HIGHER) else "worse"


@dataclass(frozen=True)
class Difference:
    """The second system's score minus the first's."""

    value: float
    pairs: int
    """How many prompts, or test verses, it rests on."""
    method: Literal["paired", "seeds", "unpaired"]
    interval: tuple[float, float] | None = None
    """At 95%, for this measure alone."""
    p: float | None = None
    """Corrected for all the measures tested with it. With too few verses there is none."""

    def verdict(self, direction: Direction) -> Verdict:
        if self.p is None:
            return "too few verses"
        return verdict_on(self.value, direction) if self.p < LEVEL else "within noise"


class Paired(NamedTuple):
    """One measure's counts for two systems: by run, by prompt and by column."""

    metric: Metric[Any]
    a: Array
    b: Array

    @classmethod
    def of(cls, metric: Metric[Any], a: Sequence[Rows], b: Sequence[Rows]) -> "Paired":
        """On the prompts that all the runs share, which are the first ones."""
        shared = min(map(len, (*a, *b)))
        return cls(metric, *(np.array([rows[:shared] for rows in runs], float) for runs in (a, b)))

    @property
    def size(self) -> int:
        return int(self.a.shape[1])

    @property
    def scores(self) -> tuple[Array, Array]:
        """Each system's score in each of its runs."""
        a, b = ([self.metric.formula(*run.sum(axis=0)) for run in runs] for runs in self[1:])
        return np.array(a), np.array(b)

    @property
    def means(self) -> tuple[float, float]:
        a, b = self.scores
        return float(a.mean()), float(b.mean())

    @property
    def gap(self) -> float:
        a, b = self.means
        return b - a

    def shares(self) -> Array:
        """Each prompt's share of the gap, to first order. Swapping its two rows flips the sign."""
        a, b = self.a.mean(axis=0), self.b.mean(axis=0)
        centre, step, formula = (a + b).sum(axis=0) / 2, 1e-3, self.metric.formula
        ahead, behind = ((centre + sign * step * (b - a)).tolist() for sign in (1, -1))
        ends = zip(ahead, behind, strict=True)
        return np.array([(formula(*x) - formula(*y)) / (2 * step) for x, y in ends])


class Unpaired(NamedTuple):
    """Two scores of which only the intervals, and the number of verses, are known."""

    metric: Metric[Any] | None
    a: Score
    b: Score
    size: int


def paired_tests(measures: Sequence[Paired]) -> list[Difference]:
    """For one run of each system: approximate randomization, with a paired bootstrap interval."""
    p_values = iter(randomization_p_values([each for each in measures if _is_enough(each)]))
    return [
        Difference(each.gap, each.size, "paired", _bootstrap_interval(each), next(p_values))
        if _is_enough(each)
        else Difference(each.gap, each.size, "paired")
        for each in measures
    ]


def randomization_p_values(measures: Sequence[Paired], shuffles: int = SHUFFLES) -> list[float]:
    """Swaps the two systems' verses at random, prompt by prompt, for all measures at once.

    Each measure is held against the largest statistic of each shuffle (Westfall and Young's
    step-down), so measures that move together cost no more than one.
    """
    if not measures:
        return []
    sizes = np.array([each.size for each in measures])
    shares = np.zeros((sizes.max(), len(measures)))
    for column, each in zip(shares.T, measures, strict=True):
        column[: each.size] = each.shares()
    shares /= np.linalg.norm(shares, axis=0).clip(min=1e-12)
    factors = np.array([_noise_factor(each) for each in measures])
    observed = _statistic(shares.sum(axis=0), sizes, factors)
    order = np.argsort(observed)
    draws, at_once = np.random.default_rng(0), max(1, _SIGNS_AT_ONCE // len(shares))
    reached = np.ones(len(measures))  # the verses as they are count as one shuffle
    for done in range(0, shuffles, at_once):
        signs = draws.choice((-1.0, 1.0), size=(min(at_once, shuffles - done), len(shares)))
        largest = np.maximum.accumulate(_statistic(signs @ shares, sizes, 1)[:, order], axis=1)
        reached += (largest >= observed[order] * (1 - _TIE)).sum(axis=0)
    ranked = np.maximum.accumulate(reached[::-1])[::-1] / (shuffles + 1)
    return [float(p) for p in ranked[np.argsort(order)]]


def _statistic(sums: Array, sizes: NDArray[Any], noise_factors: NDArray[Any] | int) -> Array:
    """Student's t, on a scale that is about the same for few prompts and for many."""
    explained = (sums**2 / sizes).clip(max=1 - _TIE)
    t_squared_over_freedom = explained / (1 - explained) / noise_factors**2
    statistic: Array = (sizes - 1.5) * np.log1p(t_squared_over_freedom)
    return statistic


def _bootstrap_interval(measure: Paired) -> tuple[float, float]:
    formula, columns = measure.metric.formula, measure.a.shape[2]
    gap, low, high = bootstrap(
        np.hstack([measure.a[0], measure.b[0]]),
        lambda *sums: formula(*sums[columns:]) - formula(*sums[:columns]),
        seed=0,
    )
    return gap + (low - gap) * _noise_factor(measure), gap + (high - gap) * _noise_factor(measure)


def seed_tests(measures: Sequence[Paired], *, both_seeded: bool = True) -> list[Difference]:
    """For groups of runs: takes both seeds and prompts as samples.

    Seeds and prompts keep their own degrees of freedom. Joined, as in Clark's min F′, they give
    far too many verdicts whenever a few seeds happen to agree.

    A single run is taken to vary with its seed as the other side's runs do (Crawford and Howell).
    Without `both_seeded` it is fixed, as people's verses and an outside system's are.
    """
    differences = []
    for each in measures:
        difference = Difference(each.gap, each.size, "seeds")
        if _is_enough(each):
            prompts = each.size * each.shares().var(ddof=1) * _noise_factor(each) ** 2
            groups = [scores for scores in each.scores if len(scores) > 1]
            single = both_seeded and len(groups) == 1
            seeds = [(s.var(ddof=1) * (1 / len(s) + single), len(s) - 1) for s in groups]
            difference = _t_test(difference, (prompts, each.size - 1), _welch(seeds))
        differences.append(difference)
    return _holm(differences)


def unpaired_tests(measures: Sequence[Unpaired]) -> list[Difference]:
    """Welch's test. Each standard error comes from the margin that faces the other score."""
    differences = []
    for each in measures:
        difference = Difference(each.b.value - each.a.value, each.size, "unpaired")
        if _is_enough(each):
            lower, upper = sorted((each.a, each.b), key=lambda score: score.value)
            margins = (
                lower.interval[1] - lower.value if lower.interval else 0.0,
                upper.value - upper.interval[0] if upper.interval else 0.0,
            )
            freedom = each.size - 1
            # The bootstrap's variance divides by the number of verses, not by one less.
            scale = each.size / freedom * (_noise_factor(each) / _NORMAL_MARGIN) ** 2
            variances = [(margin**2 * scale, freedom) for margin in margins]
            difference = _t_test(difference, _welch(variances))
        differences.append(difference)
    return _holm(differences)


def as_one_family(*families: Sequence[Difference]) -> list[Difference]:
    """Corrects for testing several families, each already corrected in itself, by their sizes."""
    sizes = [sum(each.p is not None for each in family) for family in families]
    return [
        each if each.p is None else replace(each, p=min(1.0, each.p * sum(sizes) / size))
        for family, size in zip(families, sizes, strict=True)
        for each in family
    ]


def _is_enough(measure: Paired | Unpaired) -> bool:
    return measure.size >= FEWEST_PAIRS


def _noise_factor(measure: Paired | Unpaired) -> int:
    """A mean over pairs of verses has up to twice the standard error that its rows show."""
    return 2 if measure.metric and measure.metric.across_verses else 1


def _welch(variances: Sequence[_Variance]) -> _Variance:
    """Their sum, with Satterthwaite's degrees of freedom."""
    total = float(sum(variance for variance, _ in variances))
    spread = sum(variance**2 / freedom for variance, freedom in variances)
    return total, total**2 / spread if spread else 1


def _t_test(difference: Difference, *variances: _Variance) -> Difference:
    """Each variance gives its own margin of Student's t, and these add in quadrature (Banerjee)."""
    from scipy.optimize import brentq  # slow to import, and only groups of experiments need it
    from scipy.special import stdtrit

    def margin(level: float) -> float:
        return math.hypot(*(stdtrit(freedom, level / 2) * math.sqrt(v) for v, freedom in variances))

    gap = difference.value
    if abs(gap) < _ROUNDING:
        p = 1.0
    elif abs(gap) >= margin(_SMALLEST_P):
        p = 0.0
    else:
        log_p = brentq(lambda x: margin(math.exp(x)) - abs(gap), math.log(_SMALLEST_P), 0)
        p = math.exp(log_p)
    return replace(difference, interval=(gap - margin(LEVEL), gap + margin(LEVEL)), p=p)


def _holm(differences: Sequence[Difference]) -> list[Difference]:
    corrected, highest = list(differences), 0.0
    ranked = sorted((each.p, at) for at, each in enumerate(differences) if each.p is not None)
    for rank, (p, at) in enumerate(ranked):
        highest = max(highest, min(1.0, p * (len(ranked) - rank)))
        corrected[at] = replace(corrected[at], p=highest)
    return corrected
