"""The parts of an explanation's column. None of them takes Space or a digit: those drive the session."""

from collections.abc import Callable, Iterable
from math import ceil

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QComboBox, QPushButton, QSizePolicy, QWidget

from trainer.ui.figures.drawing import Drawing, smooth
from trainer.ui.widgets.common import ENTER_KEYS, Chooser

NARROWEST = 240
USUAL_WIDTH = 360


class ColumnView(QWidget):
    """A drawing laid out to the width it is given, and as tall as that needs. A wider one is scaled down."""

    def __init__(self, name: str, lay_out: Callable[[float], Drawing]) -> None:
        super().__init__()
        self._lay_out = lay_out
        self._drawings: dict[int, Drawing] = {}
        policy = QSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self.setAccessibleName(name)
        self.refresh()

    def refresh(self) -> None:
        """Lay the drawing out again."""
        self._drawings.clear()
        self.setAccessibleDescription(self._drawing_for(USUAL_WIDTH).describe())
        self.updateGeometry()
        self.update()

    def _drawing_for(self, width: int) -> Drawing:
        if width not in self._drawings:
            # A layout asks about a few widths again and again; dragging the window's edge, about hundreds.
            if len(self._drawings) > 8:
                self._drawings.clear()
            self._drawings[width] = self._lay_out(max(width, NARROWEST))
        return self._drawings[width]

    def heightForWidth(self, width: int) -> int:
        drawing = self._drawing_for(width)
        return ceil(drawing.height * min(1, width / drawing.width))

    def sizeHint(self) -> QSize:
        return QSize(USUAL_WIDTH, self.heightForWidth(USUAL_WIDTH))

    def minimumSizeHint(self) -> QSize:
        return QSize(NARROWEST, 0)

    def drawing(self) -> Drawing:
        return self._drawing_for(self.width())

    def paintEvent(self, event: QPaintEvent) -> None:
        drawing = self.drawing()
        scale = min(1, self.width() / drawing.width)
        with QPainter(self) as painter:
            smooth(painter)
            painter.setClipRect(event.rect())
            painter.translate((self.width() - scale * drawing.width) / 2, 0)
            painter.scale(scale, scale)
            drawing.paint(painter)


def _drives_the_session(event: QKeyEvent) -> bool:
    return event.key() == Qt.Key.Key_Space or event.text().isdigit()


class EnterButton(QPushButton):
    """Pressed by the mouse or by Enter."""

    def __init__(self, text: str, pressed: Callable[[], object], name: str = "") -> None:
        super().__init__(text)
        self.setAccessibleName(name or text)
        self.setToolTip(name)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicked.connect(lambda: pressed())

    def event(self, event: QEvent) -> bool:
        entered = isinstance(event, QKeyEvent) and event.key() in ENTER_KEYS
        if entered and event.type() == QEvent.Type.ShortcutOverride:
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.click()
        else:
            event.ignore()


class Picker(Chooser):
    """A drop-down list that narrows with its column and is worked by the arrow keys."""

    def __init__(self, name: str, options: Iterable[str]) -> None:
        super().__init__(name)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.addItems(list(options))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if _drives_the_session(event):
            event.ignore()
        else:
            super().keyPressEvent(event)
