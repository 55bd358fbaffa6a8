"""A figure laid out in its own units, ready to be painted at any scale, and the strokes that all share."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from functools import cache, lru_cache
from threading import get_ident
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QFont, QFontMetricsF, QPainter, QPen

from trainer.practice.settings import Settings
from trainer.ui.theme import font

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
TOP_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop

Colour = str | QColor


class Look(NamedTuple):
    """The settings that change a picture."""

    mirrored: bool = False
    show_pips: bool = True
    language: str = "en"

    @classmethod
    def of(cls, settings: Settings) -> Look:
        return cls(settings.mirrored, settings.show_pips, settings.language)


class Drawing(ABC):
    """It needs no widget, so the same one serves the screen and an image file."""

    width: float
    height: float

    @abstractmethod
    def paint(self, painter: QPainter) -> None: ...

    @abstractmethod
    def describe(self) -> str:
        """All that it shows, in words, for a screen reader."""


@cache
def _typeface(pixels: int, bold: bool, thread: int) -> tuple[QFont, QFontMetricsF]:
    """One for each thread: an export paints while the window does, and a font cannot be shared."""
    made = font(pixels, bold)
    # Hinted glyphs change width as they scale, and the text would no longer fit where it was measured.
    made.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    return made, QFontMetricsF(made)


class Type(NamedTuple):
    """A size and weight of text."""

    pixels: float
    bold: bool = False

    @property
    def font(self) -> QFont:
        return _typeface(round(self.pixels), self.bold, get_ident())[0]

    @property
    def metrics(self) -> QFontMetricsF:
        return _typeface(round(self.pixels), self.bold, get_ident())[1]

    def width(self, text: str) -> float:
        return math.ceil(_advance(self, text))

    def height(self, text: str, width: float) -> float:
        """Of the text wrapped to this width; nothing for no text."""
        if not text:
            return 0
        room = QRectF(0, 0, width, 1e6)
        return math.ceil(self.metrics.boundingRect(room, Qt.TextFlag.TextWordWrap, text).height())

    def within(self, text: str, width: float) -> Type:
        """Made smaller if need be, so that the text stays on one line."""
        needed = self.width(text)
        return self if needed <= width else Type(math.floor(self.pixels * width / needed), self.bold)


@lru_cache(maxsize=1024)
def _advance(size: Type, text: str) -> float:
    """Qt lays a figure out at several widths before it settles on one."""
    return size.metrics.horizontalAdvance(text)


def smooth(painter: QPainter) -> None:
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing)


def write(
    painter: QPainter, box: QRectF, text: str, size: Type, colour: Colour, align: Qt.AlignmentFlag = CENTRE
) -> None:
    """One line, shrunk to fit the box."""
    painter.setFont(size.within(text, box.width()).font)
    painter.setPen(QColor(colour))
    painter.drawText(box, align.value | Qt.TextFlag.TextDontClip.value, text)


def write_wrapped(
    painter: QPainter, box: QRectF, text: str, size: Type, colour: Colour, align: Qt.AlignmentFlag = TOP_LEFT
) -> None:
    painter.setFont(size.font)
    painter.setPen(QColor(colour))
    painter.drawText(box, align.value | Qt.TextFlag.TextWordWrap.value | Qt.TextFlag.TextDontClip.value, text)


def stroke(colour: Colour, width: float = 1, dashed: bool = False) -> QPen:
    return QPen(QColor(colour), width, Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine)


def panel(
    painter: QPainter, box: QRectF, fill: Colour | QBrush | None, radius: float = 0, edge: QPen | None = None
) -> None:
    if fill is None:
        painter.setBrush(Qt.BrushStyle.NoBrush)
    else:
        painter.setBrush(fill if isinstance(fill, QBrush) else QColor(fill))
    painter.setPen(edge or QPen(Qt.PenStyle.NoPen))
    painter.drawRoundedRect(box, radius, radius)


def box_at(x: float, y: float, width: float, height: float) -> QRectF:
    """A box by its centre."""
    return QRectF(x - width / 2, y - height / 2, width, height)


def inset(box: QRectF, margin: float) -> QRectF:
    return box.adjusted(margin, margin, -margin, -margin)


def faded(colour: Colour, opacity: float) -> QColor:
    made = QColor(colour)
    made.setAlphaF(opacity)
    return made
