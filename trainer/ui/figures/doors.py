"""The doors of the game show: the one held, those opened, and those still shut."""

import math
from string import ascii_uppercase

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPolygonF

from trainer.explain.figures import Doors
from trainer.ui.figures.drawing import Drawing, Type, box_at, faded, inset, panel, stroke, write
from trainer.ui.figures.felt import GOLD
from trainer.ui.theme import PRINT, colours

PER_ROW = 5
CELL_WIDTH = 124.0
CELL_HEIGHT = 256.0
PAINT = "#2b7188"


def _letter(door: int) -> str:
    return ascii_uppercase[door] if door < len(ascii_uppercase) else str(door + 1)


class DoorsDrawing(Drawing):
    def __init__(self, doors: Doors) -> None:
        self._doors = doors
        rows = min(math.ceil(doors.count / PER_ROW), math.ceil(math.sqrt(doors.count / 2)))
        self._per_row = math.ceil(doors.count / rows)
        self.width = max(3.4, self._per_row) * CELL_WIDTH
        self.height = math.ceil(doors.count / self._per_row) * CELL_HEIGHT

    def _state(self, door: int) -> str:
        opened = self._doors.opened
        if door in opened:
            return "Opened" if len(opened) == 1 else f"Opened {_ordinal(opened.index(door) + 1)}"
        return "Your door" if door == self._doors.held else ""

    def _caption(self, door: int) -> str:
        return self._doors.captions[door] if door < len(self._doors.captions) else ""

    def describe(self) -> str:
        return " ".join(
            f"Door {_letter(door)}: {self._state(door).lower() or 'shut'} {self._caption(door)}".strip() + "."
            for door in range(self._doors.count)
        )

    def paint(self, painter: QPainter) -> None:
        scheme = colours()
        for door in range(self._doors.count):
            line, place = divmod(door, self._per_row)
            in_line = min(self._per_row, self._doors.count - line * self._per_row)
            x = self.width / 2 + (place - (in_line - 1) / 2) * CELL_WIDTH
            top = line * CELL_HEIGHT
            frame = QRectF(x - 50, top + 40, 100, 170)
            paint_door = _outline_door if scheme is PRINT else _paint_door
            paint_door(painter, frame, _letter(door), door in self._doors.opened)
            tag = box_at(x, top + 19, CELL_WIDTH - 14, 28)
            if door == self._doors.held:
                panel(painter, tag, scheme.accent, 14)
                write(painter, inset(tag, 6), self._state(door), Type(15, bold=True), scheme.on_accent)
            else:
                write(painter, tag, self._state(door), Type(15), scheme.muted)
            caption = box_at(x, frame.bottom() + 21, CELL_WIDTH - 8, 30)
            write(painter, caption, self._caption(door), Type(19, bold=True), scheme.text)


def _ordinal(number: int) -> str:
    endings = {} if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{endings.get(number % 10, 'th')}"


def _outline_door(painter: QPainter, frame: QRectF, letter: str, is_open: bool) -> None:
    panel(painter, frame, PRINT.window if is_open else PRINT.accent_soft, 6, stroke(PRINT.text, 2))
    write(painter, frame.adjusted(0, 18, 0, -88), letter, Type(38, bold=True), PRINT.text)
    if is_open:
        write(painter, frame.adjusted(0, 86, 0, -40), "empty", Type(18), PRINT.text)
    else:
        panel(painter, box_at(frame.right() - 16, frame.top() + 95, 10, 10), PRINT.text, 5)


def _paint_door(painter: QPainter, frame: QRectF, letter: str, is_open: bool) -> None:
    panel(painter, frame, "#6b5646", 6)
    (_paint_open if is_open else _paint_shut)(painter, frame.adjusted(6, 6, -6, 0), letter)


def _paint_shut(painter: QPainter, leaf: QRectF, letter: str) -> None:
    panel(painter, leaf, PAINT, 2)
    upper, lower = leaf.adjusted(12, 12, -12, -88), leaf.adjusted(12, 102, -12, -12)
    for moulding in (upper, lower):
        panel(painter, moulding, faded("#000000", 0.12), 3, stroke(faded("#ffffff", 0.22)))
    write(painter, upper, letter, Type(38, bold=True), "#ffffff")
    panel(painter, box_at(leaf.right() - 12, leaf.top() + 89, 10, 10), GOLD, 5)


def _paint_open(painter: QPainter, leaf: QRectF, letter: str) -> None:
    panel(painter, leaf, "#1a1e22", 2)
    swung = [leaf.topLeft() + QPointF(18, 12), leaf.bottomLeft() + QPointF(18, -8)]
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(PAINT).darker(125))
    painter.drawPolygon(QPolygonF([leaf.topLeft(), *swung, leaf.bottomLeft()]))
    write(painter, leaf.adjusted(18, 12, 0, -88), letter, Type(30, bold=True), "#9ba5ad")
    write(painter, leaf.adjusted(20, 80, -2, -40), "empty", Type(16), "#c4cbd0")
