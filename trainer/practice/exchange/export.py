"""Writing the record to a file: everything as .jsonl, the attempts as .csv, or an Anki deck."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import TextIO

from trainer.english import count_of
from trainer.errors import InputError, SetupError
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


def export(folder: Path, target: Path, render: Render | None = None) -> Exported:
    """On a connection of its own, so any thread may call it. An Anki deck needs `render` for its diagrams."""
    ending = ending_of(target)
    with Database.read(folder / FILE_NAME) as database, database.snapshot():
        if ending == ANKI:
            assert render
            record = Record(folder, Log(database), system_clock, Random())
            return Exported(target, export_deck(record, target, render), "card")
        if ending == ATTEMPTS:
            # Without the byte-order mark, Excel garbles suit symbols and accents.
            with _replacing(target, "utf-8-sig") as stream:
                return Exported(target, attempt_table.write(stream, search.every(database)), "attempt")
        total = totals.events(database)
        with _replacing(target, "utf-8") as stream:
            archive.write(stream, Log(database).events(), total)
        return Exported(target, total, "event")


@contextmanager
def _replacing(target: Path, encoding: str) -> Iterator[TextIO]:
    """A file to write, which takes the target's place once it is whole and on the disk."""
    real = target.resolve()
    partial = real.with_name(f".export-{os.urandom(4).hex()}.partial")
    with _explained(target):
        try:
            with partial.open("x", encoding=encoding, newline="") as stream:
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            partial.replace(real)
        finally:
            partial.unlink(missing_ok=True)


@contextmanager
def _explained(target: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        fault = InputError if error.errno in _BAD_NAME else SetupError
        raise fault(f"cannot write {target}: {(error.strerror or str(error)).lower()}") from error
