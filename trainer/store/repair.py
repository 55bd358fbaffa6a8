"""Rebuilding a damaged or missing record from its backups and from whatever can still be read of it."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from trainer.atomic import replacing
from trainer.english import count_of
from trainer.errors import SetupError
from trainer.job import UNWATCHED, Job
from trainer.store.backups import backups_in, unused_name
from trainer.store.database import FILE_NAME, Database
from trainer.store.faults import DamagedRecordError, explained
from trainer.store.log import Log
from trainer.store.salvage import readable_events


class Repair(NamedTuple):
    from_backups: int
    """Events."""
    from_record: int
    """Events that no backup held."""
    answers: int
    last_day: str | None
    """Of practice, by which the player can tell whether recent answers were lost."""
    kept: Path | None
    """Where the old file now is; None if it was missing."""
    unread: tuple[str, ...]
    """Why some backups could not be opened."""

    @property
    def events(self) -> int:
        return self.from_backups + self.from_record

    @property
    def summary(self) -> str:
        if not self.events:
            outcome = "No backup was found and nothing could be read, so the record starts empty."
        else:
            sources = {
                "the backups": self.from_backups,
                "what could be read of the old file": self.from_record,
            }
            used = " and ".join(source for source, events in sources.items() if events)
            outcome = f"The record was rebuilt from {used}. It holds {count_of(self.answers, 'answer')}"
            outcome += f", the last from {self.last_day}." if self.last_day else "."
        return " ".join(
            [outcome, *([f"The old file is kept as {self.kept}."] * bool(self.kept)), *self.unread]
        )


def repair(folder: Path, job: Job = UNWATCHED) -> Repair:
    """Nothing may have the record open. Until the new one is complete, the old one stays where it is."""
    path = folder / FILE_NAME
    with suppress(DamagedRecordError):
        Database.inspect(folder)
    with explained(path), Database.temporary(path) as rebuilt:
        log = Log(rebuilt)

        def add(source: Path) -> int:
            return log.merge(job.track(readable_events(source, log.holds), f"reading {source.name}"))

        # The backups come first: where an event of format 1 has changed, theirs is the earlier version.
        from_backups, unread, backups = 0, [], []
        try:
            backups = backups_in(folder)
        except SetupError as error:
            unread.append(str(error))
        for backup in backups:
            try:
                from_backups += add(backup)
            except SetupError as error:
                unread.append(str(error))
        from_record = add(path)
        with replacing(path) as partial:
            rebuilt.write_copy(partial)
            kept = _set_aside(path.resolve())
        answers, last_day = rebuilt.execute("SELECT count(*), max(day) FROM attempts")[0]
        return Repair(from_backups, from_record, answers, last_day, kept, tuple(unread))


def _set_aside(path: Path) -> Path | None:
    kept = unused_name(path.parent, "damaged", ".db")
    # The write-ahead log belongs to the old file: left here, it would be played into the new one.
    for ending in ("-wal", "-shm", "-journal", ""):
        with suppress(FileNotFoundError):
            Path(f"{path}{ending}").rename(f"{kept}{ending}")
    return kept if kept.exists() else None
