"""From the command to a window, and the messages for when there cannot be one."""

import logging
import signal
import sys
from functools import partial
from pathlib import Path
from random import Random
from types import TracebackType

from PySide6.QtCore import QByteArray, QSettings, QSize, Qt, QTimer
from PySide6.QtWidgets import QApplication

from trainer.drills.catalogue import CATALOGUE
from trainer.drills.contract import Listing
from trainer.drills.solvers import Solvers
from trainer.errors import InputError, SetupError
from trainer.folders import data_folder
from trainer.loading import loading
from trainer.practice.record import DamagedRecordError, Record, verify_record, window_lock
from trainer.practice.session.plan import MatchPlan, Plan
from trainer.practice.settings import load_settings
from trainer.practice.worker.jobs import Worker
from trainer.practice.worker.supply import load
from trainer.ui.context import Context, sentence
from trainer.ui.platform import sized_application
from trainer.ui.window import TITLE, Window

LOG_NAME = "trainer.log"
LOG_BYTES = 1_000_000
FIRST_SIZE = QSize(1280, 800)
# Time for the first picture to be drawn.
WORKER_DELAY_MS = 150
# How the event loop ends when the player agrees to repair a damaged record.
REPAIR = 1
ALREADY_OPEN = "the trainer is already open in another window, or is repairing the record"

log = logging.getLogger(__name__)


def run_window(plan: Plan | MatchPlan | None) -> None:
    # Qt's loop would keep Python from ever seeing Ctrl+C. Every answer is already on disk.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    folder = data_folder()
    app = sized_application(load_settings(folder).size)
    app.setApplicationName(TITLE)
    app.setDesktopFileName("cube-suit-trainer")
    try:
        with window_lock(folder, ALREADY_OPEN):
            _log_to(folder / LOG_NAME)
            news: str | None = ""
            while news is not None and _show(app, folder, plan, news):
                from trainer.ui.repair import repair_with_progress

                news = repair_with_progress(folder)
    except SetupError as error:
        if _is_on_screen(app) and not isinstance(error, DamagedRecordError):
            from trainer.ui.repair import message_box

            message_box(sentence(error)).exec()
        raise


def _show(app: QApplication, folder: Path, plan: Plan | MatchPlan | None, news: str) -> bool:
    """Until the window closes. True if the player wants a damaged record repaired."""
    try:
        return _show_record(app, Record.open(folder), plan, news) == REPAIR
    except DamagedRecordError as error:
        if _wants_repair(app, error):
            return True
        raise


def _show_record(app: QApplication, record: Record, plan: Plan | MatchPlan | None, news: str) -> int:
    def offer_repair(error: DamagedRecordError) -> None:
        if not app.activeModalWidget() and _wants_repair(app, error):
            context.jobs.stop()
            app.exit(REPAIR)

    context = Context(record, Worker(low_priority=True), Random())
    try:
        # Queued, as the first session may meet the damage before the event loop runs.
        context.damaged.connect(offer_repair, Qt.ConnectionType.QueuedConnection)
        with loading():
            window = Window(context, plan)
        catch_errors(context)
        if news := f"{news} {record.settings_file.fault or record.settings_file.ignored}".strip():
            context.tell.emit(news)
        return _run_at_saved_geometry(app, window, record.folder)
    except (AttributeError, LookupError, TypeError, ValueError):
        # What looks like a bug may be a garbled value.
        verify_record(record.folder)
        raise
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
    drills = [drill for drill in CATALOGUE.values() if drill.game in window.context.settings.games]
    drills.sort(key=lambda drill: not drill.at_table)
    QTimer.singleShot(WORKER_DELAY_MS, window, lambda: _load_drills(window.context, drills))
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


def _load_drills(context: Context, waiting: list[Listing]) -> None:
    """Each takes up to a tenth of a second, which no key should wait for.

    They go one at a time, so that an explanation need not queue behind them all.
    """
    if waiting:
        context.meanwhile(partial(load, waiting[0]), lambda _: _load_drills(context, waiting[1:]))


def catch_errors(context: Context) -> None:
    """An error in a key or a click is told and logged, and the window stays.

    The first unexpected one has the record checked, as a garbled value may be its cause.
    """
    checked = False

    def report_damage(error: Exception) -> None:
        if isinstance(error, DamagedRecordError):
            context.report(error)

    def caught(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        nonlocal checked
        if isinstance(error, InputError | SetupError):
            context.report(error)
            return
        log.error("Unexpected error", exc_info=(kind, error, trace))
        where = context.record.folder / LOG_NAME
        context.tell.emit(f"Something went wrong, but your answers are safe. The details are in {where}.")
        if not checked:
            checked = True
            check = partial(verify_record, context.record.folder)
            context.jobs.start("Checking the record", check, lambda _: None, report_damage)

    sys.excepthook = caught


def _wants_repair(app: QApplication, error: DamagedRecordError) -> bool:
    from trainer.ui.repair import wants_repair

    return _is_on_screen(app) and wants_repair(error)


def _is_on_screen(app: QApplication) -> bool:
    """Whether anyone could see a message box and close it."""
    return app.platformName() not in ("offscreen", "minimal")


def _log_to(path: Path) -> None:
    full = path.exists() and path.stat().st_size > LOG_BYTES
    handler = logging.FileHandler(path, "w" if full else "a", encoding="utf-8", delay=True)
    logging.basicConfig(handlers=[handler], level=logging.INFO, format="%(asctime)s %(name)s %(message)s")
