"""Daily backups, and starting again from one when the record is damaged."""

import contextlib
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from trainer.errors import SetupError
from trainer.learning.events import Event
from trainer.store.database import BACKUP_FOLDER, FILE_NAME, Database
from trainer.store.faults import DamagedRecordError, explained
from trainer.store.log import Log

KEPT = 7
COPIED_AT_WILL = 50_000_000
"""Bytes. A larger record is backed up only once a day, or closing the window would take too long."""
_DAILY = "trainer-????-??-??.db"


@dataclass(frozen=True, slots=True)
class Recovery:
    kept: Path
    """Where the damaged file now is."""
    backup: Path | None
    """What the record was rebuilt from; None if there was no sound backup."""
    salvaged: int
    """Events that were not in the backup but could still be read from the damaged file."""


def daily_backup(folder: Path, day: date) -> Path:
    return folder / BACKUP_FOLDER / f"trainer-{day.isoformat()}.db"


def back_up(folder: Path, day: date) -> None:
    """Makes the day's backup, or brings it up to date. A damaged or shorter record never displaces it."""
    path, target = folder / FILE_NAME, daily_backup(folder, day)
    if target.exists() and target.stat().st_size > COPIED_AT_WILL:
        return
    if _length(path) <= _backed_up(target):
        return
    with Database.read(path) as database:
        database.verify()
        database.copy_to(target)
    with explained(target):
        others = sorted(path for path in target.parent.glob(_DAILY) if path != target)
        left_by_kills = [path for path in target.parent.glob("*.partial*") if target.name not in path.name]
        for path in others[: -(KEPT - 1)] + left_by_kills:
            path.unlink(missing_ok=True)


def latest_backup(folder: Path) -> Path | None:
    """The newest one that is sound."""
    found = (folder / BACKUP_FOLDER).glob("*.db")
    for path in sorted(found, key=lambda path: (path.stat().st_mtime, path.name), reverse=True):
        with contextlib.suppress(SetupError), Database.read(path) as database:
            database.verify()
            return path
    return None


def recover(folder: Path) -> Recovery:
    """Sets the record aside under another name, and rebuilds it from the latest backup and what is readable.

    Nothing may have the record open. Until the new one is complete, the old one stays where it is.
    """
    path, backup = folder / FILE_NAME, latest_backup(folder)
    with explained(path), TemporaryDirectory(dir=folder, prefix="recovering-") as scratch:
        if backup:
            shutil.copyfile(backup, Path(scratch, FILE_NAME))
        with Database.open(Path(scratch)) as rebuilt:
            salvaged = Log(rebuilt).merge(_readable_events(path))
        kept = _set_aside(path)
        rebuilt.path.replace(path)
    return Recovery(kept, backup, salvaged)


def _length(path: Path) -> int:
    with Database.read(path) as database:
        return int(database.value("SELECT max(rowid) FROM events") or 0)


def _backed_up(backup: Path) -> int:
    try:
        return _length(backup)
    except DamagedRecordError:
        return 0


def _readable_events(path: Path) -> Iterator[Event]:
    with contextlib.suppress(DamagedRecordError), Database.read(path) as damaged:
        yield from Log(damaged).salvage()


def _set_aside(path: Path) -> Path:
    names = (path.with_name(f"damaged-{number}.db") for number in count(1))
    kept = next(name for name in names if not name.exists())
    # The WAL belongs to the old file: left here, it would be played into the new one.
    for ending in ("-wal", "-shm", ""):
        with contextlib.suppress(FileNotFoundError):
            Path(f"{path}{ending}").rename(f"{kept}{ending}")
    return kept
