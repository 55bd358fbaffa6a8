"""The database file: opening it safely, migrating it, and the one way to write to it."""

from __future__ import annotations

import os
import sqlite3
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from trainer.errors import SetupError
from trainer.store import schema
from trainer.store.faults import DamagedRecordError, NewerRecordError, explained, read_only

if TYPE_CHECKING:
    import sqlite_utils

FILE_NAME = "trainer.db"
BACKUP_FOLDER = "backups"
WAIT_FOR_WRITER = 10.0
CHECKED_ON_OPENING = 4_000_000
"""Bytes. A larger file would slow the launch, so it is checked with its daily backup instead."""

Parameters = Sequence[Any] | Mapping[str, Any]


class Database:
    """One connection, which belongs to the thread that opened it."""

    def __init__(self, path: Path, connection: sqlite3.Connection) -> None:
        self.path = path
        self._connection = connection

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
                database.rows(f"PRAGMA {pragma}")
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
                tables = {name for (name,) in database.rows("SELECT name FROM sqlite_master")}
                if version and not tables >= {"events", *schema.DERIVED_TABLES}:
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
                    if database._version() == schema.latest_format():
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
            older._connection.backup(database._connection)
        database._apply_migrations()
        return database

    @cached_property
    def toolkit(self) -> sqlite_utils.Database:
        """For inspecting and reshaping tables. Loaded late: it imports numpy, which would slow the launch."""
        import sqlite_utils

        return sqlite_utils.Database(self._connection, execute_plugins=False)

    def close(self) -> None:
        self._connection.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def rows(self, sql: str, parameters: Parameters = ()) -> list[Any]:
        with explained(self.path):
            return self._connection.execute(sql, parameters).fetchall()

    def stream(self, sql: str, parameters: Parameters = ()) -> Iterator[Any]:
        """Rows one by one, for results as long as the log."""
        with explained(self.path):
            cursor = self._connection.execute(sql, parameters)
            while batch := cursor.fetchmany(200):
                yield from batch

    def value(self, sql: str, parameters: Parameters = ()) -> Any:
        """The first column of the first row, or None."""
        rows = self.rows(sql, parameters)
        return rows[0][0] if rows else None

    def change(self, sql: str, parameters: Parameters = ()) -> int:
        """Runs a statement inside `writing`, and gives the number of rows changed."""
        assert self._connection.in_transaction
        return self._connection.execute(sql, parameters).rowcount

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
            self._connection.execute(begin)
            try:
                yield
                self._connection.commit()
            except BaseException:
                self._connection.rollback()
                raise

    def verify(self, thorough: bool = False) -> None:
        """Reads every page, and if thorough compares the indexes too. DamagedRecordError on a fault."""
        finding = self.value("PRAGMA integrity_check(1)" if thorough else "PRAGMA quick_check(1)")
        if finding != "ok":
            raise DamagedRecordError(self.path, finding.splitlines()[-1])

    def copy_to(self, target: Path) -> None:
        """A whole copy in one file, or none. Copying the file itself would miss what is in its WAL."""
        partial = target.with_name(f"{target.name}.{os.getpid()}.partial")
        with explained(target):
            target.parent.mkdir(exist_ok=True)
            try:
                with closing(sqlite3.connect(partial)) as copy:
                    self._connection.backup(copy)
                    copy.execute("PRAGMA journal_mode = DELETE")
                partial.replace(target)
            finally:
                partial.unlink(missing_ok=True)

    def _use_wal(self) -> None:
        """This switch is the one lock for which SQLite does not wait when two programs want it at once."""
        give_up = time.monotonic() + WAIT_FOR_WRITER
        with explained(self.path):
            while True:
                try:
                    self._connection.execute("PRAGMA journal_mode = WAL").fetchall()
                    return
                except sqlite3.OperationalError as error:
                    if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY or time.monotonic() > give_up:
                        raise
                time.sleep(0.01)

    def _version(self) -> int:
        """Its format, 0 when blank. Refuses what this version must not write to."""
        application, version, tables = self.rows(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
        )[0]
        if application in (0, schema.APPLICATION_ID) and version > schema.latest_format():
            raise NewerRecordError(self.path)
        blank = not (application or version or tables)
        if not blank and (application != schema.APPLICATION_ID or version < 1):
            raise DamagedRecordError(self.path, "it is not a record of this trainer")
        return int(version)

    def _migrate(self) -> None:
        version = self._version()
        if version == schema.latest_format():
            return
        if version:
            self.copy_to(self.path.parent / BACKUP_FOLDER / f"before-format-{version + 1}.db")
        self._apply_migrations()

    def _apply_migrations(self) -> None:
        with self.writing():
            # Asked again under the lock: a command may have got here just before the window.
            version = self._version()
            for statement in () if version else schema.FIRST_FORMAT:
                self.change(statement)
            for upgrade in schema.UPGRADES[max(version, 1) - 1 :]:
                upgrade(self.toolkit)
            self.change(f"PRAGMA application_id = {schema.APPLICATION_ID}")
            self.change(f"PRAGMA user_version = {schema.latest_format()}")


def _is_read_only(path: Path) -> bool:
    return any(place.exists() and not os.access(place, os.W_OK) for place in (path.parent, path))


def _connect(path: Path, mode: str) -> sqlite3.Connection:
    address = f"{path.absolute().as_uri()}?{mode}"
    return sqlite3.connect(address, uri=True, isolation_level=None, timeout=WAIT_FOR_WRITER)
