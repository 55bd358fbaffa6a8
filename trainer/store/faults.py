"""What can go wrong with the record, in words for the player."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from trainer.errors import SetupError


class DamagedRecordError(SetupError):
    """The file is kept as it is. `backups.recover` sets it aside and starts from the latest backup."""

    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(f"{path} is damaged ({cause}). It has been left as it is.")


class NewerRecordError(SetupError):
    def __init__(self, path: Path) -> None:
        super().__init__(
            f"{path} was written by a newer version of the trainer and has been left as it is. "
            "Update the trainer to open it."
        )


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turns trouble with this file or its disk into a SetupError. Bugs pass through."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        fault = _database_fault(path, error)
        if fault is None:
            raise
        raise fault from error
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise _disk_full(path) from error
        if error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
            raise read_only(path) from error
        raise SetupError(f"Cannot use {error.filename or path}: {error.strerror}.") from error


def read_only(path: Path) -> SetupError:
    return SetupError(
        f"Cannot write to {path}: the file or its folder is read-only. Nothing has been changed. "
        "Allow writing there, or set TRAINER_HOME to another folder."
    )


def _disk_full(path: Path) -> SetupError:
    return SetupError(
        f"Cannot save to {path}: the disk is full. What was saved before is safe. "
        "Free some space and try again."
    )


def _database_fault(path: Path, error: sqlite3.DatabaseError) -> SetupError | None:
    # The low byte of an extended result code is its primary code.
    match getattr(error, "sqlite_errorcode", 0) & 0xFF:
        case sqlite3.SQLITE_FULL:
            return _disk_full(path)
        case sqlite3.SQLITE_IOERR:
            return SetupError(
                f"Cannot use {path}: the disk is full or failing. What was saved before is unchanged."
            )
        case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_PERM:
            return read_only(path)
        case sqlite3.SQLITE_CANTOPEN:
            return SetupError(f"Cannot open {path}: it is not a file that you may read and write.")
        case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
            return DamagedRecordError(path, str(error))
        case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
            return SetupError(f"Another program is writing to {path}. Try again when it has finished.")
    # These have no result code of their own.
    if str(error).startswith("Could not decode"):
        return DamagedRecordError(path, "some of its text is garbled")
    if str(error).startswith(("no such table", "no such column")) or "has no column named" in str(error):
        return DamagedRecordError(path, str(error))
    return None
