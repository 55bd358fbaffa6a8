"""From the command to a window, and the messages for when there cannot be one."""

import gc
import logging
import signal
import sys
from pathlib import Path
from random import Random
from types import TracebackType

from PySide6.QtCore import QByteArray, QLockFile, QSettings, QSize, Qt, QTimer
from PySide6.QtWidgets import QApplication, QMessageBox

from trainer.drills.solvers import Solvers
from trainer.errors import InputError, SetupError
from trainer.folders import data_folder
from trainer.practice.record import DamagedRecordError, Record, latest_backup, recover
from trainer.practice.session.plan import Plan
from trainer.practice.worker.jobs import Worker
from trainer.ui import theme
from trainer.ui.context import Context, sentence
from trainer.ui.platform import application
from trainer.ui.window import TITLE, Window

LOG_NAME = "trainer.log"
LOG_BYTES = 1_000_000
FIRST_SIZE = QSize(1280, 800)
# Time for the first picture to be drawn.
WORKER_DELAY_MS = 150
# How the event loop ends when the player agrees to rebuild a damaged record.
REBUILD = 1

log = logging.getLogger(__name__)


def run_window(plan: Plan | None) -> None:
    # Qt's loop would keep Python from ever seeing Ctrl+C. Every answer is already on disk.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    app = application()
    app.setApplicationName(TITLE)
    app.setDesktopFileName("cube-suit-trainer")
    folder = data_folder()
    try:
        lock = lock_folder(folder)
        _log_to(folder / LOG_NAME)
        news = ""
        while _show(app, folder, plan, news):
            news = _rebuild(folder)
        lock.unlock()
    except SetupError as error:
        if _is_on_screen(app) and not isinstance(error, DamagedRecordError):
            _box(sentence(error)).exec()
        raise


def lock_folder(folder: Path) -> QLockFile:
    """Keeps to one window. A lock left by a killed window is taken over."""
    lock = QLockFile(str(folder / "window.lock"))
    lock.setStaleLockTime(0)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise SetupError(f"cannot make the data folder {folder}: {error.strerror}") from error
    if lock.tryLock(0):
        return lock
    if lock.error() == QLockFile.LockError.LockFailedError:
        raise SetupError("the trainer is already open in another window; switch to that one")
    raise SetupError(f"cannot write to {folder}: the folder is read-only or the disk is full")


def _show(app: QApplication, folder: Path, plan: Plan | None, news: str) -> bool:
    """Until the window closes. True if the player wants a damaged record rebuilt."""
    try:
        record = Record.open(folder)
    except DamagedRecordError as error:
        if _is_on_screen(app) and wants_rebuild(error, folder):
            return True
        raise
    context = Context(record, Worker(low_priority=True), Random())
    try:
        window = Window(context, plan)
        catch_errors(context)
        if news:
            context.tell.emit(news)
        context.damaged.connect(lambda error: wants_rebuild(error, folder) and app.exit(REBUILD))
        return _run_at_saved_geometry(app, window, folder) == REBUILD
    finally:
        sys.excepthook = sys.__excepthook__
        context.close()


def _run_at_saved_geometry(app: QApplication, window: Window, folder: Path) -> int:
    place = QSettings(str(folder / "window.ini"), QSettings.Format.IniFormat)
    geometry = place.value("geometry")
    if not (isinstance(geometry, QByteArray) and window.restoreGeometry(geometry)):
        window.resize(window.screen().availableSize().boundedTo(FIRST_SIZE))
    window.show()
    QTimer.singleShot(WORKER_DELAY_MS, window, lambda: _start_worker(window.context))
    # What is loaded by now lives as long as the window: later collections need not walk it.
    gc.freeze()
    status = app.exec()
    place.setValue("geometry", window.saveGeometry())
    window.close()
    return status


def _start_worker(context: Context) -> None:
    def tell(why: str | None) -> None:
        if why:
            context.tell.emit(f"{sentence(why)} Boards come from the starter bank.")

    context.worker.begin()
    if context.settings.backgammon:
        context.run(Solvers.engine_problem, done=tell, failed=lambda _: None)


def catch_errors(context: Context) -> None:
    """An error in a key or a click is told and logged, and the window stays."""

    def caught(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        if isinstance(error, InputError | SetupError):
            context.report(error)
            return
        log.error("Unexpected error", exc_info=(kind, error, trace))
        where = context.record.folder / LOG_NAME
        context.tell.emit(f"Something went wrong, but your answers are safe. The details are in {where}.")

    sys.excepthook = caught


def wants_rebuild(error: DamagedRecordError, folder: Path) -> bool:
    backup = latest_backup(folder)
    source = f"the latest backup ({backup.name}) and " if backup else ""
    box = _box(str(error))
    box.setInformativeText(
        f"The trainer can start a new file from {source}whatever can still be read. "
        "The damaged file is kept beside it."
    )
    rebuild = box.addButton("Rebuild", QMessageBox.ButtonRole.AcceptRole)
    box.addButton("Not now", QMessageBox.ButtonRole.RejectRole)
    box.exec()
    return box.clickedButton() is rebuild


def _rebuild(folder: Path) -> str:
    recovery = recover(folder)
    source = f"from {recovery.backup.name}" if recovery.backup else "without a backup"
    return (
        f"The record was rebuilt {source}, and {recovery.salvaged:,} more entries were rescued. "
        f"The damaged file is kept as {recovery.kept}."
    )


def _box(text: str) -> QMessageBox:
    if not QApplication.topLevelWidgets():
        theme.apply("system")
    box = QMessageBox(QMessageBox.Icon.Warning, TITLE, text)
    box.setTextFormat(Qt.TextFormat.PlainText)
    return box


def _is_on_screen(app: QApplication) -> bool:
    """Whether anyone could see a message box and close it."""
    return app.platformName() not in ("offscreen", "minimal")


def _log_to(path: Path) -> None:
    full = path.exists() and path.stat().st_size > LOG_BYTES
    handler = logging.FileHandler(path, "w" if full else "a", encoding="utf-8", delay=True)
    logging.basicConfig(handlers=[handler], level=logging.INFO, format="%(asctime)s %(name)s %(message)s")
