"""Stored schedules. Each always equals a replay of its card's attempts."""

from dataclasses import asdict
from datetime import date

from trainer.learning.events import Attempt, Role
from trainer.learning.schedule import Result, Schedule, advance, replay, with_retention
from trainer.store.database import Database, Row

_DAYS = ("started", "due", "reviewed")


def stored(database: Database) -> dict[str, Schedule]:
    """By card. A skill or fact that has never been asked has none."""
    return {row["card"]: _from_row(row) for row in database.find("schedules", order_by="card")}


def of_card(database: Database, card: str) -> Schedule | None:
    return next(map(_from_row, database.find("schedules", "card = ?", [card])), None)


def extend(database: Database, attempt: Attempt, retention: float) -> Schedule | None:
    """Advances the attempt's card by one step, and gives what it was. None if the card needs a replay."""
    later = "card = ? AND (at, id) > (?, ?)"
    before = of_card(database, attempt.card)
    if before is None or database.count("attempts", later, [attempt.card, attempt.at, attempt.id]):
        return None
    result = Result(attempt.day, attempt.role, attempt.level, attempt.verdict.passed)
    save(database, advance(before, result, retention))
    return before


def rebuild(database: Database, card: str, retention: float) -> None:
    named = database.find("own_cards", "card = ?", [card]) or database.find(
        "attempts", "card = ?", [card], order_by="at, id", limit=1
    )
    if not named:
        database.delete("schedules", "card = ?", [card])
        return
    rows = database.find("attempts", "card = ?", [card], select="day, role, level, failed", order_by="at, id")
    results = (
        Result(date.fromisoformat(row["day"]), Role(row["role"]), row["level"], not row["failed"])
        for row in rows
    )
    save(database, replay(Schedule(card, named[0]["drill"], named[0]["skill"]), results, retention))


def apply_retention(database: Database, retention: float) -> None:
    save(database, *(with_retention(schedule, retention) for schedule in stored(database).values()))


def save(database: Database, *schedules: Schedule) -> None:
    database.put("schedules", *map(asdict, schedules))


def _from_row(row: Row) -> Schedule:
    days: Row = {name: row[name] and date.fromisoformat(row[name]) for name in _DAYS}
    return Schedule(**row | days)
