"""How long the player takes over a pip count, period by period."""

from datetime import date
from typing import NamedTuple

from trainer.drills.races.listing import LEAD, PIP_COUNT
from trainer.practice.progress.periods import in_periods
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
    return tuple(
        Speed(period[0].day, period[-1].day, sum((Costs(*day[1:]) for day in period), Costs()))
        for period in in_periods(days, lambda day: day.attempts, FEWEST_IN_PERIOD, MOST_PERIODS)
    )
