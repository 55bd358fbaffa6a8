"""Stored schedules. Each always equals a replay of its card's attempts."""

from dataclasses import asdict, replace
from datetime import date

from trainer.learning.days import is_misdated
from trainer.learning.events import Attempt, CardKind, Role
from trainer.learning.schedule import Result, Schedule, advance, replay, with_retention
from trainer.store import library, lookups
from trainer.store.database import Database, Row
from trainer.store.faults import DamagedRecordError

_DAYS = ("started", "due", "reviewed")


def stored(database: Database, card: str | None = None) -> dict[str, Schedule]:
    """By card, of all or of one. A skill or fact that has never been asked has none."""
    rows = database.find("schedules", "card = ?", [card]) if card else database.find("schedules")
    try:
        return {row["card"]: _from_row(row) for row in rows}
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise DamagedRecordError(database.path, "a schedule is garbled") from error


def as_of(database: Database, today: date, retention: float, card: str | None) -> dict[str, Schedule]:
    """Misdated answers count from when they were really given. Nothing is saved: today may be wrong."""
    found = stored(database, card)
    ahead = [each for each in found.values() if each.due and is_misdated(each.reviewed or each.due, today)]
    real_day = lookups.real_day_of_misdated(database, today) if ahead else None
    for each in ahead:
        results = (
            result._replace(day=real_day or today) if is_misdated(result.day, today) else result
            for result in _results(database, each.card)
        )
        in_order = sorted(results, key=lambda result: result.day)
        schedule = replay(Schedule(each.card, each.drill, each.skill), in_order, retention)
        found[each.card] = schedule if real_day else replace(schedule, due=today)
    return found


def extend(database: Database, attempt: Attempt, retention: float) -> Schedule | None:
    """Advances the attempt's card by one step, and gives what it was. None if the card needs a replay."""
    later = "card = ? AND (at, id) > (?, ?)"
    before = stored(database, attempt.card).get(attempt.card)
    if before is None or database.count("attempts", later, [attempt.card, attempt.at, attempt.id]):
        return None
    result = Result(attempt.day, attempt.role, attempt.level, attempt.verdict.passed)
    save(database, advance(before, result, retention))
    return before


def rebuild(database: Database, card: str, retention: float) -> None:
    named = database.find("own_cards", "card = ?", [card]) or database.find(
        "attempts", "card = ?", [card], order_by="at, id", limit=1
    )
    if not named or library.is_removed(database, card):
        database.delete("schedules", "card = ?", [card])
        return
    new = Schedule(card, named[0]["drill"], named[0]["skill"])
    save(database, replay(new, _results(database, card), retention))


def apply_retention(database: Database, retention: float) -> None:
    save(database, *(with_retention(schedule, retention) for schedule in stored(database).values()))


def save(database: Database, *schedules: Schedule) -> None:
    database.put("schedules", *map(asdict, schedules))


def _results(database: Database, card: str) -> list[Result]:
    rows = database.find("attempts", "card = ?", [card], select="day, role, level, failed", order_by="at, id")
    return [
        Result(date.fromisoformat(row["day"]), Role(row["role"]), row["level"], not row["failed"])
        for row in rows
    ]


def _from_row(row: Row) -> Schedule:
    CardKind.of(row["card"])
    days: Row = {name: row[name] and date.fromisoformat(row[name]) for name in _DAYS}
    return Schedule(**row | days)
