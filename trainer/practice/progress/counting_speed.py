"""How long the player takes over a pip count, period by period."""

from datetime import date
from typing import NamedTuple

from trainer.drills.races.listing import LEAD, PIP_COUNT
from trainer.practice.progress.tallies import Costs
from trainer.practice.progress.trend import MOST_PERIODS
from trainer.store import totals
from trainer.store.database import Database

FEWEST_IN_PERIOD = 5


class Speed(NamedTuple):
    first: date
    last: date
    seconds: Costs
    """For one side of the board: a difference counts as two."""


def counting_speed(database: Database) -> tuple[Speed, ...]:
    """Only counts that passed, since a guess is quick."""
    days = totals.seconds_by_day(database, PIP_COUNT.key, halved=LEAD)
    wanted = max(FEWEST_IN_PERIOD, sum(day.attempts for day in days) / MOST_PERIODS)
    periods: list[Speed] = []
    for day, attempts, total, squares in days:
        seconds = Costs(attempts, total, squares)
        if periods and periods[-1].seconds.attempts < wanted:
            periods[-1] = Speed(periods[-1].first, day, periods[-1].seconds + seconds)
        else:
            periods.append(Speed(day, day, seconds))
    return tuple(periods)
