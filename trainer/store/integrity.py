"""Checking the record: the file itself, and that every table is what the log says it should be."""

from itertools import zip_longest
from math import isclose
from pathlib import Path
from tempfile import TemporaryDirectory

from trainer.english import listed
from trainer.errors import SetupError
from trainer.store import schema
from trainer.store.database import FILE_NAME, Database, Row
from trainer.store.faults import explained
from trainer.store.log import Log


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
        return [
            f"The table {table} in {database.path} differs from its log."
            for table in schema.DERIVED_TABLES
            if not _same_rows(database, rebuilt, table)
        ]


def _parts(database: Database) -> set[str]:
    tables = database.db.tables
    return {
        *(f"the column {table.name}.{column.name}" for table in tables for column in table.columns),
        *(f"the index {index.name}" for table in tables for index in table.indexes),
        *(f"the trigger {trigger.name}" for trigger in database.db.triggers),
    }


def _same_rows(one: Database, other: Database, table: str) -> bool:
    in_order = f"SELECT * FROM {table} ORDER BY {', '.join(other.db.table(table).pks)}"
    pairs = zip_longest(one.query(in_order), other.query(in_order), fillvalue=Row())
    return all(
        row.keys() == twin.keys() and all(_same_value(row[name], twin[name]) for name in row)
        for row, twin in pairs
    )


def _same_value(one: object, other: object) -> bool:
    # Another computer's arithmetic may differ in the last digits.
    return isclose(one, other) if isinstance(one, float) and isinstance(other, float) else one == other
