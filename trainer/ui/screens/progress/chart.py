"""What all charts share: spots that are read, and drilled, by mouse or keyboard."""

from dataclasses import dataclass

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QAccessible,
    QAccessibleEvent,
    QColor,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
)
from PySide6.QtWidgets import QSizePolicy, QWidget

from trainer.practice.session.plan import Plan
from trainer.ui.theme import colours, font

READOUT_HEIGHT = 26
SMALL = 12
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter

_ARROWS: dict[int, QPointF] = {
    Qt.Key.Key_Left: QPointF(-1, 0),
    Qt.Key.Key_Right: QPointF(1, 0),
    Qt.Key.Key_Up: QPointF(0, -1),
    Qt.Key.Key_Down: QPointF(0, 1),
}
_CHOOSING_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space)


@dataclass(frozen=True, slots=True)
class Spot:
    """A cell, bar or point: where it is, what it says in words, and the session that drills it."""

    area: QRectF
    reading: str
    plan: Plan | None = None


class Chart(QWidget):
    """The line under a chart reads out the spot under the mouse or the keyboard, or else the footnote."""

    chosen = Signal(Plan)

    def __init__(self, name: str, footnote: str = "") -> None:
        super().__init__()
        self.footnote = footnote
        self._at: int | None = None
        self.setAccessibleName(name)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def spots(self) -> list[Spot]:
        raise NotImplementedError

    def draw(self, painter: QPainter) -> None:
        raise NotImplementedError

    def first_spot(self) -> int:
        """Where the keyboard starts."""
        return 0

    def redraw(self, height: int) -> None:
        """Show new figures, in a picture this high."""
        self.setFixedHeight(height + READOUT_HEIGHT)
        self._move_to(self.first_spot() if self.hasFocus() else None)
        self.update()

    @property
    def picture(self) -> QRectF:
        return QRectF(1, 1, self.width() - 2, self.height() - READOUT_HEIGHT - 2)

    @property
    def spot(self) -> Spot | None:
        if self._at is None:
            return None
        spots = self.spots()
        return spots[self._at] if 0 <= self._at < len(spots) else None

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.draw(painter)
            line = QRectF(1, self.height() - READOUT_HEIGHT + 6, self.width() - 2, READOUT_HEIGHT - 6)
            if spot := self.spot:
                painter.setPen(QPen(QColor(colours().accent), 2 if self.hasFocus() else 1))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRoundedRect(spot.area, 4, 4)
                write(painter, line, spot.reading, colours().text)
            else:
                write(painter, line, self.footnote, colours().muted)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point_at(event.position())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._point_at(event.position())
        if event.button() == Qt.MouseButton.LeftButton:
            self._choose()

    def leaveEvent(self, event: QEvent) -> None:
        if not self.hasFocus():
            self._move_to(None)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._move_to(self.first_spot())

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._move_to(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _ARROWS:
            self._step(_ARROWS[event.key()])
        elif event.key() in _CHOOSING_KEYS:
            self._choose()
        else:
            super().keyPressEvent(event)

    def _point_at(self, point: QPointF) -> None:
        under = next((at for at, spot in enumerate(self.spots()) if spot.area.contains(point)), None)
        if under != self._at:
            self._move_to(under)

    def _step(self, way: QPointF) -> None:
        """Go to the nearest spot that lies this way, keeping to the row or column where there is one."""
        if not (here := self.spot):
            self._move_to(self.first_spot())
            return
        ahead = []
        for at, spot in enumerate(self.spots()):
            offset = spot.area.center() - here.area.center()
            along = QPointF.dotProduct(offset, way)
            if along > 1:
                ahead.append(((offset - way * along).manhattanLength() * 10 + along, at))
        if ahead:
            self._move_to(min(ahead)[1])

    def _move_to(self, at: int | None) -> None:
        self._at = at
        spot = self.spot
        drillable = spot is not None and spot.plan is not None
        self.setCursor(Qt.CursorShape.PointingHandCursor if drillable else Qt.CursorShape.ArrowCursor)
        self.setAccessibleDescription(spot.reading if spot else self.footnote)
        if self.hasFocus():
            # Screen readers speak a change of name, but not one of description.
            QAccessible.updateAccessibility(QAccessibleEvent(self, QAccessible.Event.NameChanged))
        self.update()

    def _choose(self) -> None:
        if (spot := self.spot) and spot.plan:
            self.chosen.emit(spot.plan)


def write(
    painter: QPainter,
    area: QRectF,
    text: str,
    colour: str,
    align: Qt.AlignmentFlag = LEFT,
    pixels: float = SMALL,
    bold: bool = False,
) -> None:
    """One line of text, cut short where it does not fit."""
    painter.setFont(font(pixels, bold))
    painter.setPen(QColor(colour))
    fitted = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(area.width()))
    painter.drawText(area, align, fitted)


def block(painter: QPainter, area: QRectF, colour: str, radius: float = 3) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    painter.drawRoundedRect(area, radius, radius)


def blend(start: str, end: str, share: float) -> str:
    """The colour this share of the way from one to the other."""
    one, other = QColor(start), QColor(end)
    channels = ((one.red(), other.red()), (one.green(), other.green()), (one.blue(), other.blue()))
    red, green, blue = (round(low + (high - low) * share) for low, high in channels)
    return QColor(red, green, blue).name()
