"""The lessons of one drill, each beside its diagram."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QWidget

from trainer.practice.course.diagrams import diagram_of
from trainer.practice.course.units import Unit
from trainer.ui.context import Context
from trainer.ui.figures.scene import SceneView
from trainer.ui.widgets.common import (
    SCROLL_KEYS,
    STRETCH,
    button,
    column,
    label,
    row,
    scroll_by_key,
)
from trainer.ui.widgets.reader import MarkdownView
from trainer.ui.widgets.side_by_side import SideBySide

LARGEST = 1200, 760


class LessonReader(QDialog):
    def __init__(self, parent: QWidget, context: Context, units: Sequence[Unit], first: Unit) -> None:
        super().__init__(parent)
        self._units = units
        self._place = units.index(first)
        self.setWindowTitle("Lesson")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.scene, self.title, self.text = SceneView(context), label(kind="prompt"), MarkdownView("Lesson")
        self.text.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._count = label(kind="muted", wrap=False)
        close = button("Close", self.accept, "primary")
        turning = (
            button("← Earlier", lambda: self.turn(-1), "quiet"),
            self._count,
            button("Later →", lambda: self.turn(1), "quiet"),
        )
        footer = row(*(turning if len(units) > 1 else ()), STRETCH, close, spacing=4)
        self.setLayout(column(SideBySide(self.scene, self.title, self.text, footer), margin=18))
        self.resize(min(LARGEST[0], parent.width() - 60), min(LARGEST[1], parent.height() - 50))
        self.turn(0)
        self.setFocus()

    def turn(self, step: int) -> None:
        self._place = (self._place + step) % len(self._units)
        unit = self._units[self._place]
        self._count.setText(f"{self._place + 1} of {len(self._units)}")
        self.title.setText(unit.title)
        self.text.show_text(unit.lesson)
        self.scene.show_figure(diagram_of(unit))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in SCROLL_KEYS:
            scroll_by_key(self.text, event)
        elif event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self.turn(-1 if event.key() == Qt.Key.Key_Left else 1)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self.accept()
        else:
            super().keyPressEvent(event)
