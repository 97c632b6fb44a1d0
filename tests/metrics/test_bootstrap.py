import numpy as np
import pytest

from barsmith.metrics.bootstrap import Estimate, bootstrap, flatten, ratio


def test_the_value_comes_from_summed_counts_not_from_a_mean_of_scores():
    assert bootstrap([(1, 1), (0, 9)], ratio, seed=0).value == 0.1


def test_the_interval_is_as_wide_as_theory_says():
    draws = np.random.default_rng(0).normal(5, 2, size=400)
    _, low, high = bootstrap([(draw, 1) for draw in draws], ratio, seed=0)
    assert high - low == pytest.approx(2 * 1.96 * draws.std() / 20, rel=0.1)
    assert low < draws.mean() < high


def test_a_seed_repeats_an_interval():
    rows = [(n**2, 1) for n in range(30)]
    assert bootstrap(rows, ratio, 1) == bootstrap(rows, ratio, 1) != bootstrap(rows, ratio, 2)


def test_nothing_counted_scores_zero():
    assert bootstrap([(0, 0)], ratio, 0) == (0, 0, 0)


def test_flat_keys():
    assert flatten({"x": Estimate(1 / 3, 0, 1)}) == {"x": 0.333333, "x_low": 0, "x_high": 1}
