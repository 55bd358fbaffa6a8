"""The process that runs the engine and other slow work, so that a crash or a hang costs one job."""

from __future__ import annotations

import itertools
import logging
import queue
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, InvalidStateError, wait
from contextlib import suppress
from dataclasses import dataclass, field
from enum import IntEnum
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar

from trainer.errors import SetupError
from trainer.job import CancelledError, Job

if TYPE_CHECKING:
    from trainer.practice.worker.process import Process

T = TypeVar("T")

# A cancelled job may finish if it is quick: that is cheaper than starting a new process.
CANCEL_GRACE = 1.0
POLL_SECONDS = 0.1
# An engine that takes this many workers down within a minute is left out for some seconds.
CRASHES_TO_GIVE_UP = 3
ENGINE_PAUSE = 120

log = logging.getLogger(__name__)


class Priority(IntEnum):
    SCREEN = 1
    REFILL = 2
    BACKGROUND = 3


class WorkerLostError(SetupError):
    """The worker died or hung during a job."""


@dataclass(order=True)
class _Job:
    priority: int
    number: int
    call: tuple[Callable[..., Any], tuple[Any, ...]] | None = field(default=None, compare=False)
    """None ends the worker."""
    timeout: float = field(default=0, compare=False)
    future: Future[Any] = field(default_factory=Future, compare=False)


def _start(use_engine: bool, low_priority: bool, forked: bool = False) -> Process:
    # The first picture comes before any process, and need not wait for `multiprocessing` to load.
    from trainer.practice.worker.process import Process

    return Process(use_engine, low_priority, forked)


class Worker:
    """Runs `function(solvers, *arguments)` in another process, one job at a time, most urgent first.

    The process starts with the first job. A `polite` one yields the processor to the window, and does not
    start before `begin`, so that it never competes with the first picture.
    """

    def __init__(self, low_priority: bool = False) -> None:
        self.on_lost: Callable[[], None] = lambda: None
        """Called, on another thread, each time the process has to be replaced."""
        self.on_engine_paused: Callable[[], None] = lambda: None
        self._polite = low_priority
        self._jobs: queue.PriorityQueue[_Job] = queue.PriorityQueue()
        self._numbers = itertools.count()
        self._process: Process | None = None
        self._crashes: list[float] = []
        self._paused_until: float | None = None
        self._closed = False
        self._begun = threading.Event()
        if not low_priority:
            self.begin()
        self._thread = threading.Thread(target=self._dispatch, name="worker", daemon=True)
        self._thread.start()

    @classmethod
    def several(cls, count: int) -> list[Worker]:
        """For a command. A process with one thread can safely fork, which saves importing all again."""
        can_fork = sys.platform == "linux" and len(list(Path("/proc/self/task").glob("*"))) == 1
        forked = [_start(use_engine=True, low_priority=False, forked=True) for _ in range(count * can_fork)]
        workers = [cls() for _ in range(count)]
        for worker, process in zip(workers, forked, strict=False):
            worker._process = process
        return workers

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def pid(self) -> int | None:
        current = self._process
        return current.process.pid if current else None

    def begin(self) -> None:
        self._begun.set()

    def submit(
        self,
        function: Callable[..., T],
        *arguments: Any,
        priority: Priority = Priority.SCREEN,
        timeout: float = 60,
    ) -> Future[T]:
        job = _Job(priority, next(self._numbers), (function, arguments), timeout)
        if self._closed:
            job.future.cancel()
        else:
            self._jobs.put(job)
        return job.future

    def run(self, function: Callable[..., T], *arguments: Any, timeout: float = 60) -> T:
        return self.submit(function, *arguments, timeout=timeout).result()

    def run_for(self, job: Job, function: Callable[..., T], *arguments: Any, timeout: float = 300) -> T:
        """A step of a long job: it waits behind the window's needs, and Cancel does not wait for it."""
        future = self.submit(function, *arguments, priority=Priority.BACKGROUND, timeout=timeout)
        while not (wait([future], POLL_SECONDS).done or future.cancelled()):
            if job.cancelled:
                future.cancel()
                raise CancelledError
        return future.result()

    def cancel(self, future: Future[Any]) -> None:
        """Works on a running job too."""
        future.cancel()

    def close(self) -> None:
        self._closed = True
        self._jobs.put(_Job(0, next(self._numbers)))
        self.begin()
        if current := self._process:
            current.process.kill()
        self._thread.join()
        while not self._jobs.empty():
            self._jobs.get().future.cancel()

    def _dispatch(self) -> None:
        self._begun.wait()
        while (job := self._jobs.get()).call is not None:
            if job.future.cancelled():
                continue
            # A future stays pending while it runs, so that it can be cancelled at any moment.
            with suppress(InvalidStateError):
                try:
                    job.future.set_result(self._outcome(job))
                except Exception as error:
                    job.future.set_exception(error)
        self._end_process()

    def _outcome(self, job: _Job) -> Any:
        if self._process and not self._process.process.is_alive():
            self._replace("ended while idle")
        if self._paused_until is not None and time.monotonic() >= self._paused_until:
            self._paused_until = None
            self._end_process()
        try:
            current = self._process = self._process or _start(self._paused_until is None, self._polite)
            current.pipe.send(job.call)
            if not self._await_reply(current, job):
                self._end_process()
                job.future.cancel()
                return None
            succeeded, value = current.pipe.recv()
        except (EOFError, OSError) as error:
            if self._closed:
                job.future.cancel()
                return None
            cause = "stopped answering" if isinstance(error, TimeoutError) else "ended unexpectedly"
            self._replace(cause)
            raise WorkerLostError(f"the analysis process {cause}") from error
        if not succeeded:
            raise value
        return value

    def _await_reply(self, current: Process, job: _Job) -> bool:
        """False if the job is no longer wanted. Counts polls: the clock jumps when a laptop sleeps."""
        waited = unwanted = 0.0
        while not current.pipe.poll(POLL_SECONDS):
            waited += POLL_SECONDS
            unwanted += POLL_SECONDS * job.future.cancelled()
            if self._closed or unwanted > CANCEL_GRACE:
                return False
            if waited > job.timeout:
                raise TimeoutError
        return True

    def _replace(self, cause: str) -> None:
        log.info("The worker %s", cause)
        self._end_process()
        now = time.monotonic()
        self._crashes = [*(moment for moment in self._crashes if now - moment < 60), now]
        self.on_lost()
        if len(self._crashes) >= CRASHES_TO_GIVE_UP:
            self._paused_until = now + ENGINE_PAUSE
            self.on_engine_paused()

    def _end_process(self) -> None:
        current, self._process = self._process, None
        if current:
            current.end()
