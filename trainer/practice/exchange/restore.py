"""Merging an export or a backup into the record. The whole file is checked before anything changes."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from trainer.drills.catalogue import drill_for, read_problem
from trainer.drills.contract import Grade
from trainer.drills.solvers import Solvers
from trainer.errors import InputError, SetupError
from trainer.job import UNWATCHED, CancelledError, Job
from trainer.learning.events import Attempt, CardAdded, MatchPart
from trainer.practice.exchange import archive
from trainer.practice.own_games.kept_matches import turns_in
from trainer.store.database import FILE_NAME, Database
from trainer.store.faults import DamagedRecordError
from trainer.store.log import Log

SEALED_SAMPLE = 100
"""Grading again may mean solving again. A problem with a sound checksum can only be out of step with this
version, as all from its solver would be, so this many of each drill and solver are tried."""
_DATABASE_MARK = b"SQLite format 3\0"


@dataclass(frozen=True, slots=True)
class Restored:
    events: int
    """In the file."""
    added: int

    @property
    def summary(self) -> str:
        if not self.added:
            return "Nothing was added: the record already holds everything in that file."
        return f"Added {self.added:,} of the file's {self.events:,} events to the record."


def restore(folder: Path, source: Path, job: Job = UNWATCHED) -> Restored:
    """Reads the file twice, to check it and to merge it, so that it need not fit in memory.

    It has its own connection, so any thread may call it.
    """
    events = _check(folder, source, job)
    with Database.open(folder) as database:
        try:
            merging = job.track((found.event for found in _read(source)), "merging", events)
            return Restored(events, Log(database).merge_in_batches(merging))
        except CancelledError:
            raise CancelledError(
                "What was merged so far stays; restore the file again for the rest."
            ) from None


def _check(folder: Path, source: Path, job: Job) -> int:
    """Counts the file's events, and tries the problems that the record does not hold yet."""
    events = 0
    seen: Counter[tuple[str, str]] = Counter()
    solvers = Solvers(bank_only=True)
    Database.inspect(folder)
    with Database.as_it_is(folder / FILE_NAME) as database:
        for event, place, sealed in job.track(_read(source), "checking the file"):
            events += 1
            if isinstance(event, MatchPart):
                turns_in(event, f"{source}, {place}")
            if not isinstance(event, Attempt | CardAdded) or Log(database).holds(event.id):
                continue
            maker = event.drill, event.problem["solver"]
            seen[maker] += 1
            if not sealed or seen[maker] <= SEALED_SAMPLE:
                _check_reopens(event, solvers, f"{source}, {place}")
    return events


def _read(source: Path) -> Iterator[archive.Found]:
    """Whatever is wrong with the file is bad input."""
    try:
        if _is_database(source):
            with Database.as_it_is(source) as backup, backup.snapshot():
                backup.verify()
                yield from (archive.Found(event, f"event {event.id}") for event in Log(backup).events())
        else:
            yield from archive.read(source)
    except OSError as error:
        raise InputError(f"cannot read {source}: {error.strerror}") from error
    except DamagedRecordError as error:
        raise InputError(error.finding) from error
    except SetupError as error:
        raise InputError(str(error)) from error


def _is_database(source: Path) -> bool:
    if source.exists() and not source.is_file():
        raise InputError(f"{source} is {'a folder, ' if source.is_dir() else ''}not a file")
    with source.open("rb") as stream:
        return stream.read(len(_DATABASE_MARK)) == _DATABASE_MARK


def _check_reopens(event: Attempt | CardAdded, solvers: Solvers, where: str) -> None:
    """The log is append-only, so a problem that cannot be shown would trouble every later session."""
    try:
        problem = read_problem(event.problem)
        if problem.drill != event.drill:
            raise InputError("it belongs to another drill")
        drill = drill_for(problem.drill)
        if event.game != drill.listing.game:
            raise InputError(f"its game must be {drill.listing.game.value!r}, not {event.game!r}")
        drill.fingerprint(problem)
        drill.step(problem, (), solvers)
        if isinstance(event, Attempt) and not isinstance(drill.step(problem, event.answers, solvers), Grade):
            raise InputError("its answers are incomplete")
    except InputError as error:
        raise InputError(f"{where}: the problem cannot be reopened: {error}") from error
    except (ArithmeticError, AssertionError, AttributeError, LookupError, TypeError, ValueError) as error:
        # A drill trusts its own data, so a part that is missing or garbled may fail in any of these ways.
        raise InputError(f"{where}: the problem cannot be reopened: part of it is damaged") from error
