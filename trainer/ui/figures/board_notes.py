"""Remarks on a board, and the grid of its 21 rolls. Choosing one draws it on the board in the big pane."""

from PySide6.QtCore import QRectF, Signal
from PySide6.QtGui import QHideEvent, QPainter
from PySide6.QtWidgets import QWidget

from trainer.explain.figures import BoardNotes, RollGrid
from trainer.ui.figures.drawing import Type, faded, inset, panel, write, write_wrapped
from trainer.ui.figures.picking import PickableDrawing, PickView
from trainer.ui.figures.table import PADDING
from trainer.ui.theme import colours
from trainer.ui.widgets.common import column, label

NONE_CHOSEN = -1
LABEL_GAP = 12.0
ROLL_HEIGHT = 36.0
_TEXT, _LABEL = Type(13), Type(13, bold=True)


class NotesDrawing(PickableDrawing[int]):
    def __init__(self, notes: BoardNotes, width: float) -> None:
        super().__init__(width, notes.title)
        self._notes = notes.notes
        self.selected = NONE_CHOSEN
        self._indent = max((_LABEL.width(note.label) for note in notes.notes), default=0) + LABEL_GAP
        self.boxes, top = {}, self.top
        for index, note in enumerate(notes.notes):
            height = _TEXT.height(note.text, width - self._indent - 2 * PADDING) + 2 * PADDING
            self.boxes[index] = QRectF(0, top, width, height)
            top += height
        self.end_at(top)

    def describe(self) -> str:
        return self.between_title_and_note([f"{note.label}: {note.text}" for note in self._notes])

    def paint(self, painter: QPainter) -> None:
        super().paint(painter)
        scheme = colours()
        for note, box in zip(self._notes, self.boxes.values(), strict=True):
            panel(painter, QRectF(0, box.top(), self.width, 1), scheme.border)
            text = inset(box, PADDING)
            is_drawn = note.overlay.marks or note.overlay.arrows
            write_wrapped(painter, text, note.label, _LABEL, scheme.accent if is_drawn else scheme.muted)
            write_wrapped(painter, text.adjusted(self._indent, 0, 0, 0), note.text, _TEXT, scheme.text)
        self.paint_selection(painter)


class RollsDrawing(PickableDrawing[int]):
    """A triangle: a row for each higher die, which ends in its double."""

    def __init__(self, grid: RollGrid, width: float) -> None:
        super().__init__(width, grid.title, grid.note)
        self._grid = grid
        self.selected = NONE_CHOSEN
        across = width / 6
        self.boxes = {
            index: QRectF(
                (cell.dice[1] - 1) * across, self.top + (6 - cell.dice[0]) * ROLL_HEIGHT, across, ROLL_HEIGHT
            )
            for index, cell in sorted(enumerate(grid.cells), key=lambda each: -each[1].dice[0])
        }
        self.end_at(self.top + 6 * ROLL_HEIGHT)

    def describe(self) -> str:
        return self.between_title_and_note(
            [f"{cell.overlay.caption}, {cell.replies}" for cell in self._grid.cells]
        )

    def paint(self, painter: QPainter) -> None:
        super().paint(painter)
        scheme = colours()
        for index, whole in self.boxes.items():
            cell, box = self._grid.cells[index], inset(whole, 1.5)
            panel(painter, box, scheme.sunken, 5)
            panel(
                painter,
                box,
                faded(scheme.good if self._grid.are_welcome else scheme.bad, 0.5 * cell.replies / 36),
                5,
            )
            write(
                painter,
                box.adjusted(0, 1, 0, -14),
                "{}{}".format(*cell.dice),
                Type(14, bold=True),
                scheme.text,
            )
            write(
                painter,
                box.adjusted(0, 17, 0, -1),
                str(cell.replies or "–"),
                Type(11),
                scheme.text if cell.replies else scheme.muted,
            )
        self.paint_selection(painter)


class OverlayPicker(QWidget):
    overlay_chosen = Signal(object)
    """An Overlay, or None to go back to the explanation's own."""

    def __init__(self, figure: BoardNotes | RollGrid) -> None:
        super().__init__()
        self._figure = figure
        self.picker = PickView(figure.title, self._lay_out, NONE_CHOSEN)
        self.picker.chosen.connect(self._show)
        self.detail = label(kind="muted")
        self.setLayout(column(self.picker, self.detail, spacing=6))
        self._describe(NONE_CHOSEN)

    def _lay_out(self, width: float) -> PickableDrawing[int]:
        if isinstance(self._figure, BoardNotes):
            return NotesDrawing(self._figure, width)
        return RollsDrawing(self._figure, width)

    def _show(self, index: int) -> None:
        self._describe(index)
        parts = self._figure.notes if isinstance(self._figure, BoardNotes) else self._figure.cells
        overlay = parts[index].overlay
        self.overlay_chosen.emit(overlay if overlay.marks or overlay.arrows or overlay.caption else None)

    def _describe(self, index: int) -> None:
        if isinstance(self._figure, BoardNotes):
            self.detail.setText("Choose a line to see it on the board.")
        elif index == NONE_CHOSEN:
            self.detail.setText("Choose a roll to see its play on the board.")
        else:
            cell = self._figure.cells[index]
            self.detail.setText(f"{cell.overlay.caption}. {cell.detail}")

    def hideEvent(self, event: QHideEvent) -> None:
        # Leaving the tab puts the board back, so nothing is chosen on return.
        if not event.spontaneous():
            self.picker.selected = NONE_CHOSEN
            self._describe(NONE_CHOSEN)
