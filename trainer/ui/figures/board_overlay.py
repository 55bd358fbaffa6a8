"""What an explanation draws over a board: marks with their labels, and moves as arrows."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import reduce
from itertools import product

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPolygonF

from trainer.backgammon.position import BAR, OFF
from trainer.explain.figures import Arrow, Mark, Overlay
from trainer.ui.figures.board_geometry import (
    CHECKER,
    FIELD_BOTTOM,
    FIELD_TOP,
    FRAME,
    MIDDLE,
    NUMBERS,
    TALLEST_STACK,
    Geometry,
    Seat,
    Spot,
)
from trainer.ui.figures.drawing import Type, box_at, faded, inset, panel, stroke, write

# Both stand out on either board and on either colour of checker. The labels tell marks apart, not the colour.
YOURS, THEIRS = "#0b63c4", "#c8380f"
_LABEL = Type(15, bold=True)
_LABEL_HEIGHT = 22.0
_LABEL_PLACES = sorted(
    product((0, -20, 20, -40, 40, -65, 65), range(0, 230, 9)),
    key=lambda place: 1.5 * abs(place[0]) + place[1],
)
"""Across the board and towards its middle, the nearest first."""


class OverlayPainter:
    def __init__(self, painter: QPainter, geometry: Geometry, seat_of: Callable[[bool], Seat]) -> None:
        """`seat_of` gives the roller for True, and the other player for False."""
        self._painter = painter
        self._geometry = geometry
        self._seat_of = seat_of
        seats = (seat_of(True), seat_of(False))
        self._taken = [
            self._stack(seat, point) for seat in seats for point in range(1, BAR + 1) if seat.checkers[point]
        ]

    def paint(self, overlay: Overlay) -> None:
        marks = [mark for mark in overlay.marks if mark.points]
        anchors = [self._outline(mark) for mark in marks]
        boxes = [self._point_to(mark, anchor) for mark, anchor in zip(marks, anchors, strict=True)]
        # After all the lines, so that none crosses a label.
        for mark, box in zip(marks, boxes, strict=True):
            panel(self._painter, box, self._colour(mark.of_roller), _LABEL_HEIGHT / 2)
            write(self._painter, box, mark.label, _LABEL, "#ffffff")
        self._arrows(overlay.arrows)

    def _colour(self, of_roller: bool) -> str:
        return YOURS if self._seat_of(of_roller).bottom else THEIRS

    def _stack(self, seat: Seat, point: int) -> QRectF:
        if point == OFF:
            return self._geometry.half(OFF, seat.bottom)
        ends = (1, min(max(seat.checkers[point], 1), TALLEST_STACK))
        centres = [self._geometry.checker(seat.spot(point, depth)) for depth in ends]
        return _around(box_at(centre.x(), centre.y(), CHECKER, CHECKER) for centre in centres)

    def _outline(self, mark: Mark) -> QRectF:
        """Draws the mark, and gives the box that its label belongs next to."""
        seat, colour = self._seat_of(mark.of_roller), self._colour(mark.of_roller)
        stacks = [self._stack(seat, point) for point in mark.points]
        for point, stack in zip(mark.points, stacks, strict=True):
            if mark.whole_points:
                column, spot = self._geometry.column(point), seat.spot(point)
                strip = QRectF(
                    column.left(),
                    FIELD_BOTTOM if spot.bottom else FIELD_TOP - NUMBERS,
                    column.width(),
                    NUMBERS,
                )
                panel(self._painter, strip.adjusted(0, 2, 0, -2), colour)
                write(self._painter, strip, str(spot.point), Type(14, bold=True), "#ffffff")
            else:
                radius = 6 if point == OFF else CHECKER / 2
                panel(self._painter, inset(stack, -0.5), None, radius, stroke("#ffffff", 6))
                panel(self._painter, inset(stack, -0.5), None, radius, stroke(colour, 3.5))
        return stacks[len(stacks) // 2]

    def _point_to(self, mark: Mark, anchor: QRectF) -> QRectF:
        """Draws a line to the label's box, and gives it: the first that covers no checker or other label."""
        width, inward = _LABEL.width(mark.label) + 14, 1 if anchor.center().y() < MIDDLE else -1
        if mark.points == (BAR,):
            inward = -inward
        start = (anchor.bottom() if inward > 0 else anchor.top()) + inward * (_LABEL_HEIGHT / 2 + 5)
        x = anchor.center().x()
        boxes = (
            box_at(x + across, start + inward * along, width, _LABEL_HEIGHT)
            for across, along in _LABEL_PLACES
        )
        free = (box for box in boxes if FRAME.contains(box) and not any(map(box.intersects, self._taken)))
        box = next(free, box_at(x, start, width, _LABEL_HEIGHT))
        self._taken.append(inset(box, -2))
        self._painter.setPen(stroke(self._colour(mark.of_roller), 2))
        if not mark.whole_points:
            self._painter.drawLine(
                QPointF(anchor.center().x(), anchor.bottom() if inward > 0 else anchor.top()), box.center()
            )
        return box

    def _arrows(self, arrows: tuple[Arrow, ...]) -> None:
        """Each leaves from the top of its stack, as the moves before it have left that stack."""
        if not arrows:
            return
        seat, colour = self._seat_of(arrows[0].of_roller), self._colour(arrows[0].of_roller)
        counts, lines = list(seat.checkers), []
        for arrow in arrows:
            start = self._place(seat.spot(arrow.source, counts[arrow.source]))
            counts[arrow.source] -= 1
            counts[arrow.target] += 1
            end = self._place(seat.spot(arrow.target, counts[arrow.target]))
            panel(
                self._painter,
                box_at(end.x(), end.y(), CHECKER - 2, CHECKER - 2),
                faded(colour, 0.3),
                CHECKER / 2,
                stroke(colour, 2.5, dashed=True),
            )
            lines.append(QLineF(start, end))
        for line in lines:
            self._arrow(line, "#ffffff", 7)
            self._arrow(line, colour, 4)

    def _place(self, spot: Spot) -> QPointF:
        return self._geometry.checker(Spot(spot.point, spot.bottom, min(spot.depth, TALLEST_STACK)))

    def _arrow(self, line: QLineF, colour: str, width: float) -> None:
        barbs = [QLineF.fromPolar(14, line.angle() + turn).translated(line.p2()).p2() for turn in (155, -155)]
        pen = stroke(colour, width)
        pen.setCapStyle(Qt.PenCapStyle.RoundCap)
        pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        self._painter.setPen(pen)
        self._painter.setBrush(QColor(colour))
        self._painter.drawLine(line)
        self._painter.drawPolygon(QPolygonF([line.p2(), *barbs]))


def _around(boxes: Iterable[QRectF]) -> QRectF:
    return reduce(QRectF.united, boxes)
