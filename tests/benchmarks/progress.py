"""Filling Progress at 100,000 attempts and at a million, and a trip through export and restore."""

import multiprocessing
import os
import tracemalloc
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from tests.benchmarks.sessions import Stopwatch, play
from tests.practice.histories import write_history
from tests.practice.simulation import Clock
from trainer.drills.contract import Problem
from trainer.learning.days import study_day
from trainer.practice.coach import Coach
from trainer.practice.export import export
from trainer.practice.history import read_history
from trainer.practice.reports import read_report
from trainer.practice.restore import restore
from trainer.practice.worker import Worker

SIZES = (100_000, 1_000_000)
DAYS = 1000
REPEATS = 5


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
    Coach.open(folder, clock).close()
    context = Context(Coach.open(folder, clock), Worker(), Random(1))
    seconds = [timed(fill) for _ in range(REPEATS)]
    context.close()
    return seconds[0], median(seconds)


def measure(attempts):
    with TemporaryDirectory() as scratch:
        folder, clock = Path(scratch), Clock()
        # Progress reads no problem, so empty ones keep a million attempts within a gigabyte or two.
        write_history(
            folder,
            clock,
            DAYS,
            attempts // DAYS,
            problem_for=lambda drill, skill, _: Problem(drill.key, skill, 1, "", {}),
        )
        first, again = fill_screen(folder, clock)
        search = timed(read_history, folder, "nowhere")
        tracemalloc.start()
        read_report(folder, study_day(clock()))
        return first, again, search, tracemalloc.get_traced_memory()[1] / 1e6


def round_trip():
    """Real problems, as restoring reopens each one."""
    with TemporaryDirectory() as scratch:
        home, file = Path(scratch, "home"), Path(scratch, "all.jsonl")
        with Coach.open(home, rng=Random(1)) as coach:
            play(coach, Stopwatch())
        events = export(home, file).count
        seconds = timed(export, home, file), timed(restore, Path(scratch, "empty"), file)
    return [1000 * each / events for each in seconds]


def main() -> None:
    print(
        f"{'attempts':>10}{'first fill':>13}{'median fill':>13}{'fruitless search':>18}{'Python memory':>15}"
    )
    for attempts in SIZES:
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
            first, again, search, megabytes = fresh.submit(measure, attempts).result()
        print(
            f"{attempts:>10,}{first:>11.2f} s{again:>11.2f} s{search:>16.2f} s{megabytes:>12.1f} MB",
            flush=True,
        )
    print("Targets: a fill under 1 s at 100,000; at most ten times the time and memory at a million.")
    print("Export takes {:.2f} ms an event, and restore {:.2f} ms.".format(*round_trip()))


if __name__ == "__main__":
    main()
