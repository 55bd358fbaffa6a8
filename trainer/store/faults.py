"""What can go wrong with the record, in words for the player."""

import errno
import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from trainer.errors import SetupError

REPAIR_ADVICE = "`trainer repair` rebuilds it from the backups and from what can still be read."
# SQLite reports these without a result code of their own.
_SIGNS_OF_DAMAGE = ("no such ", "has no column named", "file format", "vtable constructor failed")


class DamagedRecordError(SetupError):
    """The file is left as it is, for `repair`."""

    def __init__(self, path: Path, cause: str, state: str = "damaged") -> None:
        self.finding = f"{path} is {state} ({cause})."
        """The message without the advice, which differs in the window."""
        super().__init__(f"{self.finding} {REPAIR_ADVICE}")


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
        place = Path(error.filename or path)
        for each in (*reversed(place.parents), place):
            if error.errno == errno.EACCES and os.access(each, os.F_OK) and not os.access(each, os.R_OK):
                raise SetupError(f"Cannot open {each}: you do not have permission to read it.") from error
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise _disk_full(path) from error
        if error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
            raise read_only(path) from error
        raise SetupError(f"Cannot use {error.filename or path}: {error.strerror}.") from error


@contextmanager
def damage_suspected(path: Path) -> Iterator[None]:
    """For reading a file that is not yet known to be sound. A garbled table can cause any of these."""
    try:
        with explained(path):
            yield
    except (sqlite3.Error, UnicodeError, MemoryError) as error:
        raise DamagedRecordError(path, "its tables cannot be read") from error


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
            if all(os.access(place, os.W_OK) for place in (path.parent, *path.parent.glob(f"{path.name}*"))):
                return DamagedRecordError(path, "its header forbids writing")
            return read_only(path)
        case sqlite3.SQLITE_CANTOPEN:
            return SetupError(f"Cannot open {path}: it is not a file that you may read and write.")
        case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
            return DamagedRecordError(path, "part of it is garbled or cut off")
        case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
            return SetupError(f"Another program is writing to {path}. Try again when it has finished.")
    if str(error).startswith("Could not decode"):
        return DamagedRecordError(path, "some of its text is garbled")
    if any(sign in str(error) for sign in _SIGNS_OF_DAMAGE):
        return DamagedRecordError(path, str(error))
    return None
