"""The scene of a problem with no board or cards."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from trainer.explain.figures import Placard
from trainer.ui.figures.drawing import CENTRE, LEFT, RIGHT, Drawing, Type, inset, panel, stroke, write_wrapped
from trainer.ui.theme import colours

WIDTH = 520.0
MARGIN = 36.0
INNER = WIDTH - 2 * MARGIN
GAP = 18.0
CAPTION = Type(17)
FACT = Type(17)
VALUE = Type(17, bold=True)


def _headline_type(headline: str) -> Type:
    """As large as keeps each line whole; a sentence is wrapped at a modest size."""
    longest = max(headline.splitlines() or [""], key=len)
    fitted = Type(46, bold=True).within(longest, INNER - 8)
    return fitted if fitted.pixels >= 26 else Type(30, bold=True)


class PlacardDrawing(Drawing):
    width = WIDTH

    def __init__(self, placard: Placard) -> None:
        self._placard = placard
        self._headline_type = _headline_type(placard.headline)
        top = MARGIN + (8 if placard.facts else 56)
        self._caption = QRectF(MARGIN, top, INNER, CAPTION.height(placard.caption, INNER))
        headline_height = self._headline_type.height(placard.headline, INNER)
        self._headline = QRectF(MARGIN, self._caption.bottom() + 12, INNER, headline_height)
        self._rows: list[tuple[QRectF, QRectF]] = []
        y = self._headline.bottom() + 30
        for name, value in placard.facts:
            spare = INNER - GAP - FACT.width(name)
            value_width = min(VALUE.width(value) + 2, max(spare, INNER * 0.5))
            name_width = INNER - GAP - value_width
            height = max(FACT.height(name, name_width), VALUE.height(value, value_width)) + 22
            value_box = QRectF(WIDTH - MARGIN - value_width, y, value_width, height)
            self._rows.append((QRectF(MARGIN, y, name_width, height), value_box))
            y += height
        self.height = y + (18 if placard.facts else top - 30)

    def describe(self) -> str:
        facts = (f"{name}: {value}" for name, value in self._placard.facts)
        return ". ".join([self._placard.caption, self._placard.headline, *facts])

    def paint(self, painter: QPainter) -> None:
        scheme = colours()
        panel(painter, inset(QRectF(0, 0, WIDTH, self.height), 1), scheme.surface, 16, stroke(scheme.border))
        write_wrapped(painter, self._caption, self._placard.caption, CAPTION, scheme.muted, CENTRE)
        write_wrapped(
            painter, self._headline, self._placard.headline, self._headline_type, scheme.accent, CENTRE
        )
        for (name, value), (name_box, value_box) in zip(self._placard.facts, self._rows, strict=True):
            painter.setPen(stroke(scheme.border))
            painter.drawLine(name_box.topLeft(), value_box.topRight())
            write_wrapped(painter, name_box, name, FACT, scheme.muted, LEFT)
            write_wrapped(painter, value_box, value, VALUE, scheme.text, RIGHT)
