"""The card table that bridge diagrams are drawn on."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QBrush, QColor, QPainter, QRadialGradient

from trainer.ui.figures.drawing import panel, stroke
from trainer.ui.theme import PRINT, colours

SEAT_NAMES = {"W": "West", "N": "North", "E": "East", "S": "South"}
PAPER = "#fdfcf8"
INK = "#1f2529"
RED_INK = "#c0342b"
CHALK = "#e3f0ea"
GOLD = "#f0c35a"


def chalk() -> str:
    """For words on the felt."""
    return INK if colours() is PRINT else CHALK


def paint_felt(painter: QPainter, box: QRectF) -> None:
    if colours() is PRINT:
        panel(painter, box, "#f0f0f0", 16, stroke(PRINT.border))
        return
    lit, shaded = ("#2a5a4f", "#1c4039") if colours().dark else ("#377566", "#285a4f")
    lamp = QRadialGradient(box.center(), box.width() * 0.65)
    lamp.setColorAt(0, QColor(lit))
    lamp.setColorAt(1, QColor(shaded))
    panel(painter, box, QBrush(lamp), 16)
