"""First attempts at the drills' problems, as the model of the player's ability needs them."""

from datetime import date, timedelta
from itertools import pairwise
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
    start = date.fromisoformat(began)
    days = 1 + (day - start).days // _STRETCHES
    edges = [*(start + timedelta(ahead) for ahead in range(0, (day - start).days, days)), day]
    return [each for since, until in pairwise(edges) for each in _added_up(database, game, since, until)]


def _added_up(database: Database, game: str, since: date, until: date) -> list[Answers]:
    """A query for each stretch, as SQLite sorts a dozen short lists faster than one long one."""
    attempts = f"attempts WHERE {_DRILLED} AND day >= :since AND day < :until"
    rows = database.query(
        f"""SELECT (SELECT min(day) FROM {attempts}) AS first, (SELECT max(day) FROM {attempts}) AS last,
                drill, skill, level, count(*) AS attempts, sum(failed) AS errors
            FROM {attempts} GROUP BY drill, skill, level""",
        {"game": game, "since": since.isoformat(), "until": until.isoformat()},
    )
    return [_answers(row) for row in rows]


def _answers(row: Row) -> Answers:
    days = date.fromisoformat(row["first"]), date.fromisoformat(row["last"])
    tags = {tag: row[tag] for tag in CARD_TAGS if row.get(tag)}
    return Answers(*days, row["drill"], row["skill"], row["level"], tags, row["attempts"], row["errors"])
