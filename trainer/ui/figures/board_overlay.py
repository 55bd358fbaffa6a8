"""What an explanation draws over a board: marks with their labels, and moves as arrows."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import lru_cache, reduce
from itertools import chain

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPolygonF

from trainer.backgammon.position import BAR, OFF
from trainer.explain.figures import Arrow, Mark, Overlay
from trainer.ui.figures.board_geometry import (
    CHECKER,
    FIELD_BOTTOM,
    FIELD_TOP,
    MIDDLE,
    NUMBERS,
    RIM,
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
_GAP = 5.0
"""Between a label and the checkers that it names."""


class OverlayPainter:
    def __init__(
        self, painter: QPainter, geometry: Geometry, seat_of: Callable[[bool], Seat], cube: QRectF | None
    ) -> None:
        """`seat_of` gives the roller for True, and the other player for False."""
        self._painter = painter
        self._geometry = geometry
        self._seat_of = seat_of
        self._field = geometry.outer_boards.united(geometry.home_boards).adjusted(-RIM, 0, RIM, 0)
        seats = (seat_of(True), seat_of(False))
        self._labels: list[QRectF] = []
        self._pieces = [
            self._stack(seat, point) for seat in seats for point in range(1, BAR + 1) if seat.checkers[point]
        ]
        self._pieces += [cube] if cube else []

    def paint(self, overlay: Overlay) -> None:
        # A label with few checkers to stand by has first choice of a place.
        marks = sorted(
            dict.fromkeys(mark for mark in overlay.marks if mark.points), key=lambda mark: len(mark.points)
        )
        outlined = [self._outline(mark) for mark in marks]
        boxes = [self._point_to(mark, stacks) for mark, stacks in zip(marks, outlined, strict=True)]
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

    def _outline(self, mark: Mark) -> list[QRectF]:
        """Draws the mark, and gives the boxes that its label may stand by, the best first."""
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
        if mark.whole_points:
            # Next to the numbers, on a point where no checker could be taken for what is meant.
            empty = [stack for stack in stacks if stack not in self._pieces]
            stacks = [_edge_of(stack) for stack in empty] or stacks
        middle = _around(stacks).center().x()
        return sorted(stacks, key=lambda stack: abs(stack.center().x() - middle))

    def _point_to(self, mark: Mark, stacks: list[QRectF]) -> QRectF:
        """Draws a line to the nearest free place for the label, and gives that."""
        width = _LABEL.width(mark.label) + 14
        places = (
            (stack, box_at(stack.center().x() + across, _inner_end(stack, along), width, _LABEL_HEIGHT))
            for across, along in _label_places(width)
            for stack in stacks
        )
        nearest = next(places)
        stack, box = next((place for place in chain([nearest], places) if self._is_free(*place)), nearest)
        self._labels.append(inset(box, -2))
        self._painter.setPen(stroke(self._colour(mark.of_roller), 2))
        self._painter.drawLine(_line_between(stack, box))
        return box

    def _is_free(self, stack: QRectF, label: QRectF) -> bool:
        """Whether the label covers nothing, and its line crosses no other checkers."""
        if not self._field.contains(label) or any(map(label.intersects, chain(self._pieces, self._labels))):
            return False
        line = _line_between(stack, label)
        span = inset(QRectF(line.p1(), line.p2()).normalized(), -0.5)
        return not any(span.intersects(piece) for piece in self._pieces if not piece.intersects(stack))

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


def _edge_of(stack: QRectF) -> QRectF:
    """Where it meets the frame."""
    return box_at(stack.center().x(), FIELD_TOP if stack.center().y() < MIDDLE else FIELD_BOTTOM, CHECKER, 1)


def _inner_end(stack: QRectF, beyond: float) -> float:
    """The height of its end towards the middle of the board, and so much further."""
    return stack.bottom() + beyond if stack.center().y() < MIDDLE else stack.top() - beyond


@lru_cache(maxsize=16)
def _label_places(width: float) -> list[tuple[float, float]]:
    """For a label's centre, from the inner end of a stack: across, and towards the middle. Nearest first."""
    beside, clear = (width + CHECKER) / 2 + _GAP, _LABEL_HEIGHT / 2 + _GAP
    sideways = [side * far for far in (width / 4, width / 2 - 10, beside, beside + 40) for side in (1, -1)]
    beyond = [(across, clear + step) for across in (0, *sideways) for step in range(0, 200, 9)]
    alongside = [(side * beside, -CHECKER / 2) for side in (1, -1)]
    return sorted(beyond + alongside, key=lambda place: abs(place[0]) / 2 + max(place[1] - clear, 0))


def _line_between(stack: QRectF, label: QRectF) -> QLineF:
    end = _nearest_in(inset(label, _LABEL_HEIGHT / 2 - 1), stack.center())
    return QLineF(_nearest_in(stack, end), end)


def _nearest_in(box: QRectF, point: QPointF) -> QPointF:
    return QPointF(min(max(point.x(), box.left()), box.right()), min(max(point.y(), box.top()), box.bottom()))
