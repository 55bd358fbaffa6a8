"""The drawings that a printed page is built from. A unit is a 96th of an inch."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from trainer.explain.figures import SuitDiagram
from trainer.ui.figures.drawing import LEFT, Drawing, Type, box_at, panel, stroke, write, write_wrapped
from trainer.ui.figures.felt import SEAT_NAMES
from trainer.ui.figures.suit import face, highest_first
from trainer.ui.theme import PRINT

BODY, STRONG, SMALL = Type(13), Type(13, bold=True), Type(11)
GAP = 7.0


class Text(Drawing):
    def __init__(self, text: str, width: float, size: Type = BODY) -> None:
        # Lines break only between words, so a word wider than the column gets spaces of no width.
        words = (word if size.width(word) < width else "\u200b".join(word) for word in text.split(" "))
        self._text, self._size = " ".join(words), size
        self.width, self.height = width, size.height(self._text, width)

    def paint(self, painter: QPainter) -> None:
        write_wrapped(painter, QRectF(0, 0, self.width, self.height), self._text, self._size, PRINT.text)

    def describe(self) -> str:
        return self._text


class Group(Drawing):
    """Drawings, each at its place."""

    def __init__(self, placed: Iterable[tuple[float, float, Drawing]]) -> None:
        self._placed = list(placed)
        self.width = max((x + part.width for x, _, part in self._placed), default=0)
        self.height = max((y + part.height for _, y, part in self._placed), default=0)

    def paint(self, painter: QPainter) -> None:
        for x, y, part in self._placed:
            painter.save()
            painter.translate(x, y)
            part.paint(painter)
            painter.restore()

    def describe(self) -> str:
        return "\n".join(part.describe() for _, _, part in self._placed)


def stacked(parts: Iterable[Drawing], gap: float = GAP) -> Group:
    placed: list[tuple[float, float, Drawing]] = []
    top = 0.0
    for part in parts:
        if part.height:
            placed.append((0, top, part))
            top += part.height + gap
    return Group(placed)


def beside(left: Drawing, right: Drawing, at: float) -> Group:
    return Group([(0, 0, left), (at, 0, right)])


class Shrunk(Drawing):
    """To fit a box; never enlarged."""

    def __init__(self, drawing: Drawing, width: float, height: float) -> None:
        self._drawing = drawing
        self._scale = min(1, width / max(drawing.width, 1), height / max(drawing.height, 1))
        self.width, self.height = self._scale * drawing.width, self._scale * drawing.height

    def paint(self, painter: QPainter) -> None:
        painter.scale(self._scale, self._scale)
        self._drawing.paint(painter)

    def describe(self) -> str:
        return self._drawing.describe()


class TickBox(Drawing):
    width = height = 14.0

    def paint(self, painter: QPainter) -> None:
        panel(painter, QRectF(1, 2, 11, 11), None, 2, stroke(PRINT.text, 0.9))

    def describe(self) -> str:
        return ""


class Rule(Drawing):
    """A line at the foot of some room, to write on or to part two problems."""

    def __init__(self, width: float, height: float, colour: str = PRINT.muted) -> None:
        self.width, self.height, self._colour = width, height, colour

    def paint(self, painter: QPainter) -> None:
        painter.setPen(stroke(self._colour, 0.6))
        painter.drawLine(QPointF(0, self.height), QPointF(self.width, self.height))

    def describe(self) -> str:
        return ""


class BookSuit(Drawing):
    """One suit as bridge books print it: North's cards above the table, and South's below."""

    _HAND, _ROW, _TABLE = Type(22, bold=True), 32.0, 46.0

    def __init__(self, diagram: SuitDiagram, language: str, width: float) -> None:
        self._diagram, self._language = diagram, language
        tricks = (
            ", ".join(f"{SEAT_NAMES[card.seat]} {self._spelt(card.rank or '')}" for card in trick)
            for trick in diagram.tricks
        )
        played = (f"Trick {number}: {cards}" for number, cards in enumerate(tricks, 1))
        lines = [f"Missing: {self._spelt(diagram.missing)}", *played, *diagram.known]
        self._notes = Text("\n".join(lines), width)
        self._notes_top = 2 * self._ROW + self._TABLE + GAP
        self.width, self.height = width, self._notes_top + self._notes.height

    def _spelt(self, ranks: Sequence[str]) -> str:
        return " ".join(face(rank, self._language) for rank in highest_first(ranks)) or "–"

    def paint(self, painter: QPainter) -> None:
        for ranks, top in ((self._diagram.north, 0.0), (self._diagram.south, self._ROW + self._TABLE)):
            row = QRectF(0, top, self.width, self._ROW)
            write(
                painter,
                row,
                f"{self._diagram.suit.symbol} {self._spelt(ranks)}",
                self._HAND,
                PRINT.text,
                LEFT,
            )
        table = QRectF(26, self._ROW + 1, self._TABLE - 2, self._TABLE - 2)
        panel(painter, table, None, 3, stroke(PRINT.text, 0.9))
        for seat, across, down in (("N", 0, -1), ("W", -1, 0), ("E", 1, 0), ("S", 0, 1)):
            place = box_at(table.center().x() + 13 * across, table.center().y() + 13 * down, 14, 14)
            write(painter, place, seat, SMALL, PRINT.text)
        painter.translate(0, self._notes_top)
        self._notes.paint(painter)

    def describe(self) -> str:
        hands = f"North: {self._spelt(self._diagram.north)}. South: {self._spelt(self._diagram.south)}."
        return f"{hands} {self._notes.describe()}"
