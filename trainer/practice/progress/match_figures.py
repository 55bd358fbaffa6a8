"""Cube PR over time, and where the equity goes, in the player's whole matches."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import dataclass
from datetime import date
from enum import Enum

from trainer.backgammon.match_play.cube_pr import SCALE, CubePR
from trainer.learning.counts import Band
from trainer.practice.own_games.match_list import ListedMatch, listed_matches
from trainer.practice.progress import leaks
from trainer.practice.progress.leaks import Leak, Score
from trainer.practice.progress.periods import in_periods
from trainer.practice.progress.tallies import Costs, Tally
from trainer.store import matches
from trainer.store.database import Database, Row

FEWEST_IN_PERIOD = 20
MOST_PERIODS = 16


class Origin(Enum):
    """Which matches. The value holds whether they were played here."""

    ALL = (True, False)
    PLAYED = (True,)
    IMPORTED = (False,)


@dataclass(frozen=True, slots=True)
class Period:
    """The counted decisions of one day of play, or of several."""

    first: date
    last: date
    costs: Costs

    @property
    def cube_pr(self) -> Band:
        return Band(*(SCALE * cost for cost in self.costs.band))


@dataclass(frozen=True, slots=True)
class MatchFigures:
    """A leak's tally is its mistakes among its counted decisions. Leaks come costliest first."""

    matches: tuple[ListedMatch, ...]
    periods: tuple[Period, ...]
    scores: Mapping[Score, Leak]
    position_types: tuple[Leak, ...]
    directions: tuple[Leak, ...]

    @property
    def decisions(self) -> int:
        return sum(match.decisions for match in self.matches)

    @property
    def mistakes(self) -> int:
        return sum(match.mistakes for match in self.matches)

    @property
    def cube_pr(self) -> CubePR:
        return sum((match.cube_pr for match in self.matches), CubePR())


def match_figures(database: Database) -> dict[Origin, MatchFigures]:
    listed = listed_matches(database)
    days, scores = matches.sums_by(database, "date"), matches.sums_by(database, "score")
    types, directions = matches.sums_by(database, "position_type"), matches.sums_by(database, "direction")

    def figures(played: Container[bool]) -> MatchFigures:
        return MatchFigures(
            tuple(match for match in listed if match.heading.played_here in played),
            _periods({date.fromisoformat(day): costs for day, (_, costs) in _joined(days, played).items()}),
            leaks.at_scores(_leaks(_joined(scores, played), leaks.of_score)),
            _leaks(_joined(types, played), leaks.of_position_type),
            _leaks(_joined(directions, played), leaks.of_direction),
        )

    return {origin: figures(origin.value) for origin in Origin}


def _joined(rows: Iterable[Row], played: Container[bool]) -> dict[str, tuple[Tally, Costs]]:
    joined: dict[str, tuple[Tally, Costs]] = defaultdict(lambda: (Tally(), Costs()))
    for row in rows:
        if row["value"] and row["played"] in played:
            tally, costs = joined[row["value"]]
            joined[row["value"]] = (
                tally + Tally(row["counted"], row["mistakes"]),
                costs + Costs(row["counted"], row["cost"], row["cost_squares"]),
            )
    return joined


def _periods(days: Mapping[date, Costs]) -> tuple[Period, ...]:
    """The days come oldest first."""
    return tuple(
        Period(period[0], period[-1], sum((days[day] for day in period), Costs()))
        for period in in_periods(list(days), lambda day: days[day].attempts, FEWEST_IN_PERIOD, MOST_PERIODS)
    )


def _leaks(
    sums: Mapping[str, tuple[Tally, Costs]], leak_of: Callable[[str, Tally, Costs], Leak]
) -> tuple[Leak, ...]:
    found = (leak_of(key, tally, costs) for key, (tally, costs) in sums.items())
    return tuple(sorted(found, key=lambda leak: -leak.costs.total))
