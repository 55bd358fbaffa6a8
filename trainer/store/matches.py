"""The tables of the player's matches, and the sums over their cube decisions."""

from typing import Literal

from trainer.learning.events import MatchPart
from trainer.store.database import Database, Row

Grouping = Literal["date", "score", "position_type", "direction"]

_HEADING = (
    "match", "id", "at", "first", "date", "length", "opponent", "file", "seed",
    "points", "opponent_points", "finished",
)  # fmt: skip
_GRADE = ("counted", "failed", "cost", "direction", "score", "position_type")
_SUMS = """count(place) AS decisions, coalesce(sum(counted), 0) AS counted,
    coalesce(sum(failed), 0) AS mistakes, total(cost) AS cost, total(cost * cost) AS cost_squares"""

_KEPT = "'match:' || match NOT IN (SELECT item FROM removals)"


def apply(database: Database, part: MatchPart) -> None:
    """For the latest event of its subject."""
    if not database.count("matches", "match = ? AND first > ?", [part.match, part.first]):
        database.put("matches", {name: getattr(part, name) for name in _HEADING})
    database.delete("match_decisions", "match = ? AND part = ?", [part.match, part.subject])
    rows = [
        {"place": f"{part.subject}:{number}", "match": part.match, "part": part.subject, "xgid": turn["xgid"]}
        | {name: turn["grade"][name] for name in _GRADE}
        for number, turn in enumerate(part.turns)
        if "grade" in turn
    ]
    if rows:
        database.put("match_decisions", *rows)


def listed(database: Database, removed: bool = False) -> list[Row]:
    """Each match's heading and sums, newest first. `xgid` is its costliest decision, or None."""
    # With max() in a query, SQLite takes the plain columns from the row that has the maximum.
    return list(
        database.query(
            f"""SELECT matches.*, {_SUMS}, max(cost + counted / 1e6) AS worst, xgid
                FROM matches LEFT JOIN match_decisions USING (match) WHERE ({_KEPT}) != ?
                GROUP BY match ORDER BY date DESC, at DESC, id DESC""",
            [removed],
        )
    )


def last_played(database: Database) -> Row | None:
    rows = database.find("matches", f"seed IS NOT NULL AND {_KEPT}", order_by="at DESC, id DESC", limit=1)
    return rows[0] if rows else None


def sums_by(database: Database, grouping: Grouping) -> list[Row]:
    """For each `value` of the grouping, apart for the matches that were `played` here and those imported."""
    return list(
        database.query(
            f"""SELECT {grouping} AS value, seed IS NOT NULL AS played, {_SUMS}
                FROM match_decisions JOIN matches USING (match) WHERE counted AND {_KEPT}
                GROUP BY 1, 2 ORDER BY 1"""
        )
    )
