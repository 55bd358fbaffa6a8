from random import Random
from statistics import mean, stdev

import pytest

from trainer.practice.progress.tallies import Costs, Tally


@pytest.mark.parametrize(
    ("errors", "attempts", "low", "high"),
    [(81, 263, 0.2553, 0.3662), (15, 148, 0.0624, 0.1605), (0, 20, 0, 0.1611), (1, 29, 0.0061, 0.1718)],
)
def test_the_band_of_a_rate_is_wilsons(errors, attempts, low, high):
    assert Tally(attempts, errors).band == pytest.approx((low, errors / attempts, high), abs=1e-4)


def test_the_band_holds_the_true_rate_nineteen_times_in_twenty():
    rng = Random(1)
    bands = [Tally(40, sum(rng.random() < 0.3 for _ in range(40))).band for _ in range(2000)]
    assert mean(band.low <= 0.3 <= band.high for band in bands) == pytest.approx(0.95, abs=0.02)


def test_the_band_of_a_cost_is_two_standard_errors_each_way():
    costs = [0.2, 0.3, 0.11, 0.5, 0.25, 0.4]
    reach = 1.96 * stdev(costs) / len(costs) ** 0.5
    band = sum((Costs(1, cost, cost**2) for cost in costs), Costs()).band
    assert band == pytest.approx((mean(costs) - reach, mean(costs), mean(costs) + reach), abs=1e-4)


def test_one_miss_in_one_ranks_below_twelve_in_twenty():
    assert Tally(1, 1).tempered_rate(0.3) < Tally(20, 12).tempered_rate(0.3)
