"""A drawing whose parts can be chosen, by a click or the arrow keys, and the view that holds one."""

from __future__ import annotations

from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter

from trainer.ui.figures.column import ColumnView
from trainer.ui.figures.drawing import inset, panel, stroke
from trainer.ui.figures.table import TitledDrawing
from trainer.ui.theme import colours

Part = TypeVar("Part")

_ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}


class PickableDrawing(TitledDrawing, Generic[Part]):
    boxes: dict[Part, QRectF]
    selected: Part
    focused = False

    def neighbour(self, part: Part, across: int, down: int) -> Part:
        """The nearest part in that direction, or the same one at the edge."""
        start = self.boxes[part].center()
        offsets = {other: box.center() - start for other, box in self.boxes.items()}
        ahead = [
            other
            for other, offset in offsets.items()
            if offset.y() * down > 1 or (offset.x() * across > 1 and abs(offset.y()) < 1)
        ]
        return min(ahead, key=lambda other: (abs(offsets[other].y()), abs(offsets[other].x())), default=part)

    def paint_selection(self, painter: QPainter) -> None:
        """Until a part is chosen, the focus shows on the first."""
        scheme = colours()
        if self.selected in self.boxes:
            edge = stroke(scheme.accent, 3) if self.focused else stroke(scheme.text, 2)
            panel(painter, inset(self.boxes[self.selected], 1.5), None, 5, edge)
        elif self.focused and self.boxes:
            panel(
                painter, inset(next(iter(self.boxes.values())), 1.5), None, 5, stroke(scheme.accent, 2, True)
            )


class PickView(ColumnView, Generic[Part]):
    chosen = Signal(object)

    def __init__(self, name: str, lay_out: Callable[[float], PickableDrawing[Part]], selected: Part) -> None:
        self.selected = selected
        super().__init__(name, lay_out)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def drawing(self) -> PickableDrawing[Part]:
        drawing = super().drawing()
        assert isinstance(drawing, PickableDrawing)
        drawing.selected, drawing.focused = self.selected, self.hasFocus()
        return drawing

    def choose(self, part: Part) -> None:
        self.selected = part
        self.update()
        self.chosen.emit(part)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for part, box in self.drawing().boxes.items():
            if box.contains(event.position()):
                self.choose(part)
                return

    def keyPressEvent(self, event: QKeyEvent) -> None:
        drawing = self.drawing()
        across, down = _ARROWS.get(event.key(), (0, 0))
        is_list = len({box.left() for box in drawing.boxes.values()}) <= 1
        if not drawing.boxes or not (down or (across and not is_list)):
            event.ignore()
        elif self.selected in drawing.boxes:
            self.choose(drawing.neighbour(self.selected, across, down))
        else:
            self.choose(next(iter(drawing.boxes)))
