"""Writing the record to a file: everything as .jsonl, the attempts as .csv, or an Anki deck."""

import errno
import shutil
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from random import Random
from tempfile import TemporaryFile
from typing import TextIO

from trainer.atomic import replacing
from trainer.drills.catalogue import drill_for, read_problem
from trainer.drills.contract import Game, Preferences, Problem
from trainer.english import count_of, listed
from trainer.errors import InputError, SetupError
from trainer.job import UNWATCHED, Job
from trainer.learning.days import system_clock
from trainer.learning.events import DealAdded, Event
from trainer.practice.exchange import archive, attempt_table
from trainer.practice.exchange.anki import Render, export_deck
from trainer.practice.library.items import Item, Kind, Library, reading_library
from trainer.practice.record import Record
from trainer.store import search, totals
from trainer.store.database import FILE_NAME, Database
from trainer.store.log import Log

EVERYTHING, ATTEMPTS, ANKI, LIST = ".jsonl", ".csv", ".apkg", ".txt"
OF_THE_RECORD = {EVERYTHING: "everything", ATTEMPTS: "attempts", ANKI: "Anki"}
OF_ITEMS = {EVERYTHING: "for another trainer", ANKI: "Anki", LIST: "IDs and holdings"}

_BAD_NAME = (errno.ENOENT, errno.ENOTDIR, errno.EISDIR, errno.ENAMETOOLONG, errno.EINVAL)


@dataclass(frozen=True, slots=True)
class Exported:
    target: Path
    count: int
    noun: str
    """What was counted: "event", "attempt", "card" or "item"."""

    @property
    def summary(self) -> str:
        return f"Wrote {count_of(self.count, self.noun)} to {self.target}."


def ending_of(target: Path, endings: Mapping[str, str] = OF_THE_RECORD) -> str:
    """Which export this name asks for. InputError if none, or if no file can have the name."""
    ending = target.suffix.lower()
    if ending not in endings:
        allowed = (f"{each} ({meaning})" for each, meaning in endings.items())
        raise InputError(f"{target} must end in {listed(allowed, 'or')}")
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


def export_items(
    folder: Path, keys: Collection[str], target: Path, render: Render | None = None, job: Job = UNWATCHED
) -> Exported:
    """As `export`, of these items of the library. A match brings its cards; no attempt is written."""
    ending = ending_of(target, OF_ITEMS)
    with reading_library(folder) as library:
        items = [item for item in library.items if item.key in keys]
        cards = library.cards_in(items)
        if ending == EVERYTHING:
            chosen = [*(item for item in items if item.kind is not Kind.CARD), *cards]
            events = [
                event
                for item in job.track(chosen, "reading", len(chosen))
                for event in _events(library, item)
            ]
            with _replacing(target, "utf-8") as stream:
                archive.write(stream, events, len(events))
            return Exported(target, len(chosen), "item")
        if not cards:
            raise InputError(f"a {ending} file holds only cards, and there is none here")
        record = Record(folder, library.log, system_clock, Random())
        if ending == ANKI:
            assert render
            only = {card.key for card in cards}
            return Exported(target, export_deck(record, target, render, job, only), "card")
        with _replacing(target, "utf-8") as stream:
            for problem in job.track(library.problems_in(cards), "writing", len(cards)):
                stream.write(_as_pasted(read_problem(problem), record.settings.preferences) + "\n")
        return Exported(target, len(cards), "card")


def write_bytes(target: Path, content: bytes) -> None:
    with _explained(target), replacing(target) as partial:
        partial.write_bytes(content)


def _events(library: Library, item: Item) -> Iterator[Event]:
    if item.kind is Kind.CARD:
        yield library.card(item)
    elif deal := library.log.latest(DealAdded, item.id):
        yield deal
    else:
        yield from library.log.match_parts(item.id)
    yield from library.log.labels_of(item.key)


def _as_pasted(problem: Problem, preferences: Preferences) -> str:
    """A holding's caption names its goal too."""
    drill = drill_for(problem.drill)
    problem = drill.tailor(problem, preferences)
    return drill.caption(problem) if drill.listing.game is Game.BRIDGE else drill.clipboard(problem)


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
