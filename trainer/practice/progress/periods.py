"""Days joined into periods, each with enough answers to say something."""

from collections.abc import Callable, Sequence
from typing import TypeVar

Day = TypeVar("Day")


def in_periods(days: Sequence[Day], count: Callable[[Day], int], fewest: int, most: int) -> list[list[Day]]:
    """At most `most` periods with about equal counts. A thin last one joins the one before."""
    wanted = max(fewest, sum(map(count, days)) / most)
    periods: list[list[Day]] = []
    filled = 0
    for day in days:
        if not periods or filled >= wanted:
            periods.append([])
            filled = 0
        periods[-1].append(day)
        filled += count(day)
    if len(periods) > 1 and filled < wanted / 2:
        periods[-2:] = [periods[-2] + periods[-1]]
    return periods
