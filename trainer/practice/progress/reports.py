"""The figures of Progress and `trainer stats`, from the attempts that stand."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from pathlib import Path
from typing import TypeVar

from trainer.drills.catalogue import CATALOGUE
from trainer.drills.contract import Game, Unit
from trainer.learning.events import Role
from trainer.practice.progress import leaks
from trainer.practice.progress.counting_speed import Speed, counting_speed
from trainer.practice.progress.leaks import Leak, Score, costs_of, is_drilled, tally_of
from trainer.practice.progress.match_figures import MatchFigures, Origin, match_figures
from trainer.practice.progress.tallies import Costs, Tally
from trainer.practice.progress.trend import Trend, read_trend
from trainer.practice.progress.weaknesses import Weakness, find_weaknesses
from trainer.practice.settings import load_settings
from trainer.store import lookups, totals
from trainer.store.database import FILE_NAME, Database
from trainer.store.log import Log
from trainer.store.totals import Sums

FORECAST_DAYS = 14
COST_UNITS = {Game.BACKGAMMON: Unit.EQUITY, Game.BRIDGE: Unit.CHANCE}
"""The cost that is reported for each game. Answers measured in another unit count towards errors only."""

Key = TypeVar("Key")
Value = TypeVar("Value")


@dataclass(frozen=True, slots=True)
class GameReport:
    trend: Trend
    first_attempts: Tally
    costs: Costs
    fixed_mix: Tally
    """Problems that are not aimed at weaknesses: a check on the trend's model."""


@dataclass(frozen=True, slots=True)
class MatchReport:
    """The player's own positions, which no figure of the drills includes."""

    mistakes: int
    """Found in matches, played or imported, and made into cards."""
    cost: float
    directions: tuple[Leak, ...]
    reviews: Tally


@dataclass(frozen=True, slots=True)
class Report:
    day: date
    answers: Tally
    """Every attempt that has not been undone, retries included."""
    answers_by_drill: Mapping[str, Tally]
    calendar: Mapping[date, Tally]
    undone: int
    streak: int
    forecast: Mapping[date, int]
    """Reviews due on each coming day, from today, which includes those overdue."""
    games: Mapping[Game, GameReport]
    """Those that are switched on or have been practised."""
    counting_speed: tuple[Speed, ...]
    weaknesses: tuple[Weakness, ...]
    scores: Mapping[Score, Leak]
    directions: tuple[Leak, ...]
    faults: tuple[Leak, ...]
    position_types: tuple[Leak, ...]
    motifs: tuple[Leak, ...]
    drills: tuple[Leak, ...]
    matches: MatchReport
    whole_matches: Mapping[Origin, MatchFigures]

    @property
    def has_begun(self) -> bool:
        return bool(self.answers.attempts or self.matches.mistakes or self.whole_matches[Origin.ALL].matches)

    @property
    def due(self) -> int:
        return self.forecast[self.day]

    @property
    def first_attempts(self) -> Tally:
        return sum((leak.tally for leak in self.drills), Tally())

    def about(self, games: Sequence[Game]) -> Report:
        """Without the trend and the drills of any other game."""
        others = {drill.key for drill in CATALOGUE.values() if drill.game not in games}
        return replace(
            self,
            games={game: figures for game, figures in self.games.items() if game in games},
            counting_speed=self.counting_speed if Game.BACKGAMMON in games else (),
            drills=tuple(leak for leak in self.drills if leak.key not in others),
        )


def read_report(folder: Path, day: date) -> Report:
    """On a connection of its own, so any thread may call it. Creates and changes nothing."""
    switched_on = load_settings(folder).games
    with Database.read(folder / FILE_NAME) as database, database.snapshot():
        log = Log(database)
        days, drills = totals.by_day(database, day), totals.by_drill(database)
        games = _grouped((CATALOGUE[drill].game, sums) for drill, sums in drills if drill in CATALOGUE)
        calendar = _grouped((when, Tally(attempts, errors)) for when, attempts, errors in days)
        return Report(
            day=day,
            answers=tally_of(sums for _, sums in drills),
            answers_by_drill=_tallies(drills),
            calendar={when: sum(tallies, Tally()) for when, tallies in calendar.items()},
            undone=totals.undone(database),
            streak=lookups.streak(database, day),
            forecast=_forecast(log, switched_on, day),
            games={
                game: _game(database, game, day, games.get(game, []))
                for game in Game
                if game in switched_on or game in games
            },
            counting_speed=counting_speed(database),
            weaknesses=find_weaknesses(log, switched_on, day).named,
            scores=leaks.by_score(database),
            directions=leaks.by_direction(database),
            faults=leaks.by_fault(database),
            position_types=leaks.by_tag(database, "position_type"),
            motifs=leaks.by_tag(database, "motif"),
            drills=leaks.by_drill(drills),
            matches=_matches(database, tally_of(sums for _, sums in drills if sums.role is Role.OWN)),
            whole_matches=match_figures(database),
        )


def _game(database: Database, game: Game, today: date, sums: Sequence[Sums]) -> GameReport:
    drilled = list(filter(is_drilled, sums))
    fixed = tally_of(each for each in sums if each.role is Role.FIXED)
    return GameReport(
        read_trend(database, game, today), tally_of(drilled), costs_of(drilled, COST_UNITS[game]), fixed
    )


def _forecast(log: Log, games: Sequence[Game], today: date) -> dict[date, int]:
    suspended = log.suspended()
    drills = {drill.key for drill in CATALOGUE.values() if drill.game in games}
    due = Counter(
        max(card.due, today)
        for card in log.schedules(today).values()
        if card.due and card.drill in drills and (card.drill, card.skill) not in suspended
    )
    return {day: due[day] for day in (today + timedelta(ahead) for ahead in range(FORECAST_DAYS))}


def _matches(database: Database, reviews: Tally) -> MatchReport:
    found = totals.match_mistakes(database)
    return MatchReport(
        mistakes=sum(each.mistakes for each in found),
        cost=sum(each.cost for each in found),
        directions=leaks.directions_among({each.direction: each.mistakes for each in found}),
        reviews=reviews,
    )


def _tallies(groups: Iterable[tuple[Key, Sums]]) -> dict[Key, Tally]:
    return {key: tally_of(each) for key, each in _grouped(groups).items()}


def _grouped(pairs: Iterable[tuple[Key, Value]]) -> dict[Key, list[Value]]:
    grouped = defaultdict(list)
    for key, value in pairs:
        grouped[key].append(value)
    return dict(grouped)
