"""Checking the record: the file itself, and that every table is what the log says it should be."""

from itertools import zip_longest
from math import isclose
from pathlib import Path

from trainer.english import listed
from trainer.errors import SetupError
from trainer.job import UNWATCHED, Job
from trainer.store import schema
from trainer.store.backups import backups_in, holds_more
from trainer.store.database import FILE_NAME, Database, Row
from trainer.store.faults import DamagedRecordError, damage_suspected
from trainer.store.log import Log


def check_record(folder: Path) -> list[str]:
    """Its faults in words; none when all is well or there is no record yet."""
    try:
        verify_record(folder)
    except SetupError as fault:
        return [str(fault)]
    return []


def verify_record(folder: Path, job: Job = UNWATCHED) -> None:
    """DamagedRecordError if a repair would help, or another SetupError. Changes nothing."""
    path = folder / FILE_NAME
    Database.inspect(folder)
    # SQLite checks a full-text index only in a file that it may write to, hence the copy.
    with damage_suspected(path), Database.as_it_is(path) as record, Database.temporary(path, record) as copy:
        record.verify()
        copy.execute("INSERT INTO search_texts_fts (search_texts_fts, rank) VALUES ('integrity-check', 1)")
        Log(copy).finish_merge()
        _compare_with_log(copy, job)
        for backup in job.track(backups := backups_in(folder), "comparing with the backups", len(backups)):
            if holds_more(backup, record):
                raise DamagedRecordError(path, f"the backup {backup.name} holds more", "incomplete")


def _compare_with_log(database: Database, job: Job) -> None:
    with Database.temporary(database.path) as rebuilt:
        if lacking := _parts(rebuilt) - _parts(database):
            raise DamagedRecordError(database.path, f"it lacks {listed(sorted(lacking))}")
        Log(rebuilt).merge(job.track(Log(database).events(), "replaying the log", database.count("events")))
        for table in schema.DERIVED_TABLES:
            if not _same_rows(database, rebuilt, table):
                raise DamagedRecordError(database.path, f"the table {table} differs from its log")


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
