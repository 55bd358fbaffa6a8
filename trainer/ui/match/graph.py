"""The doubling decision turn by turn: a bar for what doubling gains or costs."""

from collections.abc import Sequence
from math import ceil

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter

from trainer.backgammon.analysis import Action
from trainer.practice.own_games.match_report import DoublingPoint
from trainer.ui.screens.progress.chart import CENTRE, RIGHT, Chart, Spot, blend, block, write
from trainer.ui.theme import colours

LEGEND = "What doubling gains or costs. T take, P pass, G too good, ✕ your mistake."
LETTERS = {
    Action.DOUBLE_TAKE: "T",
    Action.DOUBLE_PASS: "P",
    Action.TOO_GOOD_TAKE: "G",
    Action.TOO_GOOD_PASS: "G",
}
# Bars are cut off here: what matters is near the line.
MOST_GAIN, MOST_COST = 0.25, 0.4
HEIGHT = 124
AXIS = 48
ROW = 15
WIDEST_COLUMN = 44


class DoublingGraph(Chart):
    picked = Signal(int)
    """The place of a turn that was clicked."""

    def __init__(self) -> None:
        super().__init__("The doubling decision, turn by turn", LEGEND)
        self.points: Sequence[DoublingPoint] = ()
        self._place = 0
        # The arrow keys step through the game, and so through the graph.
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.redraw(HEIGHT)

    def show_points(self, points: Sequence[DoublingPoint], place: int) -> None:
        self.points, self._place = points, place
        self.redraw(HEIGHT)

    def spots(self) -> list[Spot]:
        return [Spot(self._column(at), point.reading) for at, point in enumerate(self.points)]

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        for at, point in enumerate(self.points):
            if self._column(at).contains(event.position()):
                self.picked.emit(point.place)

    def draw(self, painter: QPainter) -> None:
        scheme, level = colours(), self._height_of(0)
        for at, point in enumerate(self.points):
            self._draw_point(painter, at, point)
        painter.setPen(QColor(scheme.muted))
        painter.drawLine(QPointF(AXIS, level), QPointF(self.picture.right(), level))
        names = (("double", level - 22), ("wait", level + 8), ("move", self.picture.bottom() - ROW))
        for name, top in names:
            write(painter, QRectF(0, top, AXIS - 6, ROW), name, scheme.muted, RIGHT, 11)

    def _draw_point(self, painter: QPainter, at: int, point: DoublingPoint) -> None:
        scheme, column, level = colours(), self._column(at), self._height_of(0)
        if point.place == self._place:
            block(painter, column, scheme.accent_soft)
        elif point.place == self._place - 1:
            # The other side's turn, between two columns.
            block(painter, QRectF(column.right() - 2, column.top(), 4, column.height()), scheme.accent_soft)
        if at % ceil(22 / column.width()) == 0:
            under = QRectF(column.center().x() - 14, column.bottom() - ROW, 28, ROW)
            write(painter, under, str(point.move), scheme.muted, CENTRE, 11)
        if point.action is None:
            return
        doubles, half = point.action.doubles, max(1.0, column.width() * 0.32)
        reach = max(2.0, abs(self._height_of(point.gain) - level))
        bar = QRectF(column.center().x() - half, level - reach if doubles else level, 2 * half, reach)
        block(painter, bar, scheme.accent if doubles else blend(scheme.window, scheme.muted, 0.45), 1.5)
        letter = QRectF(column.center().x() - 10, level + 1 if doubles else level - ROW, 20, ROW)
        write(painter, letter, LETTERS.get(point.action, ""), scheme.text, CENTRE, 11, bold=True)
        if point.is_mistake:
            write(
                painter, QRectF(letter.left(), column.top(), 20, ROW), "✕", scheme.bad, CENTRE, 13, bold=True
            )

    def _column(self, at: int) -> QRectF:
        picture = self.picture
        width = min(WIDEST_COLUMN, (picture.width() - AXIS) / len(self.points))
        return QRectF(picture.left() + AXIS + at * width, picture.top(), width, picture.height())

    def _height_of(self, gain: float) -> float:
        top, bottom = self.picture.top() + ROW, self.picture.bottom() - ROW - 2
        return top + (bottom - top) * (MOST_GAIN - min(MOST_GAIN, max(-MOST_COST, gain))) / (
            MOST_GAIN + MOST_COST
        )
