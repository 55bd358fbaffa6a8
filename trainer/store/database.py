"""The database file: opening it safely, migrating it, and the one way to write to it."""

from __future__ import annotations

import os
import sqlite3
import time
import zlib
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, Self

import sqlite_utils

from trainer.atomic import replacing
from trainer.errors import SetupError
from trainer.store import schema, search_index
from trainer.store.faults import DamagedRecordError, NewerRecordError, explained, read_only

FILE_NAME = "trainer.db"
BACKUP_FOLDER = "backups"
WAIT_FOR_WRITER = 10.0
CHECKED_ON_OPENING = 4_000_000
"""Bytes. A larger file would slow the launch, so it is checked with its daily backup instead."""

Parameters = Sequence[Any] | dict[str, Any]
Row = dict[str, Any]


def checksum(body: bytes) -> str:
    return f"{zlib.crc32(body):08x}"


class Database:
    """One connection, which belongs to the thread that opened it."""

    def __init__(self, path: Path, connection: sqlite3.Connection) -> None:
        self.path = path
        self.db = sqlite_utils.Database(connection, execute_plugins=False)
        """Use it inside `writing`, which turns SQLite's errors into messages for the player."""
        for function in (checksum, str.casefold, search_index.term_for):
            connection.create_function(function.__name__, 1, function, deterministic=True)

    @classmethod
    def open(cls, folder: Path) -> Database:
        """The record in this folder, for writing: created or migrated if need be."""
        path = folder / FILE_NAME
        cls.inspect(folder)
        with explained(path):
            folder.mkdir(parents=True, exist_ok=True)
            database = cls(path, _connect(path, "mode=rwc"))
        try:
            database._use_wal()
            for pragma in ("synchronous = FULL", "foreign_keys = ON"):
                database.execute(f"PRAGMA {pragma}")
            database._migrate()
        except BaseException:
            database.close()
            raise
        return database

    @classmethod
    def inspect(cls, folder: Path) -> None:
        """Refuses a record that must not be written to. Even closing a writable connection changes a file."""
        path = folder / FILE_NAME
        with explained(path):
            if folder.exists() and not folder.is_dir():
                raise SetupError(f"{folder} is a file, not a folder that can hold the record.")
            if _is_read_only(path):
                raise read_only(path)
            if not path.exists():
                return
            with cls._as_it_is(path) as database:
                version = database._version()
                if version == 0 and any((folder / BACKUP_FOLDER).glob("*.db")):
                    raise DamagedRecordError(path, "it is empty")
                needed = {"events", *schema.DERIVED_TABLES} if version == schema.FORMAT else {"events"}
                if version and needed - set(database.db.table_names()):
                    raise DamagedRecordError(path, "a table is missing")
                if path.stat().st_size <= CHECKED_ON_OPENING:
                    database.verify()

    @classmethod
    def read(cls, path: Path) -> Database:
        """A record or a backup, never written to. Where there is none yet, an empty one."""
        with explained(path):
            if path.exists():
                database = cls._as_it_is(path)
                try:
                    if database._version() == schema.FORMAT:
                        return database
                    with database:
                        return cls._in_memory(path, database)
                except BaseException:
                    database.close()
                    raise
            return cls._in_memory(path, None)

    @classmethod
    def _as_it_is(cls, path: Path) -> Database:
        if Path(f"{path}-journal").exists():
            # Killed while being created: only a writer may roll the unfinished write back.
            return cls(path, _connect(path, "mode=rw"))
        # Reading in WAL mode makes two side files. A read-only folder does not allow them, and those
        # of a read-only file would be read-only too, and block writing long after.
        frozen = _is_read_only(path) and not Path(f"{path}-wal").exists()
        return cls(path, _connect(path, "immutable=1" if frozen else "mode=ro"))

    @classmethod
    def _in_memory(cls, path: Path, older: Database | None) -> Database:
        database = cls(path, sqlite3.connect(":memory:", isolation_level=None))
        if older is not None:
            older.db.conn.backup(database.db.conn)
        database._apply_migrations()
        return database

    def close(self) -> None:
        self.db.conn.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def find(
        self, table: str, where: str | None = None, values: Parameters = (), **options: Any
    ) -> list[Row]:
        """The options are those of sqlite-utils' `rows_where`: `select`, `order_by` and `limit`."""
        with explained(self.path):
            return list(self._table(table).rows_where(where, values, **options))

    def count(self, table: str, where: str | None = None, values: Parameters = ()) -> int:
        with explained(self.path):
            return self._table(table).count_where(where, values)

    def query(self, sql: str, values: Parameters = ()) -> Iterator[Row]:
        """For joins and sums. The rows come one by one, so the result may be as long as the log."""
        with explained(self.path):
            yield from self.db.query(sql, values)

    def value(self, sql: str, values: Parameters = ()) -> Any:
        """The first column of the first row, or None."""
        rows = self.execute(sql, values)
        return rows[0][0] if rows else None

    def execute(self, sql: str, values: Parameters = ()) -> list[tuple[Any, ...]]:
        with explained(self.path):
            return self.db.execute(sql, values).fetchall()

    def put(self, table: str, *rows: Row) -> None:
        """Inside `writing`. A row replaces the one that has its primary key."""
        assert self.db.conn.in_transaction
        self._table(table).insert_all(rows, replace=True)

    def delete(self, table: str, where: str, values: Parameters) -> None:
        assert self.db.conn.in_transaction
        self._table(table).delete_where(where, values)

    def _table(self, name: str) -> sqlite_utils.db.Table:
        # sqlite-utils would create a mistyped table, or read it as empty.
        assert name == "events" or name in schema.DERIVED_TABLES
        return sqlite_utils.db.Table(self.db, name)

    @contextmanager
    def writing(self) -> Iterator[None]:
        """All or nothing. Taking the lock at the start makes a second writer wait rather than fail."""
        with self._transaction("BEGIN IMMEDIATE"):
            yield

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """Several queries see the same record, whatever is written meanwhile."""
        with self._transaction("BEGIN"):
            yield

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[None]:
        with explained(self.path):
            self.db.conn.execute(begin)
            try:
                yield
                self.db.conn.commit()
            except BaseException:
                self.db.conn.rollback()
                raise

    def verify(self, thorough: bool = False) -> None:
        """Reads every page, and if thorough compares the indexes too. DamagedRecordError on a fault."""
        finding = self.value("PRAGMA integrity_check(1)" if thorough else "PRAGMA quick_check(1)")
        if finding != "ok":
            raise DamagedRecordError(self.path, finding.splitlines()[-1])

    def copy_to(self, target: Path) -> None:
        """A whole copy in one file, or none. Copying the file itself would miss what is in its WAL."""
        with explained(target):
            target.parent.mkdir(exist_ok=True)
            with replacing(target) as partial, closing(sqlite3.connect(partial)) as copy:
                self.db.conn.backup(copy)
                copy.execute("PRAGMA journal_mode = DELETE")

    def _use_wal(self) -> None:
        """This switch is the one lock for which SQLite does not wait when two programs want it at once."""
        give_up = time.monotonic() + WAIT_FOR_WRITER
        with explained(self.path):
            while True:
                try:
                    self.db.conn.execute("PRAGMA journal_mode = WAL").fetchall()
                    return
                except sqlite3.OperationalError as error:
                    if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY or time.monotonic() > give_up:
                        raise
                time.sleep(0.01)

    def _version(self) -> int:
        """Its format, 0 when blank. Refuses what this version must not write to."""
        application, version, tables = self.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
        )[0]
        if application in (0, schema.APPLICATION_ID) and version > schema.FORMAT:
            raise NewerRecordError(self.path)
        blank = not (application or version or tables)
        if not blank and (application != schema.APPLICATION_ID or version < 1):
            raise DamagedRecordError(self.path, "it is not a record of this trainer")
        return int(version)

    def _migrate(self) -> None:
        version = self._version()
        if version == schema.FORMAT:
            return
        if version:
            self.copy_to(self.path.parent / BACKUP_FOLDER / f"before-format-{version + 1}.db")
        self._apply_migrations()

    def _apply_migrations(self) -> None:
        with self.writing():
            # Asked again under the lock: another program may have migrated it meanwhile.
            self._version()
            schema.migrations.apply(self.db)
            self.execute(f"PRAGMA application_id = {schema.APPLICATION_ID}")
            self.execute(f"PRAGMA user_version = {schema.FORMAT}")


def _is_read_only(path: Path) -> bool:
    return any(place.exists() and not os.access(place, os.W_OK) for place in (path.parent, path))


def _connect(path: Path, mode: str) -> sqlite3.Connection:
    address = f"{path.absolute().as_uri()}?{mode}"
    return sqlite3.connect(address, uri=True, isolation_level=None, timeout=WAIT_FOR_WRITER)
