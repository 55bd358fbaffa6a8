"""A figure as a PNG image, with or without a window."""

import sys
from math import ceil

from PySide6.QtCore import QBuffer, QIODevice
from PySide6.QtGui import QColor, QImage, QImageWriter, QPainter
from PySide6.QtWidgets import QApplication

from trainer.explain.figures import Figure
from trainer.ui.figures.drawing import Look, smooth
from trainer.ui.figures.drawings import drawing_of
from trainer.ui.theme import colours, on_paper

MARGIN = 14


def ensure_application() -> None:
    """Text needs an application for its fonts."""
    if QApplication.instance() is None:
        # Only Linux can lack a display, and elsewhere the offscreen platform finds no fonts.
        QApplication(["trainer", "-platform", "offscreen"] if sys.platform == "linux" else ["trainer"])


@on_paper()
def render_png(figure: Figure, width: int = 900, look: Look | None = None) -> bytes:
    """The figure, `width` pixels wide. Always light, since it is seen outside the window."""
    ensure_application()
    drawing = drawing_of(figure, look or Look())
    scale = width / (drawing.width + 2 * MARGIN)
    image = QImage(width, ceil(scale * (drawing.height + 2 * MARGIN)), QImage.Format.Format_RGB32)
    image.fill(QColor(colours().surface))
    with QPainter(image) as painter:
        smooth(painter)
        painter.scale(scale, scale)
        painter.translate(MARGIN, MARGIN)
        drawing.paint(painter)
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    QImageWriter(buffer, b"png").write(image)
    return bytes(buffer.data().data())
