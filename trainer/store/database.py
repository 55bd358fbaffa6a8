"""The database file: opening it safely, migrating it, and the one way to write to it."""

from __future__ import annotations

import json
import os
import sqlite3
import time
import zlib
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PurePath
from typing import Any, Self
from urllib.parse import quote

import sqlite_utils

from trainer.atomic import replacing
from trainer.english import count_of
from trainer.errors import InputError, SetupError
from trainer.learning.event_json import event_from_json
from trainer.store import schema, search_index
from trainer.store.faults import DamagedRecordError, NewerRecordError, damage_suspected, explained, read_only

FILE_NAME = "trainer.db"
BACKUP_FOLDER = "backups"
MARKER = "about-this-folder.txt"
"""Written once the record exists, so that its loss is noticed even where there is no backup."""
_MARKER_TEXT = (
    "This folder holds your record in Cube & Suit Trainer.\n"
    "To start again from nothing, close the trainer and move the whole folder away.\n"
)
_IMPOSSIBLE_FORMAT = 2**16
WAIT_FOR_WRITER, RETRY_AFTER = 10.0, 0.001
"""Seconds."""
CHECKED_ON_OPENING = 4_000_000
"""Bytes. A larger file would slow the launch, so it is checked with its daily backup instead."""

Parameters = Sequence[Any] | dict[str, Any]
Row = dict[str, Any]


def checksum(body: bytes) -> str:
    return f"{zlib.crc32(body):08x}"


def is_event(body: bytes) -> bool:
    """All that can be asked of a body in format 1, which has no checksums."""
    try:
        return bool(event_from_json(json.loads(body.decode("ascii"))))
    except ValueError:
        return False


class Database:
    """One connection, which belongs to the thread that opened it."""

    def __init__(self, path: Path, connection: sqlite3.Connection) -> None:
        self.path = path
        self.db = sqlite_utils.Database(connection, execute_plugins=False)
        """Use it inside `writing`, which turns SQLite's errors into messages for the player."""
        for function in (checksum, is_event, str.casefold, search_index.term_for):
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
            with explained(path):
                database._when_free("PRAGMA journal_mode = WAL")
            for pragma in ("synchronous = FULL", "foreign_keys = ON"):
                database.execute(f"PRAGMA {pragma}")
            database._migrate()
            with suppress(OSError), (folder / MARKER).open("x", encoding="utf-8") as marker:
                marker.write(_MARKER_TEXT)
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
            with cls.as_it_is(path) as database:
                if path.exists() and path.stat().st_size <= CHECKED_ON_OPENING:
                    database.verify()

    @classmethod
    def read(cls, path: Path) -> Database:
        """A record or a backup in the present format, never written to."""
        database = cls.as_it_is(path)
        if database._version() == schema.FORMAT:
            return database
        with database:
            return cls.temporary(path, database)

    @classmethod
    def as_it_is(cls, path: Path) -> Database:
        """For reading, in whatever format it has. Where there has never been a record, an empty one."""
        with damage_suspected(path):
            # Asked first: another program may be creating the record, and writes the marker last.
            expected = path.name == FILE_NAME and _held_a_record(path.parent)
            if path.exists():
                database = cls(path, _connect(path, _reading_mode(path)))
                try:
                    if database._version():
                        return database
                except BaseException:
                    database.close()
                    raise
                database.close()
                if expected:
                    raise DamagedRecordError(path, "it is empty")
            elif expected:
                raise DamagedRecordError(path, "this folder held a record before", "missing")
        return cls.temporary(path)

    @classmethod
    def temporary(cls, path: Path, original: Database | None = None) -> Database:
        """An empty record or a copy, in the present format, gone once closed. Errors name `path`."""
        database = cls(path, sqlite3.connect("", isolation_level=None))
        with damage_suspected(path):
            if original:
                original.db.conn.backup(database.db.conn)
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
            try:
                yield
            except (AttributeError, LookupError, TypeError, ValueError) as error:
                # What looks like a bug may be a garbled value.
                if not isinstance(error, InputError):
                    self.verify()
                raise

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[None]:
        with explained(self.path):
            self._when_free(begin)
            try:
                yield
                self.db.conn.commit()
            except BaseException:
                self.db.conn.rollback()
                raise

    def verify(self) -> None:
        """Reads every page, index and checksum. DamagedRecordError on a fault."""
        with damage_suspected(self.path):
            if self.value("PRAGMA integrity_check(1)") != "ok":
                raise DamagedRecordError(self.path, "part of it is garbled or cut off")
            if self._version() == 1:
                garbled = "NOT is_event(CAST(body AS BLOB))"
            else:
                garbled = "checksum IS NOT checksum(CAST(body AS BLOB))"
            if events := self.count("events", garbled):
                raise DamagedRecordError(self.path, f"{count_of(events, 'event')} cannot be read")

    def copy_to(self, target: Path) -> None:
        """A copy that has been proven sound, or none."""
        with explained(target):
            target.parent.mkdir(exist_ok=True)
            with replacing(target) as partial:
                self.write_copy(partial)

    def write_copy(self, file: Path) -> None:
        """Copying the file itself would miss what is in its write-ahead log."""
        with closing(sqlite3.connect(file, isolation_level=None)) as copy:
            self.db.conn.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
            Database(self.path, copy).verify()

    def _when_free(self, statement: str) -> None:
        """SQLite's own waiting misses the short gaps in a long merge, and skips the switch to WAL."""
        give_up = time.monotonic() + WAIT_FOR_WRITER
        self.execute("PRAGMA busy_timeout = 0")
        try:
            while True:
                try:
                    self.db.conn.execute(statement).fetchall()
                    return
                except sqlite3.OperationalError as error:
                    if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY or time.monotonic() > give_up:
                        raise
                time.sleep(RETRY_AFTER)
        finally:
            self.execute(f"PRAGMA busy_timeout = {1000 * WAIT_FOR_WRITER:.0f}")

    def _version(self) -> int:
        """Its format, 0 when blank. Refuses what this version must not write to."""
        application, version, tables = self.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
        )[0]
        if application in (0, schema.APPLICATION_ID) and schema.FORMAT < version < _IMPOSSIBLE_FORMAT:
            raise NewerRecordError(self.path)
        blank = not (application or version or tables)
        if not blank and (application != schema.APPLICATION_ID or not 1 <= version <= schema.FORMAT):
            raise DamagedRecordError(self.path, "it is not a record of this trainer")
        needed = {"events", *schema.DERIVED_TABLES} if version == schema.FORMAT else {"events", "attempts"}
        if version and needed - {name for (name,) in self.execute("SELECT name FROM sqlite_master")}:
            raise DamagedRecordError(self.path, "a table is missing")
        return int(version)

    def _migrate(self) -> None:
        version = self._version()
        if version == schema.FORMAT:
            return
        if version:
            self.copy_to(self.path.parent / BACKUP_FOLDER / f"before-format-{version + 1}.db")
        with damage_suspected(self.path):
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


def _held_a_record(folder: Path) -> bool:
    return (folder / MARKER).exists() or any((folder / BACKUP_FOLDER).glob("*.db"))


def _reading_mode(path: Path) -> str:
    if Path(f"{path}-journal").exists():
        # Killed while being created: only a writer may roll the unfinished write back.
        return "mode=rw"
    # Reading in WAL mode makes two side files. A read-only folder does not allow them, and those
    # of a read-only file would be read-only too, and block writing long after.
    return "immutable=1" if _is_read_only(path) and not Path(f"{path}-wal").exists() else "mode=ro"


def sqlite_address(path: PurePath) -> str:
    """SQLite refuses a host in the address, so that of \\\\server\\share becomes part of the path."""
    return "file:///" + quote(os.fsencode(path.as_posix().removeprefix("/")), safe="/:")


def _connect(path: Path, mode: str) -> sqlite3.Connection:
    address = f"{sqlite_address(path.absolute())}?{mode}"
    return sqlite3.connect(address, uri=True, isolation_level=None, timeout=WAIT_FOR_WRITER)
