"""The tables. `events` is the log; the others are derived from it, in the same transaction.

A released migration is never edited: add another, and raise FORMAT. Days are study days, as 2025-01-31.
"""

from collections.abc import Container

from sqlite_utils import Database, Migrations
from sqlite_utils.db import Table

from trainer.store import search_index

APPLICATION_ID = int.from_bytes(b"CuSu")
FORMAT = 2
"""The `user_version` of an up-to-date file."""
DERIVED_TABLES = (
    "attempts",
    "notes",
    "own_cards",
    "schedules",
    "search_texts",
    "matches",
    "match_decisions",
    "deals",
    "labels",
    "removals",
    "outdated_cards",
)
"""`trainer check` rebuilds each from the log, and compares."""
CARD_TAGS = ("score", "position_type", "motif")
ATTEMPT_TAGS = (*CARD_TAGS, "direction", "fault")

migrations = Migrations("record")


@migrations()
def format_1(db: Database) -> None:
    if db.table("events").exists():
        # The first release made these tables without listing the migration as applied.
        return
    events = _create(db, "events", id=str, kind=str, at=int, subject=str, body=str)
    events.create_index(["at", "id"], "events_in_order")
    events.create_index(["kind", "subject", "at", "id"], "events_by_subject")
    _forbid(db, "UPDATE", "events_never_change")
    _forbid(db, "DELETE", "events_never_go")
    _create_attempts(db)
    _create(db, "notes", attempt=str, text=str)
    _create(
        db, "own_cards", optional=(*CARD_TAGS, "cost", "direction"),
        card=str, id=str, at=int, day=str, game=str, drill=str, skill=str, caption=str,
        score=str, position_type=str, motif=str, imported=bool, cost=float, direction=str,
    )  # fmt: skip
    _create(
        db, "schedules", optional=("started", "due", "reviewed", "stability", "difficulty"),
        card=str, drill=str, skill=str, started=str, due=str, reviewed=str, reviews=int,
        stability=float, difficulty=float, passes=int, misses=int, level=int, form=int, recent=str,
    )  # fmt: skip


@migrations()
def format_2(db: Database) -> None:
    # SQLite's own checks do not notice a changed byte inside a value.
    db.execute("DROP TRIGGER IF EXISTS events_never_change")
    db.table("events").add_column("checksum", str)
    db.execute("UPDATE events SET checksum = checksum(CAST(body AS BLOB))")
    _forbid(db, "UPDATE", "events_never_change")
    search_index.create(db)
    # Empty but during a restore, or after one that was killed: the cards whose schedules await a replay.
    _create(db, "outdated_cards", card=str)
    by_game = ["game", "day", "at", "role", "drill", "skill", "level", "failed"]
    db.table("attempts").create_index(by_game, "attempts_by_game")
    _create_matches(db)
    _create(
        db, "deals", optional=("board",),
        deal=str, id=str, at=int, date=str, file=str, board=int, hands=str, vulnerable=str, declarer=str,
        contract=str, opening_lead=str,
    )  # fmt: skip
    _create(db, "labels", subject=str, item=str, facet=str, text=str)
    # A removed item keeps its rows in the other tables, so that it can be listed and put back.
    _create(db, "removals", item=str)


def _create_matches(db: Database) -> None:
    """A match's row comes from its last part. `part` is the subject of the event that held a decision."""
    _create(
        db, "matches", optional=("seed",),
        match=str, id=str, at=int, first=int, date=str, length=int, opponent=str, file=str, seed=int,
        points=int, opponent_points=int, finished=bool,
    )  # fmt: skip
    _create(
        db, "match_decisions",
        place=str, match=str, part=str, xgid=str, counted=bool, failed=bool, cost=float,
        direction=str, score=str, position_type=str,
    ).create_index(["match", "part"], "decisions_by_match")  # fmt: skip


def _create_attempts(db: Database) -> None:
    """An undo removes its attempt's row. `is_first` is 0 for a retry and for an answer after an undo."""
    attempts = _create(
        db, "attempts", optional=("origin", *ATTEMPT_TAGS),
        id=str, at=int, day=str, game=str, drill=str, skill=str, level=int, card=str, role=str,
        is_first=bool, origin=str, fingerprint=str, caption=str, verdict=str, failed=bool, cost=float,
        unit=str, seconds=float, score=str, position_type=str, motif=str, direction=str, fault=str,
    )  # fmt: skip
    for name, columns in {
        "in_order": "at id",
        "by_card": "card at id day role level failed",
        "by_fingerprint": "fingerprint",
        "by_day": "day game role unit is_first failed cost seconds",
        "by_skill": "drill skill unit role is_first failed cost",
    }.items():
        attempts.create_index(columns.split(), f"attempts_{name}")
    # sqlite-utils cannot make an index over only some rows.
    for partial_index in (
        "by_origin ON attempts (origin, role, failed) WHERE origin IS NOT NULL",
        "missed ON attempts (at, id) WHERE failed AND role != 'retry'",
        "repeated ON attempts (is_first) WHERE NOT is_first",
        *(
            f"by_{tag} ON attempts ({tag}, unit, role, is_first, failed, cost, drill) WHERE {tag} IS NOT NULL"
            for tag in ATTEMPT_TAGS
        ),
    ):
        db.execute(f"CREATE INDEX attempts_{partial_index}")


def _create(db: Database, name: str, /, optional: Container[str] = (), **columns: type) -> Table:
    """The first column is the primary key. In a derived table, `id` is the event that the row came from."""
    return db.create_table(
        name,
        columns,
        pk=next(iter(columns)),
        not_null=[column for column in columns if column not in optional],
        foreign_keys=[("id", "events", "id")] if "id" in columns and name != "events" else [],
    )


def _forbid(db: Database, change: str, trigger: str) -> None:
    refusal = "SELECT RAISE(ABORT, 'the log is append-only')"
    db.execute(f"CREATE TRIGGER {trigger} BEFORE {change} ON events BEGIN {refusal}; END")
