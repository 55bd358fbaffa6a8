"""How far the player has come in the course, and how well each unit is held."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from trainer.drills.catalogue import listing_for
from trainer.drills.contract import Game
from trainer.learning.events import UnitMark, UnitState
from trainer.learning.schedule import Schedule
from trainer.practice.course.units import UNITS, Unit, first_taught_in, path_of
from trainer.practice.record import Record
from trainer.practice.session.deck import card_kind

FEWEST_ANSWERS = 4
LATEST_ANSWERS = 12
"""About so many of the unit's latest answers tell how it is going."""
SOUND_SHARE = 2 / 3
LASTING_DAYS, LASTING_SHARE = 7, 0.8
"""A unit is held when the scheduler expects this share of its skills to last so long."""


class Hold(StrEnum):
    NEW = "New"
    BEGUN = "Begun"
    SHAKY = "Shaky"
    LEARNT = "Learnt"
    HELD = "Held"


@dataclass(frozen=True, slots=True)
class Standing:
    unit: Unit
    state: UnitState
    schedules: tuple[Schedule, ...]
    """Of those of its skills that have been asked, in the course or anywhere else."""
    today: date

    @property
    def latest(self) -> str:
        """First attempts, as many of each skill: + for a pass, - for a miss."""
        each = max(LATEST_ANSWERS // max(len(self.schedules), 1), 1)
        return "".join(schedule.recent[-each:] for schedule in self.schedules)

    @property
    def hold(self) -> Hold:
        latest = self.latest
        if len(latest) < FEWEST_ANSWERS:
            return Hold.BEGUN if latest else Hold.NEW
        if latest.count("+") / len(latest) < SOUND_SHARE:
            return Hold.SHAKY
        lasting = sum((schedule.stability or 0) >= LASTING_DAYS for schedule in self.schedules)
        return Hold.HELD if lasting >= LASTING_SHARE * len(self.unit.skills) else Hold.LEARNT

    @property
    def is_behind(self) -> bool:
        """Whether the player has left it behind: finished, skipped, or held without it."""
        return self.state is not UnitState.OPEN or self.hold is Hold.HELD

    @property
    def label(self) -> str:
        return "Skipped" if self.state is UnitState.SKIPPED else self.hold.value

    def words(self, answers_shown: int = 0) -> str:
        """The answers that `hold` rests on, if more than are shown already, and what comes next."""
        latest = self.latest
        results = f"Right or close: {latest.count('+')} of your last {len(latest)}."
        parts = (results if len(latest) > answers_shown else "", self._reviews(), _ADVICE.get(self.hold))
        return " ".join(filter(None, parts))

    def _reviews(self) -> str:
        due = [schedule.due for schedule in self.schedules if schedule.due]
        if not due:
            return ""
        days, total = (min(due) - self.today).days, len(self.unit.skills)
        when = "today" if days <= 0 else "tomorrow" if days == 1 else f"in {days} days"
        if len(due) == total:
            return f"It is in your daily reviews, and comes up {when}."
        return (
            f"{len(due)} of its {total} cards {'are' if due[1:] else 'is'} in your reviews, next due {when}."
        )


_ADVICE = {
    Hold.SHAKY: "The lesson is worth another look.",
    Hold.LEARNT: "It counts as held once it has lasted through later reviews.",
}


def standings(record: Record, units: Iterable[Unit]) -> list[Standing]:
    today = record.day
    schedules, marks = record.log.schedules(today), record.log.latest_of_each(UnitMark)

    def standing(unit: Unit) -> Standing:
        state = marks[unit.key].state if unit.key in marks else UnitState.OPEN
        # Answers given in an earlier unit say nothing of one that takes the same skill further.
        skills = unit.skills if state is UnitState.FINISHED else first_taught_in(unit)
        cards = (card_kind(listing_for(drill)).card(drill, skill) for drill, skill in skills)
        asked = tuple(schedules[card] for card in cards if card in schedules and schedules[card].recent)
        return Standing(unit, state, asked, today)

    return [standing(unit) for unit in units]


def first_ahead(path: Sequence[Standing]) -> Unit | None:
    return next((standing.unit for standing in path if not standing.is_behind), None)


def next_units(record: Record, games: Iterable[Game]) -> list[Unit]:
    """One for each game whose course is not complete."""
    every = standings(record, UNITS.values())
    ahead = (first_ahead([each for each in every if each.unit.game is game]) for game in games)
    return [unit for unit in ahead if unit]


def next_after(record: Record, unit: Unit) -> Unit | None:
    """For a player who has begun in the middle, the path goes on from there."""
    path = path_of(unit.game)
    return first_ahead(standings(record, path[path.index(unit) + 1 :]))


def mark(record: Record, unit: Unit, state: UnitState) -> None:
    latest = record.log.latest(UnitMark, unit.key)
    if state is not (latest.state if latest else UnitState.OPEN):
        record.log.append(UnitMark(**record.stamp(after=latest), unit=unit.key, state=state))
