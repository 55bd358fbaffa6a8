"""One of the player's cards with its answer. Looking at it is no attempt."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QWidget

from trainer.drills.catalogue import drill_for, read_problem
from trainer.drills.contract import Json, Preferences
from trainer.drills.solvers import Solvers
from trainer.ui.context import Context
from trainer.ui.figures.explanation import ExplanationView
from trainer.ui.figures.scene import SceneView
from trainer.ui.session.problem_view import SECTION_KEYS
from trainer.ui.widgets.common import ENTER_KEYS, STRETCH, button, column, holder, label, row, scrolling
from trainer.ui.widgets.side_by_side import SideBySide


class CardView(QWidget):
    closed = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._position = ""
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.scene = SceneView(context)
        self.title, self.answer = label(kind="muted"), label(kind="prompt")
        self.explanation = ExplanationView(context)
        self.explanation.scene_changed.connect(self.scene.show_figure)
        self._copy_button = button("Copy", self._copy, "quiet")
        body = column(self.title, self.answer, self.explanation, STRETCH, spacing=8)
        body.setContentsMargins(0, 0, 6, 0)
        footer = row(self._copy_button, STRETCH, button("Back", self._close, "primary"))
        self.setLayout(column(SideBySide(self.scene, column(scrolling(holder(body)), footer)), margin=16))

    def show_card(self, title: str, stored: Json) -> None:
        drill = drill_for(stored["drill"])
        problem = drill.tailor(read_problem(stored), Preferences(language=self._context.settings.language))
        questions, answer, explanation = drill.solution(problem, Solvers(bank_only=True))
        self._position = drill.clipboard(problem)
        self.title.setText(title)
        self.answer.setText(answer)
        self._copy_button.setText("Copy")
        self.scene.show_figure(explanation.scene or questions[0].scene)
        self.explanation.show_explanation(explanation)

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self._position)
        self._copy_button.setText("Copied")

    def _close(self) -> None:
        self.explanation.clear()
        self.closed.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (*ENTER_KEYS, Qt.Key.Key_Escape, Qt.Key.Key_Space) and not event.isAutoRepeat():
            self._close()
        elif event.key() in SECTION_KEYS:
            self.explanation.next_section(SECTION_KEYS[event.key()])
        elif event.matches(QKeySequence.StandardKey.Copy):
            self._copy()
        else:
            super().keyPressEvent(event)
