"""A row of tabs."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtGui import QKeySequence, QShortcut, QWheelEvent
from PySide6.QtWidgets import QTabBar, QWidget

# macOS keeps the first of each pair for itself.
TURNING_KEYS = {"Ctrl+Tab": 1, "Ctrl+PgDown": 1, "Ctrl+Shift+Tab": -1, "Ctrl+PgUp": -1}


class Tabs(QTabBar):
    def __init__(self, name: str, titles: Iterable[str] = ()) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setUsesScrollButtons(False)
        self.setExpanding(False)
        for title in titles:
            self.addTab(title)

    def turn(self, step: int) -> None:
        if shown := [index for index in range(self.count()) if self.isTabVisible(index)]:
            self.setCurrentIndex(shown[(shown.index(self.currentIndex()) + step) % len(shown)])

    def turn_by_keys_in(self, screen: QWidget) -> None:
        for keys, step in TURNING_KEYS.items():
            QShortcut(QKeySequence(keys), screen, partial(self.turn, step))

    def wheelEvent(self, event: QWheelEvent) -> None:
        # The wheel scrolls the page; passing over the tabs must not turn them.
        event.ignore()
