"""Filling Progress at 100,000 attempts and at a million, and a trip through export and restore."""

import multiprocessing
import os
import shutil
import tracemalloc
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, process_time

from tests.benchmarks.sessions import Stopwatch, play
from tests.practice.histories import write_history
from tests.practice.simulation import Clock, ToyData
from trainer.drills.contract import Problem
from trainer.learning.days import study_day
from trainer.practice.exchange.export import export
from trainer.practice.exchange.restore import restore
from trainer.practice.progress.history import Only, read_history
from trainer.practice.progress.reports import read_report
from trainer.practice.record import Record
from trainer.practice.worker.jobs import Worker
from trainer.store import search_index
from trainer.store.database import BACKUP_FOLDER, Database

DAYS, A_DAY = 1000, 104
"""A few are undone, which leaves just over 100,000."""
REPEATS = 5
SEARCHES = [
    *((words, Only.ALL) for words in ("", "nowhere", "zq", "e", "2", "litz", "backgammon", "2027-03 race")),
    # Common words that never meet are the worst case: both lists are read to the end.
    *((words, Only.ALL) for words in ("race blitz", "right error", "bridge backgammon")),
    ("right", Only.MISTAKES),
    ("übung", Only.NOTED),
]


def timed(function, *arguments):
    began = perf_counter()
    function(*arguments)
    return perf_counter() - began


def fill_screen(folder, clock):
    """From a screen that does not exist yet to its figures, painted."""
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    from PySide6.QtCore import QEventLoop, qInstallMessageHandler
    from PySide6.QtWidgets import QApplication

    from trainer.ui import theme
    from trainer.ui.context import Context
    from trainer.ui.screens.progress.screen import ProgressScreen

    def fill():
        screen = ProgressScreen(context)
        screen.resize(892, 700)
        screen.show()
        while screen.report is None:
            application.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        screen.grab()

    qInstallMessageHandler(lambda *_: None)
    application = QApplication(["benchmark"])
    theme.apply("light")
    # The day's backup is made first, so that it does not run beside the measurement.
    Record.open(folder, clock).close()
    context = Context(Record.open(folder, clock), Worker(), Random(1))
    began = process_time()
    seconds = [timed(fill) for _ in range(REPEATS)]
    cpu = (process_time() - began) / REPEATS
    context.close()
    return seconds[0], median(seconds), cpu


def measure(folder, clock):
    first, usual, cpu = fill_screen(folder, clock)
    searches = [median(timed(read_history, folder, *search) for _ in range(3)) for search in SEARCHES]
    tracemalloc.start()
    read_report(folder, study_day(clock()))
    return first, usual, cpu, median(searches), max(searches), tracemalloc.get_traced_memory()[1] / 1e6


def empty_problem(drill, skill, rng):
    """Progress reads no problem, and real ones would take gigabytes."""
    return Problem(drill.key, skill, 1, "", ToyData())


def multiply(folder):
    """Ten of each attempt, copied row by row: through the log this would take many minutes."""
    shutil.rmtree(folder / BACKUP_FOLDER)
    with Database.open(folder) as database, database.writing():
        database.execute("PRAGMA cache_size = -500000")
        columns = ", ".join(list(database.db["attempts"].columns_dict)[2:])
        copies = "WITH copies(n) AS (VALUES (1), (2), (3), (4), (5), (6), (7), (8), (9))"
        database.execute(
            f"{copies} INSERT INTO events SELECT id || n, kind, at + n, subject,"
            " new, checksum(CAST(new AS BLOB))"
            " FROM (SELECT *, json_set(body, '$.id', id || n, '$.at', at + n) AS new FROM events, copies)"
            " WHERE kind = 'attempt'"
        )
        database.execute(
            f"{copies} INSERT INTO attempts SELECT id || n, at + n, {columns} FROM attempts, copies"
        )
        for table in ("search_terms", "search_texts_fts", "search_texts"):
            database.db[table].drop()
        search_index.create(database.db)


def print_row(folder, clock):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
        *seconds, megabytes = fresh.submit(measure, folder, clock).result()
    attempts = read_report(folder, study_day(clock())).answers.attempts
    print(
        f"{attempts:>10,}" + "".join(f"{each:>12.2f} s" for each in seconds) + f"{megabytes:>11.1f} MB",
        flush=True,
    )


def round_trip():
    """Real problems, few enough that restoring grades each one again."""
    with TemporaryDirectory() as scratch:
        home, file = Path(scratch, "home"), Path(scratch, "all.jsonl")
        with Record.open(home, rng=Random(1)) as record:
            play(record, Stopwatch())
        events = export(home, file).count
        seconds = timed(export, home, file), timed(restore, Path(scratch, "empty"), file)
    return [1000 * each / events for each in seconds]


def main() -> None:
    headings = ("first fill", "median fill", "its CPU", "median search", "worst search", "Python memory")
    print(f"{'attempts':>10}" + "".join(f"{heading:>14}" for heading in headings))
    with TemporaryDirectory() as scratch:
        folder, clock = Path(scratch), Clock()
        write_history(folder, clock, DAYS, A_DAY, problem_for=empty_problem)
        print_row(folder, clock)
        multiply(folder)
        print_row(folder, clock)
    print("Targets: a fill under 1 s at 100,000; at most ten times the time and memory at a million.")
    print("A search at a million takes under 0.2 s.")
    print("Export takes {:.2f} ms an event, and restore {:.2f} ms.".format(*round_trip()))


if __name__ == "__main__":
    main()
