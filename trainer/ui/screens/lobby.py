"""What Today, Practice and Flashcards share: Enter starts, and figures are fresh whenever they are seen."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from trainer.practice.session.plan import Plan
from trainer.ui.context import Context
from trainer.ui.widgets.common import ENTER_KEYS, STRETCH, button, label, row


class Lobby(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self.context = context
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.start_button = button("Start", lambda: context.practise.emit(self.plan()), "primary")
        self.start_button.setMinimumSize(150, 42)
        self.start_hint = label("or press Enter", "muted", wrap=False)
        self.start_row = row(self.start_button, self.start_hint, STRETCH, spacing=14)

    def plan(self) -> Plan:
        return Plan()

    def refresh(self) -> None:
        """Show the record and the settings as they are now."""

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def changeEvent(self, event: QEvent) -> None:
        # A window left open overnight comes back to a new day.
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow() and self.isVisible():
            self.refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS and not event.isAutoRepeat():
            self.start_button.click()
        else:
            super().keyPressEvent(event)
