"""Am I improving? Error rate and cost over time, in periods long enough to mean something."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from enum import Enum

from trainer.practice.progress.tallies import Costs, Tally, drift

MOST_PERIODS = 12
FEWEST_IN_PERIOD = 20
FEWEST_TO_JUDGE = 60
# The player looks every day, and at 95% one look in twenty would find a trend in noise. This is 99%.
CLEAR_DRIFT = 2.576


class Course(Enum):
    """Where the error rate is going."""

    TOO_EARLY = "too early to tell"
    FALLING = "falling"
    LEVEL = "no clear change"
    RISING = "rising"


@dataclass(frozen=True, slots=True)
class Period:
    """One study day or several in a row."""

    first: date
    last: date
    tally: Tally
    costs: Costs

    def __add__(self, later: Period) -> Period:
        return Period(self.first, later.last, self.tally + later.tally, self.costs + later.costs)


@dataclass(frozen=True, slots=True)
class Trend:
    periods: tuple[Period, ...]
    course: Course

    @property
    def tally(self) -> Tally:
        return sum((period.tally for period in self.periods), Tally())

    @property
    def costs(self) -> Costs:
        return sum((period.costs for period in self.periods), Costs())


def trend_of(days: Sequence[Period]) -> Trend:
    """The trend over these days of practice, oldest first."""
    return Trend(_gathered(days), _course(days))


def _gathered(days: Sequence[Period]) -> tuple[Period, ...]:
    """Whole days joined into periods of about equal counts; a thin last one joins the one before."""
    wanted = max(FEWEST_IN_PERIOD, sum(day.tally.attempts for day in days) / MOST_PERIODS)
    periods: list[Period] = []
    for day in days:
        if periods and periods[-1].tally.attempts < wanted:
            periods[-1] += day
        else:
            periods.append(day)
    if len(periods) > 1 and periods[-1].tally.attempts < wanted / 2:
        periods[-2:] = [periods[-2] + periods[-1]]
    return tuple(periods)


def _course(days: Sequence[Period]) -> Course:
    if sum(day.tally.attempts for day in days) < FEWEST_TO_JUDGE:
        return Course.TOO_EARLY
    climb = drift(day.tally for day in days)
    if abs(climb) < CLEAR_DRIFT:
        return Course.LEVEL
    return Course.RISING if climb > 0 else Course.FALLING
