"""The .csv export: one row for each attempt that stands."""

import csv
from collections.abc import Iterable
from typing import TextIO

from trainer.learning.events import Attempt

COLUMNS = (
    *("id", "time", "day", "game", "drill", "skill", "level", "role", "problem", "answers", "verdict"),
    *("cost", "unit", "seconds", "away", "opponent_away", "position_type", "motif", "direction", "fault"),
    "note",
)
_FORMULA_SIGNS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def write(stream: TextIO, attempts: Iterable[tuple[Attempt, str]]) -> int:
    """Writes each attempt with its note, and counts them."""
    table = csv.DictWriter(stream, COLUMNS, extrasaction="ignore")
    table.writeheader()
    written = 0
    for attempt, note in attempts:
        table.writerow({name: _inert(cell) for name, cell in _row(attempt, note).items()})
        written += 1
    return written


def _row(attempt: Attempt, note: str) -> dict[str, object]:
    # In one cell, a spreadsheet would take the score 3-5 for a date.
    away, _, opponent_away = attempt.tags.get("score", "").partition("-")
    return {
        **attempt.tags,
        "id": attempt.id,
        "time": attempt.time.isoformat(timespec="seconds"),
        "day": attempt.day,
        "game": attempt.game,
        "drill": attempt.drill,
        "skill": attempt.skill,
        "level": attempt.level,
        "role": attempt.role,
        "problem": attempt.caption,
        "answers": " ".join(attempt.answers),
        "verdict": attempt.verdict,
        "cost": attempt.cost,
        "unit": attempt.unit,
        "seconds": round(attempt.seconds, 1),
        "away": away,
        "opponent_away": opponent_away,
        "note": note,
    }


def _inert(cell: object) -> object:
    """Text that a spreadsheet would run as a formula gets the apostrophe that keeps it text."""
    if isinstance(cell, str) and (cell.startswith(("\t", "\r")) or cell.lstrip().startswith(_FORMULA_SIGNS)):
        return f"'{cell}"
    return cell
