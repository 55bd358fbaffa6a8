"""Pasting a list of position IDs or holdings into a collection."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from trainer.drills.contract import Game
from trainer.errors import InputError, SetupError
from trainer.job import CancelledError
from trainer.learning.events import Facet
from trainer.practice.library.changes import tidy_label
from trainer.practice.library.pasting import MadeCards, keep_cards, make_cards, read_list
from trainer.ui.context import Context, sentence
from trainer.ui.platform import key_names
from trainer.ui.screens.library.item_panel import LabelCompleter
from trainer.ui.widgets.common import STRETCH, button, column, label, restyle, row, say

EXAMPLES = {
    Game.BACKGAMMON: "XGID=-b----E-C---eE---c-e----B-:0:0:1:00:0:0:0:5:10",
    Game.BRIDGE: "AJ9 opposite xxx, 2 tricks",
}
INVITATIONS = {
    Game.BACKGAMMON: "XGIDs or GNU Backgammon IDs, with or without their analysis",
    Game.BRIDGE: "suit combinations, which are played for most tricks unless they name a goal",
}


class PastePage(QWidget):
    closed = Signal()
    added = Signal(str, str)
    """The collection, and what happened in words."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.text = QPlainTextEdit(tabChangesFocus=True)
        self.text.setAccessibleName("IDs or holdings")
        self.collection = QLineEdit(placeholderText="A new or an existing one, or none")
        self.collection.setAccessibleName("Collection")
        self._completer = LabelCompleter(self.collection)
        self._invitation = label(kind="muted")
        self.outcome = label()
        self.faults = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.faults.setAccessibleName("Lines that were left out")
        self.add_button = button("Add the cards", self.add, "primary")
        self.add_button.setToolTip(key_names("Ctrl+Enter"))
        self.collection.returnPressed.connect(self.add_button.click)
        QShortcut(QKeySequence("Ctrl+Return"), self, self.add_button.click)
        body = column(
            label("Paste a list", "title"),
            self._invitation,
            self.text,
            row(label("Collection", "muted", wrap=False), self.collection),
            self.outcome,
            self.faults,
            row(self.add_button, button("Back", self.closed.emit), STRETCH),
            margin=24,
        )
        self.setLayout(body)
        self.setFocusProxy(self.text)

    def begin(self, text: str, collection: str, collections: Sequence[str]) -> None:
        """What was typed before stays, unless there is a new text."""
        games = self._context.settings.games
        self._invitation.setText(f"One a line: {'; or '.join(INVITATIONS[game] for game in games)}.")
        self.text.setPlaceholderText("\n".join(EXAMPLES[game] for game in games))
        self._completer.labels.setStringList(collections)
        if self.add_button.isEnabled():
            if text:
                self.text.setPlainText(text)
            self.collection.setText(collection)
            self._report("")

    def add(self) -> None:
        worker = self._context.worker
        try:
            collection = tidy_label(Facet.COLLECTION, self.collection.text())
            lines = read_list(self.text.toPlainText(), self._context.settings.language)
        except InputError as error:
            self._report(sentence(error), "error")
            return
        self._report("")
        self.add_button.setEnabled(False)
        self.text.setReadOnly(True)
        self._context.jobs.start(
            "Making the cards",
            lambda job: make_cards(worker, lines, job),
            lambda made: self._keep(made, collection),
            self._fail,
        )

    def _keep(self, made: MadeCards, collection: str) -> None:
        try:
            summary = keep_cards(self._context.record, made.problems, collection)
        except (InputError, SetupError) as error:
            self._fail(error)
            return
        self.added.emit(collection, summary)
        if made.faults:
            self._report(f"{summary} These lines were left out:", "strong", made.complaints())
            if not self.isVisible():
                self._context.tell.emit(f"{summary} The Library names the lines that were left out.")
        else:
            self._report("")
            self.text.clear()
            self.closed.emit()

    def _fail(self, error: Exception) -> None:
        cause = "Cancelled." if isinstance(error, CancelledError) else sentence(error)
        self._report(f"{cause} No card was added.", "error")

    def _report(self, outcome: str, kind: str = "", faults: Sequence[str] = ()) -> None:
        self.add_button.setEnabled(True)
        self.text.setReadOnly(False)
        restyle(self.outcome, kind)
        say(self.outcome, outcome)
        self.faults.setPlainText("\n".join(faults))
        self.faults.setVisible(bool(faults))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.closed.emit()
        else:
            super().keyPressEvent(event)
