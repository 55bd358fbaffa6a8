"""The question that keeps the window from closing over a long job unasked."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QAbstractButton, QMessageBox, QWidget

from trainer.job import Job
from trainer.ui.jobs import Jobs


class ClosingQuestion(QMessageBox):
    """Asked in place of closing a window whose jobs are running. It closes the window when it may."""

    def __init__(self, window: QWidget, jobs: Jobs) -> None:
        super().__init__(QMessageBox.Icon.Question, window.windowTitle(), "", parent=window)
        self._window, self._jobs = window, jobs
        self._wants_to_close = False
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.finish = self.addButton("Finish, then close", QMessageBox.ButtonRole.AcceptRole)
        self.stop = self.addButton("Stop and close", QMessageBox.ButtonRole.DestructiveRole)
        self.stay = self.addButton("Stay open", QMessageBox.ButtonRole.RejectRole)
        self.setDefaultButton(self.finish)
        self.buttonClicked.connect(self._answered)
        jobs.ended.connect(self._job_ended)

    def ask(self) -> None:
        self._wants_to_close = True
        self.setText("\n".join(f"{title} has not finished." for title in self._jobs.running.values()))
        # The style sheet's minimum width would let the box squeeze its buttons.
        for each in self.buttons():
            each.ensurePolished()
            each.setMinimumWidth(each.sizeHint().width())
        self.open()

    def _answered(self, answer: QAbstractButton) -> None:
        self._wants_to_close = answer is self.finish
        if answer is self.stop:
            self._jobs.stop()
            QTimer.singleShot(0, self._window, self._window.close)

    def _job_ended(self, _: Job, succeeded: bool) -> None:
        """After a failure the window stays, so that the player reads why."""
        if self._wants_to_close and not (succeeded and self._jobs.running):
            self._wants_to_close = False
            self.hide()
            if succeeded:
                QTimer.singleShot(0, self._window, self._window.close)
