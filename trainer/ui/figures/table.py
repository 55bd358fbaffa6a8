"""Tables and running text, laid out to the width of their column."""

import re
from collections.abc import Sequence
from itertools import accumulate, zip_longest

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from trainer.explain.figures import Paragraph, Table
from trainer.ui.figures.drawing import LEFT, RIGHT, Drawing, Type, panel, stroke, write_wrapped
from trainer.ui.theme import BODY_PIXELS, colours

BODY = Type(BODY_PIXELS)
TITLE = Type(BODY_PIXELS, bold=True)
SMALL = Type(12)
PADDING = 6.0
SHORT_CELL = 10
_NUMBER = re.compile(r"[-+−–≈<>]?\d")


class TitledDrawing(Drawing):
    """A title, a body and a note beneath. A subclass lays out its body from `top`, then calls `end_at`."""

    def __init__(self, width: float, title: str, note: str = "") -> None:
        self.width = width
        self.title = title
        self.note = note
        self.top = TITLE.height(title, width) + 6 if title else 0
        self._note_top = 0.0

    def end_at(self, bottom: float) -> None:
        self._note_top = bottom + 6
        self.height = self._note_top + SMALL.height(self.note, self.width) if self.note else bottom + 1

    def paint(self, painter: QPainter) -> None:
        write_wrapped(painter, QRectF(0, 0, self.width, self.top), self.title, TITLE, colours().text)
        note = QRectF(0, self._note_top, self.width, self.height)
        write_wrapped(painter, note, self.note, SMALL, colours().muted)

    def between_title_and_note(self, lines: Sequence[str]) -> str:
        return "\n".join(filter(None, (self.title, *lines, self.note)))


class ParagraphDrawing(Drawing):
    def __init__(self, paragraph: Paragraph, width: float) -> None:
        self._paragraph = paragraph
        self._margin = 10 if paragraph.warning else 0
        self.width = width
        self.height = BODY.height(paragraph.text, width - 2 * self._margin) + 2 * self._margin

    def describe(self) -> str:
        return self._paragraph.text

    def paint(self, painter: QPainter) -> None:
        scheme, margin = colours(), self._margin
        box = QRectF(0, 0, self.width, self.height)
        if self._paragraph.warning:
            panel(painter, box, scheme.warn_soft, 6)
        ink = scheme.warn if self._paragraph.warning else scheme.text
        write_wrapped(painter, box.adjusted(margin, margin, -margin, 0), self._paragraph.text, BODY, ink)


def _share_out(room: float, least: Sequence[float], *wishes: Sequence[float]) -> list[float]:
    """Column widths: each column gets what it needs as far as room allows, the narrowest first."""
    widths = list(least)
    for wish in wishes:
        wanting = sorted(range(len(widths)), key=lambda column: wish[column] - widths[column])
        for served, column in enumerate(wanting):
            fair = (room - sum(widths)) / (len(widths) - served)
            widths[column] += max(0, min(wish[column] - widths[column], fair))
    return [width + (room - sum(widths)) / len(widths) for width in widths]


def _is_figures(cells: Sequence[str]) -> bool:
    """Whether a column holds numbers, or words short enough to stand among them."""
    return all(len(cell) <= SHORT_CELL or _NUMBER.match(cell) for cell in cells)


class TableDrawing(TitledDrawing):
    def __init__(self, table: Table, width: float) -> None:
        super().__init__(width, table.title, table.note)
        self._table = table
        columns = list(zip_longest(table.headers, *table.rows, fillvalue=""))
        self._flush_right = [index > 0 and _is_figures(cells[1:]) for index, cells in enumerate(columns)]
        # One size down is better than wrapping. Less than that is for words that do not fit side by side.
        for pixels in (13, 12, 11, 10, 9):
            self._plain, self._strong = Type(pixels), Type(pixels, bold=True)
            self._header = Type(min(12, pixels))
            least, cells, whole = self._needs(columns)
            if sum(least if pixels < 13 else map(max, least, cells)) <= width:
                break
        self._widths = _share_out(width, least, cells, whole) if columns else []
        self._lefts = list(accumulate(self._widths, initial=0.0))
        header = self._row_height(table.headers, self._header) if any(table.headers) else 0
        wraps = any(given < needed for given, needed in zip(self._widths, cells, strict=True))
        line = self._plain.height("0", width) + 10
        heights = [
            self._row_height(cells, self._type_of(index)) if wraps else line
            for index, cells in enumerate(table.rows)
        ]
        self._tops = list(accumulate(heights, initial=self.top + header))
        self.end_at(self._tops[-1])

    def _type_of(self, row: int) -> Type:
        return self._strong if row in self._table.marked else self._plain

    def _needs(self, columns: Sequence[Sequence[str]]) -> tuple[list[float], list[float], list[float]]:
        """For each column, the width of its longest word, of its longest cell, and with its header too."""
        plain, strong, header = self._plain, self._strong, self._header
        least, cells, whole = [], [], []
        for head, *body in columns:
            texts = {(cell, index in self._table.marked) for index, cell in enumerate(body)}
            words = {(word, marked) for cell, marked in texts for word in cell.split()}
            word, cell = (
                max([0, *((strong if marked else plain).width(text) for text, marked in pieces)])
                for pieces in (words, texts)
            )
            least.append(max([word, *map(header.width, head.split())]) + 2 * PADDING + 1)
            cells.append(cell + 2 * PADDING + 1)
            whole.append(header.width(head) + 2 * PADDING + 1)
        return least, cells, whole

    def _row_height(self, cells: Sequence[str], size: Type) -> float:
        pairs = zip(cells, self._widths, strict=False)
        return max([0, *(size.height(cell, width - 2 * PADDING) for cell, width in pairs)]) + 10

    def describe(self) -> str:
        lines = [
            ", ".join(
                f"{head} {cell}".strip()
                for head, cell in zip_longest(self._table.headers, cells, fillvalue="")
            )
            + (" (marked)" if index in self._table.marked else "")
            for index, cells in enumerate(self._table.rows)
        ]
        return self.between_title_and_note(lines)

    def paint(self, painter: QPainter) -> None:
        super().paint(painter)
        scheme = colours()
        self._paint_row(painter, self._table.headers, self.top, self._tops[0], self._header, scheme.muted)
        exposed = painter.clipBoundingRect() if painter.hasClipping() else None
        for index, cells in enumerate(self._table.rows):
            top, bottom = self._tops[index : index + 2]
            box = QRectF(0, top, self.width, bottom - top)
            if exposed and not exposed.intersects(box):
                continue
            panel(painter, QRectF(0, top, self.width, 1), scheme.border)
            if index in self._table.marked:
                panel(painter, box.adjusted(0, 1, 0, 0), scheme.accent_soft)
                painter.setPen(stroke(scheme.accent, 2))
                painter.drawLine(1, round(top) + 2, 1, round(bottom) - 1)
            self._paint_row(painter, cells, top + 1, bottom, self._type_of(index), scheme.text)
        panel(painter, QRectF(0, self._tops[-1], self.width, 1), scheme.border)

    def _paint_row(
        self, painter: QPainter, cells: Sequence[str], top: float, bottom: float, size: Type, ink: str
    ) -> None:
        for cell, left, width, right in zip(
            cells, self._lefts, self._widths, self._flush_right, strict=False
        ):
            box = QRectF(left + PADDING, top, width - 2 * PADDING, bottom - top)
            write_wrapped(painter, box, cell, size, ink, RIGHT if right else LEFT)
