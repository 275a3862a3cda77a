import numpy as np
import pytest

from titlegen.evaluation.significance import MOST_BLOCKS, estimate_mean


@pytest.mark.parametrize("size", [500, 10 * MOST_BLOCKS + 7])
def test_a_means_interval_is_about_two_standard_errors(size):
    values = np.sort(np.random.default_rng(0).random(size))  # sorted, which blocks of neighbours would get wrong
    estimate = estimate_mean(values)
    low, high = estimate.interval
    assert estimate.value == pytest.approx(values.mean())
    assert (high - low) / 2 == pytest.approx(1.96 * values.std() / size**0.5, rel=0.1)


def test_pairing_finds_a_small_steady_gain_inside_overlapping_intervals():
    rng = np.random.default_rng(0)
    scores = rng.random(300)
    worse, better = estimate_mean(scores), estimate_mean(scores + rng.normal(0.005, 0.01, 300))
    assert better.interval[0] < worse.value
    assert (better - worse).p_value == (worse - better).p_value < 0.01


def test_equal_systems_do_not_differ():
    scores = np.random.default_rng(0).random(50)
    assert (estimate_mean(scores) - estimate_mean(scores)).p_value == 1


def test_chance_is_significant_about_one_time_in_twenty():
    rng = np.random.default_rng(0)
    p_values = [(estimate_mean(rng.random(100)) - estimate_mean(rng.random(100))).p_value for _ in range(400)]
    assert 0.02 < np.mean(np.array(p_values) < 0.05) < 0.09


@pytest.mark.parametrize("size", [1, 3, 5])
def test_a_handful_of_records_proves_nothing(size):
    assert (estimate_mean([1.0] * size) - estimate_mean([0.0] * size)).p_value > 0.05
