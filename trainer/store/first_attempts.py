"""First attempts at the drills' problems, as the model of the player's ability needs them."""

from datetime import date
from typing import NamedTuple

from trainer.learning.days import FURTHEST_AHEAD
from trainer.store.database import Database, Row
from trainer.store.schema import CARD_TAGS

_DRILLED = "game = :game AND role NOT IN ('retry', 'redo', 'own')"
_STRETCHES = 12


class Answers(NamedTuple):
    first: date
    last: date
    drill: str
    skill: str
    level: int
    tags: dict[str, str]
    attempts: int
    errors: int


def latest(database: Database, game: str, today: date, count: int) -> list[Answers]:
    """One for each attempt, oldest first.

    Those dated by a clock that ran ahead would never grow old, and are left out.
    """
    rows = database.query(
        f"""SELECT day AS first, day AS last, drill, skill, level, {", ".join(CARD_TAGS)},
                1 AS attempts, failed AS errors
            FROM attempts WHERE {_DRILLED} AND day <= :last ORDER BY day DESC, at DESC LIMIT :count""",
        {"game": game, "last": (today + FURTHEST_AHEAD).isoformat(), "count": count},
    )
    return [_answers(row) for row in rows][::-1]


def before(database: Database, game: str, day: date) -> list[Answers]:
    """Added up over equal stretches of days and without their tags, which keeps a long record quick."""
    values = {"game": game, "day": day.isoformat()}
    began = database.value(f"SELECT min(day) FROM attempts WHERE {_DRILLED} AND day < :day", values)
    if began is None:
        return []
    rows = database.query(
        f"""SELECT min(day) AS first, max(day) AS last, drill, skill, level,
                count(*) AS attempts, sum(failed) AS errors,
                CAST((julianday(day) - julianday(:began)) / :days AS INTEGER) AS stretch
            FROM attempts WHERE {_DRILLED} AND day < :day GROUP BY stretch, drill, skill, level""",
        {**values, "began": began, "days": 1 + (day - date.fromisoformat(began)).days // _STRETCHES},
    )
    stretches: dict[int, list[Answers]] = {}
    for row in rows:
        stretches.setdefault(row["stretch"], []).append(_answers(row))
    together = []
    for stretch in stretches.values():
        first, last = min(each.first for each in stretch), max(each.last for each in stretch)
        together += [each._replace(first=first, last=last) for each in stretch]
    return together


def _answers(row: Row) -> Answers:
    days = date.fromisoformat(row["first"]), date.fromisoformat(row["last"])
    tags = {tag: row[tag] for tag in CARD_TAGS if row.get(tag)}
    return Answers(*days, row["drill"], row["skill"], row["level"], tags, row["attempts"], row["errors"])
