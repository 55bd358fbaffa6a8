"""The tables. `events` is the truth; the others are worked out from it, in the same transaction.

A released format is never edited: add an upgrade to the end. Days are study days, as 2025-01-31.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import sqlite_utils

APPLICATION_ID = int.from_bytes(b"CuSu")

FIRST_FORMAT = (
    """CREATE TABLE events (
        id TEXT NOT NULL UNIQUE,
        kind TEXT NOT NULL,
        at INTEGER NOT NULL,
        subject TEXT NOT NULL,
        body TEXT NOT NULL  -- the whole event as JSON
    )""",
    "CREATE INDEX events_in_order ON events (at, id)",
    "CREATE INDEX events_by_subject ON events (kind, subject, at, id)",
    """CREATE TRIGGER events_never_change BEFORE UPDATE ON events
        BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END""",
    """CREATE TRIGGER events_never_go BEFORE DELETE ON events
        BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END""",
    # Attempts that stand: an undo removes the row. A tag that an attempt lacks is NULL.
    """CREATE TABLE attempts (
        id TEXT NOT NULL UNIQUE REFERENCES events (id),
        at INTEGER NOT NULL,
        day TEXT NOT NULL,
        game TEXT NOT NULL,
        drill TEXT NOT NULL,
        skill TEXT NOT NULL,
        level INTEGER NOT NULL,
        card TEXT NOT NULL,
        role TEXT NOT NULL,
        is_first INTEGER NOT NULL,  -- 0 for a retry, and for an answer after an undo
        origin TEXT,
        fingerprint TEXT NOT NULL,
        caption TEXT NOT NULL,
        verdict TEXT NOT NULL,
        failed INTEGER NOT NULL,
        cost REAL NOT NULL,
        unit TEXT NOT NULL,
        seconds REAL NOT NULL,
        score TEXT,
        position_type TEXT,
        motif TEXT,
        direction TEXT,
        fault TEXT
    )""",
    "CREATE INDEX attempts_in_order ON attempts (at, id)",
    "CREATE INDEX attempts_by_card ON attempts (card, at, id, day, role, level, failed)",
    "CREATE INDEX attempts_by_fingerprint ON attempts (fingerprint)",
    "CREATE INDEX attempts_by_origin ON attempts (origin, role, failed) WHERE origin IS NOT NULL",
    "CREATE INDEX attempts_missed ON attempts (at, id) WHERE failed AND role != 'retry'",
    "CREATE INDEX attempts_repeated ON attempts (is_first) WHERE NOT is_first",
    "CREATE INDEX attempts_by_day ON attempts (day, game, role, unit, is_first, failed, cost, seconds)",
    "CREATE INDEX attempts_by_skill ON attempts (drill, skill, unit, role, is_first, failed, cost)",
    *(
        f"CREATE INDEX attempts_by_{tag} ON attempts ({tag}, unit, role, is_first, failed, cost, drill)"
        f" WHERE {tag} IS NOT NULL"
        for tag in ("score", "position_type", "motif", "direction", "fault")
    ),
    "CREATE TABLE notes (attempt TEXT PRIMARY KEY, text TEXT NOT NULL) WITHOUT ROWID",
    """CREATE TABLE own_cards (
        card TEXT PRIMARY KEY,
        id TEXT NOT NULL REFERENCES events (id),
        at INTEGER NOT NULL,
        day TEXT NOT NULL,
        game TEXT NOT NULL,
        drill TEXT NOT NULL,
        skill TEXT NOT NULL,
        caption TEXT NOT NULL,
        score TEXT,
        position_type TEXT,
        motif TEXT,
        imported INTEGER NOT NULL,  -- 1 for a mistake in the player's own match
        cost REAL,
        direction TEXT
    ) WITHOUT ROWID""",
    """CREATE TABLE schedules (
        card TEXT PRIMARY KEY,  -- begins with its kind: skill:, fact: or own:
        drill TEXT NOT NULL,
        skill TEXT NOT NULL,
        started TEXT,
        due TEXT,  -- NULL while the card is new
        reviewed TEXT,
        reviews INTEGER NOT NULL,
        stability REAL,
        difficulty REAL,
        passes INTEGER NOT NULL,
        misses INTEGER NOT NULL,
        level INTEGER NOT NULL,
        form INTEGER NOT NULL,
        recent TEXT NOT NULL
    ) WITHOUT ROWID""",
)

UPGRADES: tuple[Callable[[sqlite_utils.Database], object], ...] = ()
"""Each takes a file to the next format. They all run in one transaction, after a backup."""

DERIVED_TABLES = ("attempts", "notes", "own_cards", "schedules")


def latest_format() -> int:
    """What an up-to-date file has as its `user_version`."""
    return 1 + len(UPGRADES)
