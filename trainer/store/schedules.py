"""Stored schedules. Each always equals a replay of its card's attempts."""

from dataclasses import fields
from datetime import date
from typing import Any

from trainer.learning.events import Attempt, Role
from trainer.learning.schedule import Result, Schedule, advance, replay, with_retention
from trainer.store.database import Database

_COLUMNS = tuple(column.name for column in fields(Schedule))
_SELECT = f"SELECT {', '.join(_COLUMNS)} FROM schedules"
_SAVE = f"INSERT OR REPLACE INTO schedules ({', '.join(_COLUMNS)}) VALUES ({', '.join('?' * len(_COLUMNS))})"


def stored(database: Database) -> dict[str, Schedule]:
    """By card. A skill or fact that has never been asked has none."""
    return {row[0]: _from_row(*row) for row in database.rows(_SELECT)}


def of_card(database: Database, card: str) -> Schedule | None:
    rows = database.rows(f"{_SELECT} WHERE card = ?", [card])
    return _from_row(*rows[0]) if rows else None


def extend(database: Database, attempt: Attempt, retention: float) -> Schedule | None:
    """Advances the attempt's card by one step, and gives what it was. None if the card needs a replay."""
    later = "SELECT 1 FROM attempts WHERE card = ? AND (at, id) > (?, ?) LIMIT 1"
    before = of_card(database, attempt.card)
    if before is None or database.value(later, [attempt.card, attempt.at, attempt.id]):
        return None
    result = Result(attempt.day, attempt.role, attempt.level, attempt.verdict.passed)
    save(database, advance(before, result, retention))
    return before


def rebuild(database: Database, card: str, retention: float) -> None:
    names = database.rows("SELECT drill, skill FROM own_cards WHERE card = ?", [card]) or database.rows(
        "SELECT drill, skill FROM attempts WHERE card = ? ORDER BY at, id LIMIT 1", [card]
    )
    if not names:
        database.change("DELETE FROM schedules WHERE card = ?", [card])
        return
    rows = database.stream(
        "SELECT day, role, level, failed FROM attempts WHERE card = ? ORDER BY at, id", [card]
    )
    results = (
        Result(date.fromisoformat(day), Role(role), level, not failed) for day, role, level, failed in rows
    )
    save(database, replay(Schedule(card, *names[0]), results, retention))


def apply_retention(database: Database, retention: float) -> None:
    for schedule in stored(database).values():
        save(database, with_retention(schedule, retention))


def save(database: Database, schedule: Schedule) -> None:
    values = (getattr(schedule, column) for column in _COLUMNS)
    database.change(_SAVE, [value.isoformat() if isinstance(value, date) else value for value in values])


def _from_row(card: str, drill: str, skill: str, *rest: Any) -> Schedule:
    started, due, reviewed = (day and date.fromisoformat(day) for day in rest[:3])
    return Schedule(card, drill, skill, started, due, reviewed, *rest[3:])
