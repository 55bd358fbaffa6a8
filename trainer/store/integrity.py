"""Checking the record: the file itself, and that every table is what the log says it should be."""

from dataclasses import replace
from itertools import zip_longest
from pathlib import Path
from tempfile import TemporaryDirectory

from trainer.errors import SetupError
from trainer.learning.schedule import Schedule
from trainer.store import schedules
from trainer.store.database import FILE_NAME, Database
from trainer.store.faults import explained
from trainer.store.log import Log

_ROWS = {
    "attempts": "SELECT * FROM attempts ORDER BY id",
    "notes": "SELECT * FROM notes ORDER BY attempt",
    "own positions": "SELECT * FROM own_cards ORDER BY card",
}


def check_record(folder: Path) -> list[str]:
    """Its faults in words; none when all is well or there is no record yet. Changes nothing."""
    try:
        Database.inspect(folder)
        with Database.read(folder / FILE_NAME) as database, database.snapshot():
            database.verify(thorough=True)
            return [f"The {part} in {database.path} differ from its log." for part in _astray(database)]
    except SetupError as fault:
        return [str(fault)]


def _astray(database: Database) -> list[str]:
    with explained(database.path), TemporaryDirectory() as scratch, Database.open(Path(scratch)) as rebuilt:
        Log(rebuilt).merge(Log(database).events())
        astray = [name for name, query in _ROWS.items() if not _same_rows(database, rebuilt, query)]
        return astray if _same_schedules(database, rebuilt) else [*astray, "schedules"]


def _same_rows(one: Database, other: Database, query: str) -> bool:
    return all(mine == theirs for mine, theirs in zip_longest(one.stream(query), other.stream(query)))


def _same_schedules(one: Database, other: Database) -> bool:
    # Another computer's arithmetic may differ in the last digits.
    def rounded(database: Database) -> list[Schedule]:
        return [
            replace(kept, stability=round(kept.stability or 0, 4), difficulty=round(kept.difficulty or 0, 4))
            for _, kept in sorted(schedules.stored(database).items())
        ]

    return rounded(one) == rounded(other)
