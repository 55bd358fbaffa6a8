"""What a session and the Today screen ask of the record. None of it reads the whole log."""

from collections import Counter
from datetime import date
from typing import NamedTuple

from trainer.learning.days import FURTHEST_AHEAD
from trainer.store.database import Database

MISSES_REMEMBERED = 200
LEARNT_AFTER_DAYS = 21
"""The stability at which an own position no longer counts as a mistake to work on."""


class Miss(NamedTuple):
    attempt: str
    drill: str
    skill: str
    card: str
    fingerprint: str
    retried: bool
    put_right: bool
    """Whether a retry of it has passed."""
    twinned: bool


def latest_misses(database: Database) -> list[Miss]:
    """Newest first, without those at a position that the player has removed from his cards."""
    rows = database.query(
        """SELECT id AS attempt, drill, skill, card, fingerprint,
               EXISTS (SELECT 1 FROM attempts WHERE origin = miss.id AND role = 'retry') AS retried,
               EXISTS (SELECT 1 FROM attempts WHERE origin = miss.id AND role = 'retry' AND NOT failed)
                   AS put_right,
               EXISTS (SELECT 1 FROM attempts WHERE origin = miss.id AND role = 'twin')
                   OR role IN ('twin', 'redo') AS twinned
           FROM attempts AS miss WHERE failed AND role != 'retry'
               AND NOT EXISTS (SELECT 1 FROM removals
                               WHERE item IN (card, 'own:' || drill || ':' || fingerprint))
           ORDER BY at DESC, id DESC LIMIT ?""",
        [MISSES_REMEMBERED],
    )
    return [Miss(**row) for row in rows]


def attempts_at(database: Database, fingerprint: str, only_misses: bool = False) -> list[str]:
    """The id of each attempt at one problem, retries included, oldest first."""
    where = "fingerprint = ? AND (failed OR NOT ?)"
    rows = database.find("attempts", where, [fingerprint, only_misses], select="id", order_by="at, id")
    return [row["id"] for row in rows]


def has_seen(database: Database, fingerprint: str) -> bool:
    return bool(database.find("attempts", "fingerprint = ?", [fingerprint], select="1", limit=1))


def own_cards(database: Database) -> list[tuple[str, str, str]]:
    """The card, drill and skill of each: those added by hand, then match mistakes, costliest first."""
    kept = "card NOT IN (SELECT item FROM removals)"
    rows = database.find(
        "own_cards", kept, select="card, drill, skill", order_by="imported, cost DESC, at, id"
    )
    return [(row["card"], row["drill"], row["skill"]) for row in rows]


def match_mistakes(database: Database) -> Counter[tuple[str, str]]:
    """By drill and skill, the mistakes from the player's own matches that are not yet learnt."""
    rows = database.query(
        """SELECT own_cards.drill, own_cards.skill FROM own_cards JOIN schedules USING (card)
           WHERE imported AND coalesce(stability, 0) < ?""",
        [LEARNT_AFTER_DAYS],
    )
    return Counter((row["drill"], row["skill"]) for row in rows)


def first_attempts(database: Database) -> int:
    # All rows less the few repeats, which have an index of their own: far quicker than a filtered count.
    return database.count("attempts") - database.count("attempts", "NOT is_first")


def answered_on(database: Database, day: date) -> int:
    return database.count("attempts", "day = ?", [day.isoformat()])


def real_day_of_misdated(database: Database, today: date) -> date | None:
    """The last day of practice before the clock went ahead, or else the first after; None if neither."""
    day = database.value(
        """SELECT coalesce(
               (SELECT day FROM attempts WHERE rowid < (SELECT min(+rowid) FROM attempts WHERE day > :limit)
                ORDER BY rowid DESC LIMIT 1),
               (SELECT min(day) FROM attempts WHERE day <= :limit))""",
        {"limit": (today + FURTHEST_AHEAD).isoformat()},
    )
    return date.fromisoformat(day) if day else None


def streak(database: Database, today: date) -> int:
    """Days of practice in a row. It is not broken until today has passed without any."""
    days = database.value(
        """WITH RECURSIVE run (day) AS (
               SELECT :today
               UNION ALL
               SELECT date(day, '-1 day') FROM run
               WHERE EXISTS (SELECT 1 FROM attempts WHERE attempts.day = date(run.day, '-1 day'))
           ) SELECT count(*) - 1 + EXISTS (SELECT 1 FROM attempts WHERE day = :today) FROM run""",
        {"today": today.isoformat()},
    )
    return int(days)
