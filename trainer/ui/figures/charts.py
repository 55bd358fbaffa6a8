"""Bar charts, and the doubling window."""

from itertools import accumulate

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPolygonF

from trainer.backgammon.analysis import Action
from trainer.explain.figures import BarChart, DoublingWindow, Zone
from trainer.ui.figures.drawing import LEFT, RIGHT, Type, box_at, faded, panel, stroke, write, write_wrapped
from trainer.ui.figures.table import SMALL, TitledDrawing
from trainer.ui.theme import colours

PLAIN = Type(13)
STRONG = Type(13, bold=True)
GAP = 10.0


class BarChartDrawing(TitledDrawing):
    def __init__(self, chart: BarChart, width: float) -> None:
        super().__init__(width, chart.title)
        self._bars = chart.bars
        self._label_width = min(width * 0.45, max([0, *(STRONG.width(bar.label) + 1 for bar in chart.bars)]))
        self._text_width = min(width * 0.3, max([0, *(STRONG.width(bar.text) for bar in chart.bars)]))
        heights = (max(26, STRONG.height(bar.label, self._label_width) + 8) for bar in chart.bars)
        self._tops = list(accumulate(heights, initial=self.top))
        self.end_at(self._tops[-1])

    def describe(self) -> str:
        return self.between_title_and_note([f"{bar.label}: {bar.text}" for bar in self._bars])

    def paint(self, painter: QPainter) -> None:
        super().paint(painter)
        scheme = colours()
        values = [0, *(bar.value for bar in self._bars)]
        room = self.width - self._label_width - self._text_width - 2 * GAP
        scale = room / (max(values) - min(values) or 1)
        zero = self._label_width + GAP - min(values) * scale
        for bar, top, bottom in zip(self._bars, self._tops, self._tops[1:], strict=False):
            size = STRONG if bar.marked else PLAIN
            label = QRectF(0, top, self._label_width, bottom - top)
            write_wrapped(painter, label, bar.label, size, scheme.text, LEFT)
            y = label.center().y() - 7
            panel(painter, QRectF(self._label_width + GAP, y, room, 14), scheme.sunken, 3)
            filled = QRectF(zero, y, bar.value * scale, 14).normalized()
            panel(painter, filled, scheme.accent if bar.marked else faded(scheme.accent, 0.42), 3)
            text = QRectF(self.width - self._text_width, top, self._text_width, bottom - top)
            write(painter, text, bar.text, size, scheme.text, RIGHT)


def action_tint(action: Action) -> QColor:
    """One colour for each cube action, the same in the doubling window and on the score map."""
    scheme = colours()
    match action:
        case Action.TOO_GOOD_TAKE | Action.TOO_GOOD_PASS:
            return faded(scheme.bad, 0.3)
        case Action.DOUBLE_PASS:
            return faded("#e0a020", 0.42)
        case Action.DOUBLE_TAKE:
            return faded(scheme.accent, 0.36)
    return faded(scheme.muted, 0.17)


class WindowDrawing(TitledDrawing):
    """The zones are named in a key beneath the bar: the one that matters most is often the narrowest."""

    LINE = 22.0

    def __init__(self, window: DoublingWindow, width: float) -> None:
        super().__init__(width, window.title, window.note)
        self._chance = window.chance
        self._zones = [zone for zone in window.zones if zone.end > zone.start]
        self._bar = QRectF(0, self.top + 28, width, 24)
        self._key_top = self._bar.bottom() + 26
        self.end_at(self._key_top + self.LINE * len(self._zones))

    @staticmethod
    def _span(zone: Zone) -> str:
        return f"{zone.start:.1%} to {zone.end:.1%}".replace(".0%", "%")

    def describe(self) -> str:
        zones = [f"{zone.label}: {self._span(zone)}" for zone in self._zones]
        return self.between_title_and_note([*zones, f"This position: {self._chance:.1%}"])

    def _x(self, chance: float) -> float:
        return self.width * min(1, max(0, chance))

    def _centred(self, text: str, size: Type, chance: float, y: float) -> QRectF:
        """Over its place on the bar, but never off the edge."""
        width = size.width(text) + 2
        return box_at(min(max(self._x(chance), width / 2), self.width - width / 2), y, width, 18)

    def paint(self, painter: QPainter) -> None:
        super().paint(painter)
        scheme, bar = colours(), self._bar
        for index, zone in enumerate(self._zones):
            left, right = self._x(zone.start), self._x(zone.end)
            tint = action_tint(zone.action)
            panel(painter, QRectF(left + 0.5, bar.top(), max(1, right - left - 1), bar.height()), tint, 3)
            size = STRONG if zone.start <= self._chance <= zone.end else PLAIN
            line = QRectF(0, self._key_top + index * self.LINE, self.width, self.LINE)
            panel(painter, box_at(7, line.center().y(), 14, 14), tint, 3)
            write(painter, line, self._span(zone), size, scheme.text, RIGHT)
            name = line.adjusted(22, 0, -size.width(self._span(zone)) - GAP, 0)
            write(painter, name, zone.label, size, scheme.text, LEFT)
        for tick in (0, 0.25, 0.5, 0.75, 1):
            text = f"{tick:.0%}"
            write(painter, self._centred(text, SMALL, tick, bar.bottom() + 11), text, SMALL, scheme.muted)
        self._paint_marker(painter)

    def _paint_marker(self, painter: QPainter) -> None:
        ink, x, top = colours().text, self._x(self._chance), self._bar.top()
        text = f"This position: {self._chance:.1%}"
        write(painter, self._centred(text, STRONG, self._chance, top - 18), text, STRONG, ink)
        painter.setPen(stroke(ink, 2))
        painter.drawLine(QPointF(x, top), QPointF(x, self._bar.bottom() - 1))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(ink))
        painter.drawPolygon(
            QPolygonF([QPointF(x - 5, top - 7), QPointF(x + 5, top - 7), QPointF(x, top + 1)])
        )
