"""Checking the record: the file itself, and that every table is what the log says it should be."""

from dataclasses import replace
from itertools import zip_longest
from pathlib import Path
from tempfile import TemporaryDirectory

from trainer.english import listed
from trainer.errors import SetupError
from trainer.learning.schedule import Schedule
from trainer.store import schedules
from trainer.store.database import FILE_NAME, Database
from trainer.store.faults import explained
from trainer.store.log import Log

_TABLES = {"attempts": "attempts", "notes": "notes", "own positions": "own_cards"}


def check_record(folder: Path) -> list[str]:
    """Its faults in words; none when all is well or there is no record yet. Changes nothing."""
    try:
        Database.inspect(folder)
        with Database.read(folder / FILE_NAME) as database, database.snapshot():
            database.verify(thorough=True)
            return _faults(database)
    except SetupError as fault:
        return [str(fault)]


def _faults(database: Database) -> list[str]:
    with explained(database.path), TemporaryDirectory() as scratch, Database.open(Path(scratch)) as rebuilt:
        if lacking := _parts(rebuilt) - _parts(database):
            return [f"{database.path} has been altered: it lacks {listed(sorted(lacking))}."]
        Log(rebuilt).merge(Log(database).events())
        astray = [name for name, table in _TABLES.items() if not _same_rows(database, rebuilt, table)]
        if not _same_schedules(database, rebuilt):
            astray.append("schedules")
        return [f"The {part} in {database.path} differ from its log." for part in astray]


def _parts(database: Database) -> set[str]:
    tables = database.toolkit.tables
    return {
        *(f"the column {table.name}.{column.name}" for table in tables for column in table.columns),
        *(f"the index {index.name}" for table in tables for index in table.indexes),
        *(f"the trigger {trigger.name}" for trigger in database.toolkit.triggers),
    }


def _same_rows(one: Database, other: Database, table: str) -> bool:
    first_column = one.toolkit.table(table).columns[0].name
    mine, theirs = (each.toolkit.table(table).rows_where(order_by=first_column) for each in (one, other))
    return all(row == twin for row, twin in zip_longest(mine, theirs))


def _same_schedules(one: Database, other: Database) -> bool:
    # Another computer's arithmetic may differ in the last digits.
    def rounded(database: Database) -> list[Schedule]:
        return [
            replace(kept, stability=round(kept.stability or 0, 4), difficulty=round(kept.difficulty or 0, 4))
            for _, kept in sorted(schedules.stored(database).items())
        ]

    return rounded(one) == rounded(other)
