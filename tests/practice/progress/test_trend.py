from datetime import date, timedelta
from math import exp
from random import Random
from statistics import mean

import pytest

from trainer.practice.progress.trend import MOST_PERIODS, Course, trend_of
from trainer.store.first_attempts import Answers

SKILLS = ("level", "leading", "trailing", "two-away")
LEVEL_EFFECT = {1: -0.8, 2: 0.0, 3: 0.8}


def chance(log_odds):
    return 1 / (1 + exp(-log_odds))


def history(rng, log_odds, days=90, a_day=9, level=lambda rng, _: rng.randint(1, 3)):
    """`log_odds` and `level` take the share of the history that has passed."""
    answers = []
    for number in range(days):
        day = date(2026, 1, 1) + timedelta(number)
        for _ in range(a_day):
            asked = level(rng, number / days)
            missed = rng.random() < chance(log_odds(number / days) + LEVEL_EFFECT[asked])
            answers.append(Answers(day, day, "cube-action", rng.choice(SKILLS), asked, {}, 1, missed))
    return answers


def rising_level(rng, passed):
    return rng.randint(1, 3) if rng.random() < 0.3 else 1 + int(3 * passed)


@pytest.mark.parametrize(
    ("climb", "course", "how_often"),
    [(-1.3, Course.FALLING, 0.9), (1.3, Course.RISING, 0.9), (0, Course.LEVEL, 0.95)],
)
def test_a_trend_is_named_only_when_there_is_one(climb, course, how_often):
    rng = Random(3)
    courses = [trend_of(history(rng, lambda passed: climb * passed - 0.8)).course for _ in range(40)]
    assert courses.count(course) >= how_often * len(courses)


def test_harder_problems_do_not_make_a_steady_player_look_worse():
    answers = history(Random(1), lambda _: -0.8, a_day=30, level=rising_level)
    early, late = (mean(each.errors for each in third) for third in (answers[:900], answers[-900:]))
    assert late > early + 0.15
    assert trend_of(answers).course is Course.LEVEL


def test_the_band_holds_the_true_rate_over_the_three_levels():
    rng, truth = Random(2), mean(chance(effect - 0.8) for effect in LEVEL_EFFECT.values())
    months = (history(rng, lambda _: -0.8, days=30, level=rising_level) for _ in range(60))
    bands = [trend_of(month).periods[-1].error_rate for month in months]
    assert mean(band.low <= truth <= band.high for band in bands) >= 0.9
    assert mean(band.high - band.low for band in bands) < 0.25


def test_a_few_days_or_a_faultless_run_show_no_trend():
    assert trend_of(history(Random(4), lambda passed: -9 * passed, days=4)).course is Course.TOO_EARLY
    assert trend_of(history(Random(4), lambda _: -99)).course is Course.LEVEL
    assert trend_of([]).periods == ()


@pytest.mark.parametrize("days", [1, 5, 6, 61, 400])
def test_periods_share_out_every_answer_once(days):
    answers = history(Random(5), lambda _: -1, days, a_day=4)
    periods = trend_of(answers).periods
    assert sum(period.attempts for period in periods) == len(answers)
    assert len(periods) <= MOST_PERIODS
    assert (periods[0].first, periods[-1].last) == (answers[0].first, answers[-1].last)
