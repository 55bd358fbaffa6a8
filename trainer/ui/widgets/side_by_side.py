"""The layout of a problem or an analysis."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from trainer.ui.widgets.common import Part, column, holder, row

PANEL_SHARE = 0.38
PANEL_WIDTHS = 384, 620


class SideBySide(QWidget):
    """A picture that takes the spare room, beside a column of readable width."""

    def __init__(self, picture: Part, *panel: Part) -> None:
        super().__init__()
        self._panel = holder(column(*panel))
        both = row(self._panel, spacing=18)
        both.insertLayout(0, column(picture), stretch=1)
        self.setLayout(both)

    def resizeEvent(self, event: QResizeEvent) -> None:
        narrowest, widest = PANEL_WIDTHS
        self._panel.setFixedWidth(max(narrowest, min(widest, round(self.width() * PANEL_SHARE))))
