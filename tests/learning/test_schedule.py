import subprocess
import sys
from datetime import UTC, date, datetime, timedelta, timezone
from random import Random

import fsrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

from trainer.learning.days import study_day
from trainer.learning.events import Role
from trainer.learning.schedule import Result, Schedule, advance, replay

DAY = date(2026, 3, 2)
SKILL = Schedule("skill:cube-action:race", "cube-action", "race")
FACT = Schedule("fact:match-equity:3-5", "match-equity", "3-5")


def after(marks, schedule=SKILL, role=Role.REVIEW, day=DAY, level=1):
    return replay(schedule, [Result(day, role, level, mark == "+") for mark in marks], 0.9)


@pytest.mark.parametrize(
    ("marks", "interval"), [("+++", 2), ("+-++", 2), ("--", 1), ("++--", 1), ("++", 0), ("+-+", 0)]
)
def test_three_right_is_good_and_two_wrong_is_again(marks, interval):
    schedule = after(marks)
    assert (schedule.due - DAY).days == interval
    assert schedule.reviews == (interval > 0)


def test_one_answer_reviews_a_fact():
    assert after("+", FACT).reviews == after("-", FACT).reviews == 1


@pytest.mark.parametrize("role", [Role.RETRY, Role.REDO, Role.TWIN])
def test_retries_twins_and_second_answers_are_unrated(role):
    assert after("+++", after("+"), role).passes == 1


@pytest.mark.parametrize("role", [Role.FIXED, Role.EXTRA])
def test_practice_beyond_the_schedule_does_not_start_a_new_card(role):
    assert after("+++", role=role).due is None
    assert after("++", after("+"), role).reviews == 1


@given(
    st.lists(st.tuples(st.integers(0, 50), st.booleans()), min_size=1, max_size=12),
    st.sampled_from([0.7, 0.85, 0.9, 0.97]),
)
def test_a_fact_falls_due_when_the_fsrs_library_says(reviews, retention):
    library = fsrs.Scheduler(
        desired_retention=retention,
        learning_steps=(),
        relearning_steps=(),
        maximum_interval=365,
        enable_fuzzing=False,
    )
    theirs, ours, moment = fsrs.Card(card_id=1), FACT, datetime(2026, 3, 2, tzinfo=UTC)
    for gap, passed in reviews:
        moment += timedelta(days=gap)
        theirs, _ = library.review_card(theirs, fsrs.Rating.Good if passed else fsrs.Rating.Again, moment)
        ours = advance(ours, Result(moment.date(), Role.REVIEW, 1, passed), retention)
        assert (ours.due, ours.stability) == (theirs.due.date(), theirs.stability)


def test_a_skill_is_never_left_for_more_than_sixty_days():
    schedule = after("+++")
    for _ in range(8):
        schedule = after("+++", schedule, day=schedule.due)
    assert (schedule.due - schedule.reviewed).days == 60


@pytest.mark.parametrize(("accuracy", "lowest", "highest"), [(0.5, 0, 0.1), (0.9, 0.95, 1)])
def test_a_long_interval_takes_skill_not_luck(accuracy, lowest, highest):
    rng = Random(1)

    def reaches_three_weeks():
        schedule = SKILL
        while schedule.reviews < 6:
            result = Result(schedule.due or DAY, Role.REVIEW, 1, rng.random() < accuracy)
            schedule = advance(schedule, result, 0.9)
            if schedule.reviewed and (schedule.due - schedule.reviewed).days >= 21:
                return True
        return False

    assert lowest <= sum(reaches_three_weeks() for _ in range(300)) / 300 <= highest


def test_the_level_follows_recent_results():
    assert after("+++").level == 2
    assert after("-+++").level == 1
    assert after("+" * 20).level == 2, "easy problems alone do not earn the top level"
    top = after("+" * 20, level=3)
    assert top.level == 3
    assert after("---", top, level=3).level == 2


def test_the_study_day_turns_at_four_in_the_morning_local_time():
    tokyo = timezone(timedelta(hours=9))
    assert study_day(datetime(2026, 3, 3, 3, 59, tzinfo=tokyo)) == DAY
    assert study_day(datetime(2026, 3, 3, 4, 0, tzinfo=tokyo)) == date(2026, 3, 3)


def test_flying_west_does_not_turn_a_schedule_back():
    assert after("+", after("+", FACT), day=DAY - timedelta(days=1)).reviewed == DAY


def test_schedules_do_not_follow_the_default_weights_of_the_installed_fsrs():
    program = """
import datetime, fsrs
weights, *others = fsrs.Scheduler.__init__.__defaults__
fsrs.Scheduler.__init__.__defaults__ = ((0.2, 1.0, 2.0, *weights[3:]), *others)
assert fsrs.Scheduler().parameters[2] == 2.0
from trainer.learning.schedule import Result, Role, Schedule, advance
passed = Result(datetime.date(2026, 3, 2), Role.REVIEW, 1, True)
print(advance(Schedule("fact:a:b", "a", "b"), passed, 0.9).stability)
"""
    assert float(subprocess.check_output([sys.executable, "-c", program])) == 2.3065
