"""Opening and searching the Library with 5,000 cards, each in a collection and half of them tagged."""

import os
from dataclasses import replace
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import median
from subprocess import check_call
from sys import executable
from tempfile import TemporaryDirectory
from time import perf_counter, thread_time

from PySide6.QtWidgets import QApplication

from trainer.practice.record import Record
from trainer.practice.worker.jobs import Worker
from trainer.ui.context import Context
from trainer.ui.window import Window

CARDS = 5000
REPEATS = 5


def write_library(folder):
    from tests.practice.library.cards import fill, items, write
    from trainer.learning.events import Facet
    from trainer.practice.library.changes import relabelling

    with Record.open(folder) as record:
        fill(record)
        models = [record.log.own_card(item.key) for item in items(record)]
        copies = zip(range(CARDS - len(models)), cycle(models))
        record.log.merge(replace(card, **record.stamp(), card=f"{card.card}{at}") for at, card in copies)
        cards = items(record)
        for number in range(10):
            write(record, relabelling(cards[number::10], Facet.COLLECTION, f"Chapter {number}"))
        write(record, relabelling(cards[::2], Facet.TAG, "hard"))


def timed(window, action):
    """Until it is painted: by the clock, and in CPU time of the window's thread."""
    began, cpu = perf_counter(), thread_time()
    action()
    window.repaint()
    return perf_counter() - began, thread_time() - cpu


def report(name, times):
    clock, cpu = map(median, zip(*times, strict=True))
    print(f"{name}: {clock:.3f} s ({cpu:.3f} s of CPU)")


def measure(folder):
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    application = QApplication(["benchmark"])
    context = Context(Record.open(Path(folder)), Worker(), Random(1))
    window = Window(context)
    window.resize(1024, 700)
    window.show()
    application.processEvents()
    began = perf_counter()
    report("First opening, with its imports (target 0.3 s)", [timed(window, lambda: window.go_to("Library"))])
    screen = window.screen_named("Library")
    assert len(screen.list.items) == CARDS
    while not all(map(screen.list.scene_of, screen.list.items[:6])):
        application.thread().msleep(5)
        application.processEvents()
    print(f"Its thumbnails, from the same start: {perf_counter() - began:.3f} s")
    openings = []
    for _ in range(REPEATS):
        window.go_to("Settings")
        context.record.suspend("cube-action", "level", on=not context.record.suspended())
        openings.append(timed(window, lambda: window.go_to("Library")))
    report("Opening again, after a change to the record", openings)
    report("The first letter of a search", [timed(window, lambda: screen.search.setText("a"))])
    report("A further letter", [timed(window, lambda: screen.search.setText("aw"))])
    report("Removing a card", [timed(window, screen.remove_chosen) for _ in range(REPEATS)])
    report("Undoing that", [timed(window, screen.undo) for _ in range(REPEATS)])
    context.close()


def main():
    with TemporaryDirectory() as folder:
        write_library(Path(folder))
        # A fresh process, in which no drill is loaded yet.
        check_call([executable, "-c", f"from tests.benchmarks.library import measure; measure({folder!r})"])
