"""The card in Settings that exports, restores and checks the record."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices

from trainer.job import CancelledError, Job
from trainer.practice.exchange.export import ANKI, ATTEMPTS, EVERYTHING, export
from trainer.practice.exchange.restore import restore
from trainer.practice.record import DamagedRecordError, verify_record
from trainer.ui.context import Context, sentence
from trainer.ui.figures.drawing import Look
from trainer.ui.figures.render import render_png
from trainer.ui.widgets.common import Card, add, button, chooser, entry, holder, label, restyle, row, say
from trainer.ui.widgets.files import ask_what_to_open, ask_where_to_save

EXPORTS = {EVERYTHING: "Everything", ATTEMPTS: "Spreadsheet", ANKI: "Anki deck"}
RESTORABLE = "Exports and backups (*.jsonl *.db);;All files (*)"


class RecordPanel(Card):
    def __init__(self, context: Context) -> None:
        super().__init__("Your record")
        self._context = context
        self._writes = False
        self.ending = chooser("What to export", ((f"{name} ({end})", end) for end, name in EXPORTS.items()))
        self.export_button = button("Export…", self._ask_where_to_export)
        self.restore_button = button("Restore…", self._ask_what_to_restore)
        self.check_button = button("Check", self.check)
        self.outcome = label()
        self.outcome.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        # A path has no spaces to break at, so it is given some of no width.
        folder = "\u200b".join(str(context.record.folder))
        self.body.setSpacing(14)
        add(
            self.body,
            entry(
                "Export",
                "To keep, to take to another computer, or to study elsewhere.",
                holder(row(self.ending, self.export_button)),
            ),
            entry(
                "Restore",
                "Merges an export or a backup into this record. Nothing is removed.",
                self.restore_button,
            ),
            entry("Check", "Reads the whole record and looks for damage.", self.check_button),
            entry("Data folder, with the daily backups", folder, button("Open folder", self._open_folder)),
            self.outcome,
        )
        self.outcome.hide()

    def export_to(self, target: Path) -> None:

        folder = self._context.record.folder
        render = partial(render_png, look=Look.of(self._context.settings))
        self._work(f"Exporting to {target.name}", lambda job: export(folder, target, render, job).summary)

    def restore_from(self, source: Path) -> None:
        folder = self._context.record.folder
        self._work(f"Restoring {source.name}", lambda job: restore(folder, source, job).summary, writes=True)

    def check(self) -> None:
        self._work("Checking the record", partial(_check, self._context.record.folder))

    def _ask_where_to_export(self) -> None:
        ending = self.ending.currentData()
        name = f"trainer-{self._context.record.day}"
        ask_where_to_save(self, "Export", name, {ending: EXPORTS[ending]}, self.export_to)

    def _ask_what_to_restore(self) -> None:
        ask_what_to_open(self, "Restore", RESTORABLE, self.restore_from)

    def _open_folder(self) -> None:
        if not QDesktopServices.openUrl(QUrl.fromLocalFile(self._context.record.folder.absolute())):
            self._report("No file manager could be started.", "error")

    def _work(self, title: str, work: Callable[[Job], str], writes: bool = False) -> None:
        def failed(error: Exception) -> None:
            if isinstance(error, CancelledError):
                self._finish(f"{title} was cancelled. {error}".strip(), "muted")
            else:
                self._finish(f"✕ {sentence(error)}", "error")
            if isinstance(error, DamagedRecordError):
                self._context.damaged.emit(error)

        self._writes = writes
        self._set_busy(True)
        self._report("", "muted")
        self._context.jobs.start(title, work, lambda summary: self._finish(f"✓ {summary}", "strong"), failed)

    def _finish(self, text: str, kind: str) -> None:
        self._set_busy(False)
        self._report(text, kind)
        if self._writes:
            self._context.record_changed.emit()
        if self.window().isVisible() and self.outcome.visibleRegion().isEmpty():
            self._context.tell.emit(text)

    def _set_busy(self, busy: bool) -> None:
        for each in (self.export_button, self.restore_button, self.check_button):
            each.setEnabled(not busy)

    def _report(self, text: str, kind: str) -> None:
        restyle(self.outcome, kind)
        say(self.outcome, text)


def _check(folder: Path, job: Job) -> str:
    verify_record(folder, job)
    return "The record is sound."
