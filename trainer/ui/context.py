"""What every screen is handed: the record, the worker, and the signals that screens share."""

from __future__ import annotations

import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, InvalidStateError, ThreadPoolExecutor
from contextlib import suppress
from importlib import import_module
from random import Random
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from trainer.errors import InputError, SetupError
from trainer.job import CancelledError, Job
from trainer.practice.record import DamagedRecordError, Record
from trainer.practice.settings import Settings
from trainer.practice.worker.jobs import Priority, Worker
from trainer.practice.worker.supply import Supply
from trainer.ui.jobs import Jobs

T = TypeVar("T")

SWITCH_INTERVAL = 0.0005
"""Seconds. By default the window would wait 5 ms for a busy thread after each call into Qt or SQLite."""


def sentence(error: object) -> str:
    """An error's message as the window shows it."""
    text = error.finding if isinstance(error, DamagedRecordError) else str(error)
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "?")) else ".")


class Context(QObject):
    settings_changed = Signal()
    record_changed = Signal()
    """Emit after writing to the record."""
    practise = Signal(object)
    """Emit with a Plan to start that session."""
    reopen = Signal(str)
    """Emit with an attempt's id to show it again."""
    play_match = Signal(object)
    """Emit with a MatchPlan to play that cube match."""
    open_match = Signal(str)
    """Emit with a match's id to show its report."""
    open_unit = Signal(object)
    """Emit with a Unit of the course to show its lesson."""
    open_deal = Signal(str)
    """Emit with a deal's id to show it in Analyse."""
    tell = Signal(str)
    """Emit to show a line at the top of the window."""
    damaged = Signal(object)
    """Carries the DamagedRecordError, so that a repair can be offered."""
    closing = Signal()
    """The window is closing: save or stop what is under way."""
    _finished = Signal(object)

    def __init__(self, record: Record, worker: Worker, rng: Random) -> None:
        super().__init__()
        self.record = record
        self.worker = worker
        self.rng = rng
        self.supply = Supply(worker, rng)
        self.jobs = Jobs()
        self._second_thread = ThreadPoolExecutor(1, "meanwhile")
        self._is_closed = False
        self._has_numpy = "numpy" in sys.modules
        sys.setswitchinterval(SWITCH_INTERVAL)
        self._awaited: dict[Future[Any], Callable[[], None]] = {}
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def settings(self) -> Settings:
        return self.record.settings

    def change_settings(self, **changes: Any) -> None:
        try:
            self.record.change_settings(**changes)
        except SetupError as error:
            self.report(error)
        self.settings_changed.emit()

    def report(self, error: Exception) -> None:
        """Tell the player of an InputError or a SetupError."""
        self.tell.emit(sentence(error))
        if isinstance(error, DamagedRecordError):
            self.damaged.emit(error)

    def run(
        self,
        function: Callable[..., T],
        *arguments: Any,
        done: Callable[[T], object],
        failed: Callable[[Exception], object] | None = None,
        priority: Priority = Priority.SCREEN,
        timeout: float = 60,
    ) -> Future[T]:
        """Run `function(solvers, *arguments)` in the worker; the callbacks come on the window's thread.

        Without `failed`, the player is told of an InputError or a SetupError.
        """
        future = self.worker.submit(function, *arguments, priority=priority, timeout=timeout)
        return self._await(future, done, failed)

    def in_background(
        self,
        function: Callable[[], T],
        done: Callable[[T], object],
        failed: Callable[[Exception], object] | None = None,
    ) -> Future[T]:
        """As `run`, for short reading on a thread, with its own connection. Long work goes to `jobs`."""
        future: Future[T] = Future()

        def work() -> None:
            with suppress(InvalidStateError):
                try:
                    future.set_result(function())
                except Exception as error:
                    future.set_exception(error)

        threading.Thread(target=work, daemon=True).start()
        return self._await(future, done, failed)

    def meanwhile(self, function: Callable[[], T], done: Callable[[T], object]) -> Future[T]:
        """As `run`, for loading and explaining. They take turns on one thread, and share its caches."""
        future = Future[T]() if self._is_closed else self._second_thread.submit(function)
        return self._await(future, done, None)

    def after_numpy(self, work: Callable[[], object]) -> None:
        """The first picture does without numpy, and loading it on this thread would stall the window."""

        def loaded(_: object) -> None:
            self._has_numpy = True
            work()

        if not self._has_numpy:
            self.meanwhile(lambda: import_module("numpy"), loaded)
        elif not self._is_closed:
            work()

    def start_job(self, title: str, work: Callable[[Job], str]) -> None:
        """A long job that ends by telling the player what it returns, or why it failed."""

        def failed(error: Exception) -> None:
            if isinstance(error, CancelledError):
                self.tell.emit(f"{title} was cancelled.")
            else:
                self.report(error)

        self.jobs.start(title, work, self.tell.emit, failed)

    def cancel(self, future: Future[Any]) -> None:
        """No callback follows, even if the job has just finished."""
        self._awaited.pop(future, None)
        future.cancel()

    def close(self) -> None:
        self._is_closed = True
        self.jobs.stop()
        for future in list(self._awaited):
            self.cancel(future)
        self._second_thread.shutdown()
        self.worker.close()
        self.record.close()

    def _await(
        self, future: Future[T], done: Callable[[T], object], failed: Callable[[Exception], object] | None
    ) -> Future[T]:
        def report() -> None:
            try:
                result = future.result()
            except Exception as error:
                expected = isinstance(error, InputError | SetupError)
                if failed:
                    failed(error)
                elif expected:
                    self.report(error)
                if not expected:
                    raise
            else:
                done(result)

        self._awaited[future] = report
        future.add_done_callback(self._finished.emit)
        return future

    def _deliver(self, future: Future[Any]) -> None:
        report = self._awaited.pop(future, None)
        if report and not future.cancelled():
            report()
