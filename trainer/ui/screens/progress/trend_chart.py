"""A figure over time, inside its confidence band, with the count under each point."""

from collections.abc import Callable, Sequence
from datetime import date
from math import ceil, floor, log10
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from trainer.english import count_of
from trainer.learning.counts import Band
from trainer.ui.screens.progress.chart import CENTRE, LEFT, RIGHT, Chart, Spot, block, write
from trainer.ui.screens.progress.words import short_date, span_of_days
from trainer.ui.theme import colours

HEIGHT = 200
AXIS_WIDTH = 54
ROW = 18
DATE_WIDTH = 62


class Point(NamedTuple):
    first: date
    last: date
    answers: int
    band: Band


class TrendChart(Chart):
    def __init__(self, name: str, spell: Callable[[float], str], noun: str = "answer") -> None:
        super().__init__(name, "The shading is the 95% confidence band.")
        self._spell = spell
        self._noun = noun
        self._points: Sequence[Point] = ()
        self._marks = gridlines(1)

    def show_points(self, points: Sequence[Point]) -> None:
        self._points = points
        self._marks = gridlines(max((point.band.high for point in points), default=0) or 0.1)
        self.redraw(HEIGHT)

    def first_spot(self) -> int:
        return len(self._points) - 1

    def spots(self) -> list[Spot]:
        return [Spot(self._column(at), self._reading(point)) for at, point in enumerate(self._points)]

    def draw(self, painter: QPainter) -> None:
        self._draw_grid(painter)
        if not self._points:
            write(painter, self._plot, "No answers yet", colours().muted, CENTRE)
            return
        self._draw_band(painter)
        line = self._line(lambda band: band.value)
        painter.setPen(QPen(QColor(colours().accent), 2))
        painter.drawPolyline(QPolygonF(line))
        painter.setBrush(QColor(colours().surface))
        for point in line:
            painter.drawEllipse(point, 3.5, 3.5)
        self._draw_labels(painter)

    @property
    def _plot(self) -> QRectF:
        return self.picture.adjusted(AXIS_WIDTH, 8, 0, -2 * ROW - 9)

    def _column(self, at: int) -> QRectF:
        plot = self._plot
        width = plot.width() / len(self._points)
        return QRectF(plot.left() + at * width, plot.top(), width, plot.height() + ROW + 3)

    def _height_of(self, value: float) -> float:
        return self._plot.bottom() - self._plot.height() * value / self._marks[-1]

    def _line(self, part: Callable[[Band], float]) -> list[QPointF]:
        return [
            QPointF(self._column(at).center().x(), self._height_of(part(point.band)))
            for at, point in enumerate(self._points)
        ]

    def _reading(self, point: Point) -> str:
        low, value, high = map(self._spell, point.band)
        days = span_of_days(point.first, point.last)
        return f"{days}: {value} ({low} to {high}), {count_of(point.answers, self._noun)}"

    def _draw_grid(self, painter: QPainter) -> None:
        plot = self._plot
        for mark in self._marks:
            y = round(self._height_of(mark)) + 0.5
            painter.setPen(QColor(colours().sunken if mark else colours().border))
            painter.drawLine(QPointF(plot.left(), y), QPointF(plot.right(), y))
            beside = QRectF(0, y - ROW / 2, AXIS_WIDTH - 6, ROW)
            write(painter, beside, self._spell(mark), colours().muted, RIGHT, 11)

    def _draw_band(self, painter: QPainter) -> None:
        highs, lows = self._line(lambda band: band.high), self._line(lambda band: band.low)
        painter.setOpacity(0.18)
        if len(highs) == 1:
            block(painter, QRectF(highs[0], lows[0]).adjusted(-14, 0, 14, 0), colours().accent)
        else:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colours().accent))
            painter.drawPolygon(QPolygonF(highs + lows[::-1]))
        painter.setOpacity(1)

    def _draw_labels(self, painter: QPainter) -> None:
        top, muted = self._plot.bottom() + 8, colours().muted
        write(painter, QRectF(0, top, AXIS_WIDTH, ROW), f"{self._noun}s", muted, LEFT, 11)
        every = ceil(DATE_WIDTH / max(1, self._column(0).width()))
        for at, point in enumerate(self._points):
            column = self._column(at)
            count = str(point.answers) if point.answers < 1000 else f"{point.answers / 1000:.0f}k"
            write(painter, QRectF(column.left(), top, column.width(), ROW), count, muted, CENTRE, 11)
            if at % every == 0:
                under = QRectF(column.center().x() - DATE_WIDTH / 2, top + ROW, DATE_WIDTH, ROW)
                under.moveRight(min(under.right(), self.width()))
                write(painter, under, self._date(point.first), colours().text, CENTRE, 11)

    def _date(self, day: date) -> str:
        over_a_year = (self._points[-1].last - self._points[0].first).days > 366
        return f"{day:%b %Y}" if over_a_year else short_date(day)


def gridlines(highest: float) -> list[float]:
    """Round values from zero to just past the highest, in at most five steps."""
    power = 10.0 ** floor(log10(highest / 5))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor * 5 >= highest - 1e-12)
    return [step * line for line in range(ceil(highest / step - 1e-9) + 1)]
