from datetime import date, timedelta
from random import Random
from statistics import correlation, mean, stdev

import pytest

from trainer.practice.progress.tallies import Costs, Tally, drift
from trainer.practice.progress.trend import MOST_PERIODS, Course, Period, trend_of


def days_of(rates, a_day, rng):
    """A day of practice at each error rate."""
    for number, rate in enumerate(rates):
        day = date(2026, 1, 1) + timedelta(number)
        yield Period(day, day, Tally(a_day, sum(rng.random() < rate for _ in range(a_day))), Costs())


@pytest.mark.parametrize(
    ("errors", "attempts", "low", "high"),
    [(81, 263, 0.2553, 0.3662), (15, 148, 0.0624, 0.1605), (0, 20, 0, 0.1611), (1, 29, 0.0061, 0.1718)],
)
def test_the_band_of_a_rate_is_wilsons(errors, attempts, low, high):
    assert Tally(attempts, errors).band == pytest.approx((low, errors / attempts, high), abs=1e-4)


def test_the_band_holds_the_true_rate_nineteen_times_in_twenty():
    bands = [day.tally.band for day in days_of([0.3] * 2000, 40, Random(1))]
    assert mean(band.low <= 0.3 <= band.high for band in bands) == pytest.approx(0.95, abs=0.02)


def test_the_band_of_a_cost_is_two_standard_errors_each_way():
    costs = [0.2, 0.3, 0.11, 0.5, 0.25, 0.4]
    reach = 1.96 * stdev(costs) / len(costs) ** 0.5
    band = sum((Costs(1, cost, cost**2) for cost in costs), Costs()).band
    assert band == pytest.approx((mean(costs) - reach, mean(costs), mean(costs) + reach), abs=1e-4)


def test_one_miss_in_one_ranks_below_twelve_in_twenty():
    assert Tally(1, 1).tempered_rate(0.3) < Tally(20, 12).tempered_rate(0.3)


def test_drift_is_the_correlation_of_errors_with_time_in_standard_errors():
    rng = Random(2)
    missed = [int(rng.random() < 0.5 - number / 1000) for number in range(300)]
    expected = correlation(range(300), missed) * 300**0.5
    assert drift(Tally(1, miss) for miss in missed) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("first", "last", "course", "how_often"),
    [(0.45, 0.1, Course.FALLING, 0.9), (0.1, 0.45, Course.RISING, 0.9), (0.3, 0.3, Course.LEVEL, 0.97)],
)
def test_a_trend_is_named_only_when_there_is_one(first, last, course, how_often):
    rng = Random(3)
    rates = [first + (last - first) * day / 89 for day in range(90)]
    assert mean(trend_of(list(days_of(rates, 4, rng))).course is course for _ in range(200)) >= how_often


def test_a_few_days_or_a_faultless_run_show_no_trend():
    assert trend_of(list(days_of([1, 1, 0, 0], 5, Random(4)))).course is Course.TOO_EARLY
    assert trend_of(list(days_of([0] * 30, 5, Random(4)))).course is Course.LEVEL
    assert trend_of([]).periods == ()


@pytest.mark.parametrize("count", [1, 5, 6, 61, 400])
def test_periods_share_out_every_answer_once(count):
    days = list(days_of([0.3] * count, 4, Random(5)))
    trend = trend_of(days)
    assert trend.tally == sum((day.tally for day in days), Tally())
    assert len(trend.periods) <= MOST_PERIODS
    assert (trend.periods[0].first, trend.periods[-1].last) == (days[0].first, days[-1].last)
