"""Long jobs: each has a line with its progress and Cancel."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QFrame, QProgressBar, QWidget

from trainer.errors import InputError, SetupError
from trainer.job import CancelledError, Job
from trainer.ui.widgets.common import button, column, label, row

T = TypeVar("T")

REFRESH_MS = 100


class Jobs(QObject):
    started = Signal(str, object)
    """The title and the Job of one that needs a line."""
    ended = Signal(object, bool)
    """The Job, and whether it succeeded."""
    _finished = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.running: dict[Job, str] = {}
        """With their titles."""
        self._threads = ThreadPoolExecutor(thread_name_prefix="job")
        self._reports: dict[Future[Any], Callable[[], None]] = {}
        self._finished.connect(self._report, Qt.ConnectionType.QueuedConnection)

    def start(
        self,
        title: str,
        work: Callable[[Job], T],
        done: Callable[[T], object],
        failed: Callable[[Exception], object],
    ) -> Job:
        """`work` runs on a thread, with its own connection to the record; the callbacks on the window's.

        `failed` gets a CancelledError after Cancel. A title is such as "Exporting to all.jsonl".
        """

        def report() -> None:
            try:
                result = future.result()
            except Exception as error:
                self.end(job, succeeded=False)
                failed(error)
                if not isinstance(error, CancelledError | InputError | SetupError):
                    raise
            else:
                self.end(job)
                done(result)

        job = self.begin(title)
        future = self._threads.submit(work, job)
        self._reports[future] = report
        future.add_done_callback(self._finished.emit)
        self.started.emit(title, job)
        return job

    def begin(self, title: str) -> Job:
        """For work that runs itself and shows its own progress, so that closing asks first. Call `end`."""
        job = Job()
        self.running[job] = title
        return job

    def end(self, job: Job, succeeded: bool = True) -> None:
        if self.running.pop(job, None):
            self.ended.emit(job, succeeded)

    def stop(self) -> None:
        """Cancels them all and waits, so that no thread outlives Qt or leaves half a file."""
        for job in self.running:
            job.cancel()
        wait(self._reports)
        self._reports.clear()
        for job in list(self.running):
            self.end(job, succeeded=False)

    def _report(self, future: Future[Any]) -> None:
        if report := self._reports.pop(future, None):
            report()


class JobLine(QFrame):
    def __init__(self, title: str, job: Job) -> None:
        super().__init__()
        self._title, self._job = title, job
        self.setProperty("kind", "job")
        self.text = label()
        self.bar = QProgressBar(textVisible=False)
        self.bar.setAccessibleName(title)
        self.cancel = button("Cancel", job.cancel)
        line = row(self.cancel, spacing=18)
        line.insertLayout(0, column(self.text, self.bar, spacing=4), stretch=1)
        line.setContentsMargins(18, 6, 10, 8)
        self.setLayout(line)
        timer = QTimer(self, interval=REFRESH_MS)
        timer.timeout.connect(self._refresh)
        timer.start()
        self._refresh()

    def _refresh(self) -> None:
        job = self._job
        count = f", {job.done:,} of {job.total:,}" if job.total else f", {job.done:,} so far" * bool(job.done)
        stage = "cancelling…" if job.cancelled else f"{job.stage}{count}" if job.stage else "starting…"
        self.text.setText(f"{self._title}: {stage}")
        self.bar.setMaximum(job.total)
        self.bar.setValue(job.done)


class JobLines(QWidget):
    """Takes no room while nothing runs."""

    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self.lines: dict[Job, JobLine] = {}
        self._column = column(spacing=0)
        self.setLayout(self._column)
        jobs.started.connect(self._add)
        jobs.ended.connect(self._remove)

    def _add(self, title: str, job: Job) -> None:
        self.lines[job] = JobLine(title, job)
        self._column.addWidget(self.lines[job])

    def _remove(self, job: Job) -> None:
        if line := self.lines.pop(job, None):
            line.hide()
            line.deleteLater()
