"""Offering to repair a damaged record, and doing it while the window is closed."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QDialog, QMessageBox

from trainer.job import CancelledError
from trainer.practice.record import DamagedRecordError, Repair, repair
from trainer.ui import theme
from trainer.ui.jobs import JobLines, Jobs
from trainer.ui.widgets.common import column
from trainer.ui.window import TITLE


def message_box(text: str) -> QMessageBox:
    if not QApplication.topLevelWidgets():
        theme.apply("system")
    box = QMessageBox(QMessageBox.Icon.Warning, TITLE, text)
    box.setTextFormat(Qt.TextFormat.PlainText)
    return box


def wants_repair(error: DamagedRecordError) -> bool:
    box = message_box(f"Your record needs repair.\n\n{error.finding}")
    box.setInformativeText(
        "The trainer can rebuild it from the backups and from whatever can still be read. Nothing is deleted."
    )
    agreed = box.addButton("Repair", QMessageBox.ButtonRole.AcceptRole)
    box.addButton("Not now", QMessageBox.ButtonRole.RejectRole)
    box.setDefaultButton(agreed)
    box.exec()
    return box.clickedButton() is agreed


def repair_with_progress(folder: Path) -> str | None:
    """What to tell the player, or None if they cancelled."""
    jobs, dialog = Jobs(), QDialog()
    outcomes: list[Repair | Exception] = []
    dialog.setWindowTitle(TITLE)
    dialog.setMinimumWidth(560)
    dialog.setLayout(column(JobLines(jobs)))
    jobs.ended.connect(dialog.accept)
    jobs.start("Repairing the record", partial(repair, folder), outcomes.append, outcomes.append)
    dialog.exec()
    jobs.stop()
    match outcomes:
        case [Repair() as done]:
            return done.summary
        case [Exception() as error] if not isinstance(error, CancelledError):
            raise error
    return None
