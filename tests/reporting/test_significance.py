"""The tests against exact answers, and their error rates by simulation."""

from itertools import product

import numpy as np
import pytest
from scipy import stats

from barsmith.metrics.definitions import METRICS
from barsmith.metrics.metric import Direction
from barsmith.reporting.scores import Score
from barsmith.reporting.significance import (
    LEVEL,
    Difference,
    Paired,
    Unpaired,
    as_one_family,
    paired_tests,
    randomization_p_values,
    seed_tests,
    unpaired_tests,
)

MEAN, SHARE, ACROSS = (METRICS[key] for key in ("rhyme_density", "loops", "shuffled_coherence"))
MEASURES = 20
SHUFFLES = 399


def runs(values):
    """Rows that make a plain mean, from values by run and prompt."""
    values = np.atleast_2d(values).astype(float)
    return np.stack([values, np.ones_like(values)], axis=-1)


def means(a, b):
    return Paired(MEAN, runs(a), runs(b))


def test_p_is_the_share_of_all_swaps_that_differ_as_much():
    gaps = np.array([3, 1, -1, 2, 4, 2, -2, 5])
    exact = np.mean([abs(gaps @ signs) >= gaps.sum() for signs in product((-1, 1), repeat=8)])
    [tested] = paired_tests([means(np.arange(8) * 100, np.arange(8) * 100 + gaps)])
    assert tested.p == pytest.approx(exact, abs=0.01)
    assert (tested.value, tested.pairs) == (1.75, 8)
    assert tested.interval == pytest.approx((0.2, 3.3), abs=0.25)  # whatever the prompts' spread


@pytest.mark.parametrize(
    ("verses", "verdict"), [(1, "too few verses"), (5, "too few verses"), (6, "better")]
)
def test_the_largest_gain_needs_six_verses(verses, verdict):
    [tested] = paired_tests([means(np.zeros(verses), np.full(verses, 9))])
    assert tested.verdict(Direction.HIGHER) == verdict


@pytest.mark.parametrize(
    ("change", "p", "direction", "verdict"),
    [
        (1, 0.049, Direction.HIGHER, "better"),
        (1, 0.049, Direction.LOWER, "worse"),
        (-1, 0.049, Direction.LOWER, "better"),
        (-1, 0.049, Direction.NEITHER, "lower"),
        (1, 0.05, Direction.HIGHER, "within noise"),
    ],
)
def test_a_verdict_follows_p_and_the_direction(change, p, direction, verdict):
    assert Difference(change, 60, "paired", p=p).verdict(direction) == verdict


def test_equal_systems_do_not_differ():
    same = means([1, 2, 3, 4, 5, 6], [1, 2, 3, 4, 5, 6])
    assert paired_tests([same]) == [Difference(0, 6, "paired", (0, 0), 1)]


def test_one_loss_gets_one_p_and_costs_one_correction():
    draws = np.random.default_rng(0)
    tokens, size = draws.integers(100, 256, 16), draws.integers(400, 1200, 16)
    nats = tokens * draws.normal(3.5, 0.4, 16)
    worse = nats + tokens * draws.normal(0.03, 0.04, 16)
    a, b = (np.column_stack([each, tokens, size])[None] for each in (nats, worse))
    both = [Paired(METRICS[key], a, b) for key in ("perplexity", "bits_per_byte")]
    tests = paired_tests(both)
    assert tests[0].p == tests[1].p == paired_tests(both[:1])[0].p
    assert {each.verdict(Direction.LOWER) for each in tests} == {"worse"}


def test_unrelated_measures_raise_p():
    draws = np.random.default_rng(0)
    gain = means(np.zeros(60), stats.zscore(draws.normal(size=60)) + 0.35)
    others = [means(*draws.normal(size=(2, 60))) for _ in range(9)]
    [alone], (corrected, *_) = (
        randomization_p_values(each, 100_000) for each in ([gain], [gain, *others])
    )
    assert corrected == pytest.approx(1 - (1 - alone) ** 10, rel=0.25)


def test_groups_without_prompt_noise_get_welchs_test_and_holms_correction():
    a, b = [1.0, 1.2, 0.9], [1.6, 1.9, 1.5, 1.7]
    noise = np.array([1e-6, -1e-6] * 4)
    measure = means(np.add.outer(a, 0 * noise), np.add.outer(b, noise))
    welch = stats.ttest_ind(b, a, equal_var=False)
    [alone] = seed_tests([measure])
    assert alone.p == pytest.approx(welch.pvalue)
    assert alone.interval == pytest.approx(tuple(welch.confidence_interval()))
    same = means(np.ones((3, 8)), np.ones((3, 8)))
    assert [each.p for each in seed_tests([same, measure])] == pytest.approx([1, 2 * alone.p])


def test_a_single_run_varies_as_the_group_does_unless_it_has_no_seed():
    single, group = [1.0], [1.6, 1.9, 1.5]
    noise = np.array([1e-6, -1e-6] * 4)
    measure = means(np.add.outer(single, 0 * noise), np.add.outer(group, noise))
    [seeded], [fixed] = (seed_tests([measure], both_seeded=each) for each in (True, False))
    assert seeded.p == pytest.approx(stats.ttest_ind(single, group).pvalue)
    assert fixed.p == pytest.approx(stats.ttest_1samp(group, 1.0).pvalue)


def test_three_seeds_that_happen_to_agree_keep_their_two_degrees_of_freedom():
    noise = stats.zscore(np.arange(60), ddof=1) * np.sqrt(60)  # a standard error of 1
    measure = means(np.zeros(60), np.add.outer([3, 4, 5], noise))
    [tested] = seed_tests([measure], both_seeded=False)
    margin = np.hypot(stats.t.isf(0.025, 59), stats.t.isf(0.025, 2) / np.sqrt(3))
    assert tested.interval == pytest.approx((4 - margin, 4 + margin))
    assert 0.02 < tested.p < 0.03


def test_intervals_alone_get_welchs_test_and_share_the_level_with_paired_ones():
    old, near, far = Score(10, (9, 11)), Score(11, (10, 12)), Score(14, (13, 15))
    tests = unpaired_tests(
        [Unpaired(MEAN, old, near, 60), Unpaired(MEAN, old, far, 60), Unpaired(MEAN, old, far, 2)]
    )
    assert [each.verdict(Direction.LOWER) for each in tests] == [
        "within noise",
        "worse",
        "too few verses",
    ]
    family = as_one_family([Difference(1, 9, "paired", None, 0.02)], tests)
    assert [each.p for each in family] == pytest.approx(
        [0.06, *(1.5 * t.p for t in tests[:2]), None]
    )


def seed_twins(draws, verses):
    """Two runs of one system, with the kinds of measure that a real run has."""
    difficulty = draws.normal(size=verses)
    words = draws.integers(80, 160, (2, 1, verses))
    vectors = draws.normal(1, 1, (2, verses, 4))
    beside_others = (vectors * (vectors.sum(axis=1, keepdims=True) - vectors)).sum(axis=2)
    measures = [Paired(ACROSS, *map(runs, beside_others))]
    for rate in (0.002, 0.02, 0.1, 0.5):  # shares of rare and of common events
        rows = np.stack([draws.binomial(words, rate), words], axis=-1)
        measures.append(Paired(SHARE, *rows.astype(float)))
    while len(measures) < MEASURES:  # skewed means, which the prompt moves for both
        measures.append(means(*np.exp((difficulty + draws.normal(size=(2, verses))) / 2)))
    return measures


def false_verdicts(verses, trials):
    draws = np.random.default_rng(0)
    smallest = (
        min(randomization_p_values(seed_twins(draws, verses), SHUFFLES)) for _ in range(trials)
    )
    return np.mean([p < LEVEL for p in smallest])


def shifts_found(correlation, measures, verses, trials):
    """One measure gains half the standard deviation of a verse's score."""
    draws, found = np.random.default_rng(0), 0
    for _ in range(trials):
        prompts, own = (draws.normal(size=(measures, sides, verses)) for sides in (1, 2))
        scores = np.sqrt(correlation) * prompts + np.sqrt(1 - correlation) * own
        scores[0, 1] += 0.5
        found += randomization_p_values([means(*each) for each in scores], SHUFFLES)[0] < LEVEL
    return found / trials


def false_group_verdicts(first_runs, both_seeded, seed_noise, trials):
    """Against three seeds. `seed_noise` is in standard deviations of a verse's score."""
    draws, false = np.random.default_rng(0), 0

    def side(runs, noise):
        return draws.normal(size=(runs, 1)) * noise + draws.normal(size=(runs, 60))

    for _ in range(trials):
        measures = [
            means(side(first_runs, seed_noise * both_seeded), side(3, seed_noise))
            for _ in range(MEASURES)
        ]
        false += any(each.p < LEVEL for each in seed_tests(measures, both_seeded=both_seeded))
    return false / trials


@pytest.mark.parametrize("verses", [8, 60])
def test_two_seeds_get_any_false_verdict_at_most_five_times_in_a_hundred(verses):
    assert false_verdicts(verses, trials=2000) <= 0.05


@pytest.mark.parametrize(
    ("correlation", "measures"),
    # At a correlation of 0.5, the differences have the same standard deviation as the scores.
    [(0.5, MEASURES), (0.5, 1), (0, 1)],
)
def test_half_a_standard_deviation_over_sixty_verses_is_mostly_found(correlation, measures):
    assert shifts_found(correlation, measures, 60, trials=1000) >= 0.7


@pytest.mark.slow
@pytest.mark.parametrize(("verses", "rate"), [(60, 0.36), (120, 0.77)])
def test_among_many_measures_an_uncorrelated_gain_needs_more_verses(verses, rate):
    assert shifts_found(0, MEASURES, verses, trials=1000) == pytest.approx(rate, abs=0.03)


@pytest.mark.slow
@pytest.mark.parametrize(("first_runs", "both_seeded"), [(3, True), (1, True), (1, False)])
def test_three_seeds_get_any_false_verdict_at_most_five_times_in_a_hundred(first_runs, both_seeded):
    assert false_group_verdicts(first_runs, both_seeded, seed_noise=0.5, trials=1000) <= 0.05
