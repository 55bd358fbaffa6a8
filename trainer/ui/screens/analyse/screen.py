"""The Analyse screen. Each tab is loaded when it is first opened."""

from importlib import import_module
from pathlib import Path
from typing import Any

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QShowEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from trainer.backgammon.position import Position
from trainer.ui.context import Context
from trainer.ui.widgets.common import STRETCH, column, row
from trainer.ui.widgets.tabs import Tabs

# Each tab's file and class.
TABS = {
    "Position": ("position", "PositionTab"),
    "Suit": ("suit", "SuitTab"),
    "Match equity": ("equity", "EquityTab"),
    "Bridge odds": ("odds", "OddsTab"),
    "My matches": ("matches", "MatchesTab"),
}


def _files_in(dragged: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in dragged.urls() if url.isLocalFile()]


class AnalyseScreen(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._built: dict[str, QWidget] = {}
        self._stack = QStackedWidget()
        self.tabs = Tabs("What to analyse", TABS)
        self.tabs.turn_by_keys_in(self)
        self.tabs.currentChanged.connect(lambda index: self.open(list(TABS)[index]))
        bar = row(self.tabs, STRETCH)
        bar.setContentsMargins(16, 10, 16, 0)
        self.setLayout(column(bar, self._stack, spacing=0))
        self.setAcceptDrops(True)
        self.open("Position" if context.settings.backgammon else "Suit")

    def open(self, name: str) -> Any:
        """Bring the tab to the front, and give it."""
        if name not in self._built:
            self._built[name] = self._build(name)
            self._stack.addWidget(self._built[name])
        tab = self._built[name]
        browsing = self.tabs.hasFocus()
        self._stack.setCurrentWidget(tab)
        self.tabs.setCurrentIndex(list(TABS).index(name))
        self.setFocusProxy(tab)
        if self.isVisible() and not browsing:
            tab.setFocus()
        return tab

    def _build(self, name: str) -> QWidget:
        module, kind = TABS[name]
        tab = getattr(import_module(f"{__package__}.{module}"), kind)(self._context)
        if name == "My matches":
            tab.position_chosen.connect(self._show_position)
        assert isinstance(tab, QWidget)
        # A text field would take a dropped file's name as typing.
        for part in tab.findChildren(QWidget):
            part.setAcceptDrops(False)
        return tab

    def _show_position(self, position: Position, remark: str) -> None:
        self.open("Position").open(position, remark)

    def showEvent(self, event: QShowEvent) -> None:
        """Ready for a paste or a holding; Qt would give the keyboard to the tab bar."""
        if not event.spontaneous():
            self.setFocus()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        dragged = event.mimeData()
        if _files_in(dragged) or (dragged.hasText() and not dragged.hasUrls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        event.acceptProposedAction()
        if files := _files_in(event.mimeData()):
            self.open("My matches").import_paths(files)
        else:
            self.open("Position").read(event.mimeData().text())
