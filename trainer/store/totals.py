"""Sums over the attempts, for Progress. Each is answered from a covering index, in the index's order."""

from datetime import date
from typing import Literal, NamedTuple

from trainer.learning.days import is_misdated
from trainer.learning.events import Role
from trainer.store import lookups
from trainer.store.database import Database, Row

Tag = Literal["score", "position_type", "motif", "direction", "fault"]

_ROLES = {role.value: role for role in Role}
_SUMS = "unit, role, count(*) AS n, sum(failed) AS errors, sum(cost) AS total, sum(cost * cost) AS squares"


class Sums(NamedTuple):
    """Of attempts that have one unit of cost and were asked for one reason."""

    unit: str
    role: Role
    attempts: int
    errors: int
    cost: float
    cost_squares: float


class MatchMistakes(NamedTuple):
    direction: str
    mistakes: int
    cost: float


class DaysSeconds(NamedTuple):
    day: date
    attempts: int
    total: float
    squares: float


def by_day(database: Database, today: date) -> list[tuple[date, int, int]]:
    """The attempts and the errors of each study day, oldest first."""
    rows = database.query("SELECT day, count(*) AS n, sum(failed) AS errors FROM attempts GROUP BY day")
    days = [(date.fromisoformat(row["day"]), row["n"], row["errors"]) for row in rows]
    real_day = lookups.real_day_of_misdated(database, today) or today
    return sorted((real_day if is_misdated(day, today) else day, n, errors) for day, n, errors in days)


def by_drill(database: Database) -> list[tuple[str, Sums]]:
    rows = database.query(f"SELECT drill, {_SUMS} FROM attempts GROUP BY drill, skill, unit, role")
    return [(row["drill"], _sums(row)) for row in rows]


def by_tag(database: Database, tag: Tag) -> list[tuple[str, Sums]]:
    rows = database.query(
        f"SELECT {tag}, {_SUMS} FROM attempts WHERE {tag} IS NOT NULL GROUP BY {tag}, unit, role"
    )
    return [(row[tag], _sums(row)) for row in rows]


def seconds_by_day(database: Database, drill: str, halved: str) -> list[DaysSeconds]:
    """Of one drill's first attempts that passed. Those at the skill `halved` count for half their time."""
    rows = database.query(
        """SELECT day, count(*) AS n, sum(taken) AS total, sum(taken * taken) AS squares FROM (
               SELECT day, seconds / (1 + (skill = ?)) AS taken FROM attempts
               WHERE drill = ? AND is_first AND NOT failed
           ) GROUP BY day ORDER BY day""",
        [halved, drill],
    )
    return [
        DaysSeconds(date.fromisoformat(row["day"]), row["n"], row["total"], row["squares"]) for row in rows
    ]


def undone(database: Database) -> int:
    return int(database.value("SELECT count(DISTINCT subject) FROM events WHERE kind = 'void'"))


def match_mistakes(database: Database) -> list[MatchMistakes]:
    """The mistakes found in the player's own matches, by direction."""
    rows = database.query(
        """SELECT coalesce(direction, '') AS direction, count(*) AS mistakes, total(cost) AS cost
           FROM own_cards WHERE imported GROUP BY 1"""
    )
    return [MatchMistakes(**row) for row in rows]


def events(database: Database) -> int:
    return database.count("events")


def _sums(row: Row) -> Sums:
    return Sums(row["unit"], _ROLES[row["role"]], row["n"], row["errors"], row["total"], row["squares"])
