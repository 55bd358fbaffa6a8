"""Daily backups. One is proven sound before it counts, and goes only when a newer one holds all it has."""

import os
from contextlib import suppress
from datetime import date
from itertools import count
from pathlib import Path

from trainer.atomic import PARTIAL
from trainer.store.database import BACKUP_FOLDER, FILE_NAME, Database
from trainer.store.faults import DamagedRecordError, explained
from trainer.store.log import Log
from trainer.store.salvage import readable_events

KEPT = 7
REFRESHED_UP_TO = 50_000_000
"""Bytes. A larger record is backed up only once a day, or closing the window would take too long."""
_DAILY = "trainer-????-??-??.db"


def has_backup(folder: Path, day: date) -> bool:
    # Unlike Path.exists, this does not raise where the folder is unreadable.
    return os.access(_daily(folder, day), os.F_OK)


def backups_in(folder: Path) -> list[Path]:
    """Oldest first. SetupError if their folder cannot be read."""
    place = folder / BACKUP_FOLDER
    with explained(place):
        return sorted(path for path in place.iterdir() if path.suffix == ".db") if place.exists() else []


def back_up(folder: Path, day: date) -> None:
    """Makes the day's backup, or brings it up to date. DamagedRecordError if the record is not sound."""
    target = _daily(folder, day)
    with explained(target), Database.as_it_is(folder / FILE_NAME) as record:
        earlier = [path for path in backups_in(folder) if path.match(_DAILY) and path != target]
        if not record.count("events") or _is_recent_enough(target, record):
            return
        if target.exists() and holds_more(target, record):
            target.rename(unused_name(target.parent, f"{target.stem}-kept", ".db"))
        record.copy_to(target)
        left_by_kills = [path for path in target.parent.glob(f"*{PARTIAL}*") if target.name not in path.name]
        for path in [path for path in earlier[: -(KEPT - 1)] if not holds_more(path, record)] + left_by_kills:
            path.unlink(missing_ok=True)


def holds_more(backup: Path, record: Database) -> bool:
    """Whether it has an event that the record lacks."""
    return any(readable_events(backup, Log(record).holds))


def unused_name(folder: Path, stem: str, ending: str) -> Path:
    names = (f"{stem}-{number}{ending}" for number in count(1))
    return folder / next(name for name in names if not any(folder.glob(f"{name}*")))


def _daily(folder: Path, day: date) -> Path:
    return folder / BACKUP_FOLDER / f"trainer-{day.isoformat()}.db"


def _is_recent_enough(backup: Path, record: Database) -> bool:
    last = "SELECT rowid, id FROM events ORDER BY rowid DESC LIMIT 1"
    if backup.exists():
        with suppress(DamagedRecordError), Database.as_it_is(backup) as copy:
            return copy.execute(last) == record.execute(last) or backup.stat().st_size > REFRESHED_UP_TO
    return False
