"""The player's note on an attempt."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit

from trainer.errors import InputError, SetupError
from trainer.ui.context import Context, sentence
from trainer.ui.widgets.common import ENTER_KEYS


class NoteField(QLineEdit):
    """Saves whenever it is left, so no way of moving on loses a note."""

    left = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._attempt_id: str | None = None
        self.setAccessibleName("Your note")
        self.setPlaceholderText("Your note. Enter saves it.")
        self.editingFinished.connect(self.save)
        context.closing.connect(self.save)

    def attach(self, attempt_id: str | None) -> None:
        self.save()
        self._attempt_id = attempt_id
        self.setText(self._context.record.note(attempt_id) if attempt_id else "")
        self.setCursorPosition(0)
        self.setVisible(bool(self.text()))

    def edit(self) -> None:
        if self._attempt_id:
            self.show()
            self.end(False)
            self.setFocus()

    def save(self) -> None:
        if self._attempt_id and self.isModified():
            try:
                self._context.record.set_note(self._attempt_id, self.text())
            except (InputError, SetupError) as error:
                self._context.tell.emit(f"The note was not saved. {sentence(error)}")
            else:
                self.setModified(False)
                self._context.record_changed.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (*ENTER_KEYS, Qt.Key.Key_Escape):
            self.save()
            self.left.emit()
            self.setVisible(bool(self.text()))
        else:
            super().keyPressEvent(event)
            # Nothing typed here is meant for the session.
            event.accept()
