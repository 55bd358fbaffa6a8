"""Writing the record to a file: everything as .jsonl, the attempts as .csv, or an Anki deck."""

import errno
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from random import Random
from tempfile import TemporaryFile
from typing import TextIO

from trainer.atomic import replacing
from trainer.english import count_of
from trainer.errors import InputError, SetupError
from trainer.job import UNWATCHED, Job
from trainer.learning.days import system_clock
from trainer.practice.exchange import archive, attempt_table
from trainer.practice.exchange.anki import Render, export_deck
from trainer.practice.record import Record
from trainer.store import search, totals
from trainer.store.database import FILE_NAME, Database
from trainer.store.log import Log

EVERYTHING, ATTEMPTS, ANKI = ".jsonl", ".csv", ".apkg"

_BAD_NAME = (errno.ENOENT, errno.ENOTDIR, errno.EISDIR, errno.ENAMETOOLONG, errno.EINVAL)


@dataclass(frozen=True, slots=True)
class Exported:
    target: Path
    count: int
    noun: str
    """What was counted: "event", "attempt" or "card"."""

    @property
    def summary(self) -> str:
        return f"Wrote {count_of(self.count, self.noun)} to {self.target}."


def ending_of(target: Path) -> str:
    """Which export this name asks for. InputError if none, or if no file can have the name."""
    ending = target.suffix.lower()
    if ending not in (EVERYTHING, ATTEMPTS, ANKI):
        raise InputError(f"{target} must end in .jsonl (everything), .csv (attempts) or .apkg (Anki)")
    with _explained(target):
        if target.is_dir():
            raise InputError(f"{target} is a folder, not a file")
        if not target.parent.is_dir():
            raise InputError(f"cannot write {target}: there is no folder {target.parent}")
    return ending


def export(folder: Path, target: Path, render: Render | None = None, job: Job = UNWATCHED) -> Exported:
    """On a connection of its own, so any thread may call it. An Anki deck needs `render` for its diagrams."""
    ending = ending_of(target)
    with Database.read(folder / FILE_NAME) as database, database.snapshot():
        if ending == ANKI:
            assert render
            record = Record(folder, Log(database), system_clock, Random())
            return Exported(target, export_deck(record, target, render, job), "card")
        if ending == ATTEMPTS:
            # Without the byte-order mark, Excel garbles suit symbols and accents.
            with _replacing(target, "utf-8-sig") as stream:
                attempts = job.track(search.every(database), "writing", database.count("attempts"))
                return Exported(target, attempt_table.write(stream, attempts), "attempt")
        total = totals.events(database)
        with _replacing(target, "utf-8") as stream:
            archive.write(stream, job.track(Log(database).events(), "writing", total), total)
        return Exported(target, total, "event")


@contextmanager
def _replacing(target: Path, encoding: str) -> Iterator[TextIO]:
    """A file to write. It has no name until it is whole, so that even a kill leaves nothing behind."""
    with _explained(target), TemporaryFile(dir=target.parent) as unnamed:
        with open(unnamed.fileno(), "w", encoding=encoding, newline="", closefd=False) as stream:
            yield stream
        unnamed.seek(0)
        with replacing(target) as partial, partial.open("wb") as copy:
            shutil.copyfileobj(unnamed, copy)


@contextmanager
def _explained(target: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        fault = InputError if error.errno in _BAD_NAME else SetupError
        raise fault(f"cannot write {target}: {(error.strerror or str(error)).lower()}") from error
