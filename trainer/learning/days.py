"""The study day, which turns at 4 a.m. local time so that a late evening counts as one sitting."""

from collections.abc import Callable
from datetime import date, datetime, timedelta

Clock = Callable[[], datetime]
"""Gives the local time with its offset from UTC."""

DAY_TURNS_AT = timedelta(hours=4)
FURTHEST_AHEAD = timedelta(days=7)
"""Travel can put an answer a day or two ahead of today. One further ahead came from a wrong clock."""


def system_clock() -> datetime:
    return datetime.now().astimezone()


def study_day(moment: datetime) -> date:
    return (moment - DAY_TURNS_AT).date()


def is_misdated(day: date, today: date) -> bool:
    return day - today > FURTHEST_AHEAD
