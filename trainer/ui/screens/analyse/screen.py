"""The Analyse screen. Each tab is loaded when it is first opened."""

from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QGuiApplication, QKeyEvent, QKeySequence, QShowEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from trainer.backgammon.position import Position
from trainer.bridge.deals.files import SUFFIXES, holds_deals
from trainer.ui.context import Context
from trainer.ui.widgets.common import STRETCH, column, row
from trainer.ui.widgets.tabs import Tabs

if TYPE_CHECKING:
    from trainer.drills.suits.own_deals import DealSuit
    from trainer.ui.screens.analyse.import_panel import ImportPanel

# Each tab's file and class.
TABS = {
    "Position": ("position", "PositionTab"),
    "Suit": ("suit", "SuitTab"),
    "Match equity": ("equity", "EquityTab"),
    "Bridge odds": ("odds", "OddsTab"),
    "My matches": ("matches", "MatchesTab"),
    "My deals": ("deals", "DealsTab"),
}
BACKGAMMON_TABS = ("Position", "Match equity", "My matches")
IMPORTING_TABS = ("My matches", "My deals")


def _files_in(dragged: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in dragged.urls() if url.isLocalFile()]


def _text_in(dragged: QMimeData) -> str:
    """A link is taken as it is written, with its escapes."""
    return "\n".join(url.toEncoded().toStdString() for url in dragged.urls()) or dragged.text()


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
        self._follow_games()
        context.settings_changed.connect(self._follow_games)

    def _follow_games(self) -> None:
        settings = self._context.settings
        shown = [n for n in TABS if (settings.backgammon if n in BACKGAMMON_TABS else settings.bridge)]
        if not self._built or self._front not in shown:
            self.open(shown[0])
        for index, name in enumerate(TABS):
            self.tabs.setTabVisible(index, name in shown)

    def open(self, name: str) -> Any:
        """Bring the tab to the front, and give it. A dropped file opens even a game that is off."""
        if name not in self._built:
            self._built[name] = self._build(name)
            self._stack.addWidget(self._built[name])
        tab = self._built[name]
        browsing = self.tabs.hasFocus()
        self._stack.setCurrentWidget(tab)
        self.tabs.setTabVisible(list(TABS).index(name), True)
        self.tabs.setCurrentIndex(list(TABS).index(name))
        self.setFocusProxy(tab)
        if self.isVisible() and not browsing:
            tab.setFocus()
        return tab

    def _build(self, name: str) -> QWidget:
        module, kind = TABS[name]
        shared = [self.importer] if name in IMPORTING_TABS else []
        tab = getattr(import_module(f"{__package__}.{module}"), kind)(self._context, *shared)
        if name in ("Position", "Suit"):
            tab.deals_pasted.connect(self._import_text)
        if name == "Suit":
            tab.deal_wanted.connect(lambda: self.open("My deals"))
        if name == "My matches":
            tab.position_chosen.connect(self._show_position)
        if name == "My deals":
            tab.suit_chosen.connect(self._show_suit)
        assert isinstance(tab, QWidget)
        # A text field would take a dropped file's name as typing.
        for part in tab.findChildren(QWidget):
            part.setAcceptDrops(False)
        return tab

    @cached_property
    def importer(self) -> "ImportPanel":
        panel: ImportPanel = import_module(f"{__package__}.import_panel").ImportPanel(self._context, self)
        panel.job.ended.connect(self._turn_to_what_came_in)
        return panel

    @property
    def _front(self) -> str:
        return list(TABS)[self.tabs.currentIndex()]

    def _import_files(self, files: list[Path]) -> None:
        if self._front not in IMPORTING_TABS:
            are_deals = all(file.suffix.lower() in SUFFIXES for file in files)
            self.open("My deals" if are_deals or not self._context.settings.backgammon else "My matches")
        self.importer.import_paths(files)

    def _import_text(self, text: str) -> None:
        self.open("My deals").importer.import_text(text)

    def _turn_to_what_came_in(self) -> None:
        totals = self.importer.totals
        if self._front in IMPORTING_TABS and bool(totals.deals) != bool(totals.matches):
            self.open("My deals" if totals.deals else "My matches")

    def _show_suit(self, suit: "DealSuit", occasion: str, seating: str) -> None:
        self.open("Suit").open_from_deal(suit, occasion, seating)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        pasted = QGuiApplication.clipboard().text() if event.matches(QKeySequence.StandardKey.Paste) else ""
        if pasted and (self._front == "My deals" or holds_deals(pasted)):
            self._import_text(pasted)
        elif event.key() == Qt.Key.Key_Escape and self._front in IMPORTING_TABS and self.importer.job.running:
            self.importer.job.cancel()
        else:
            super().keyPressEvent(event)

    def _show_position(self, position: Position, remark: str) -> None:
        self.open("Position").open(position, remark)

    def showEvent(self, event: QShowEvent) -> None:
        """Ready for a paste or a holding; Qt would give the keyboard to the tab bar."""
        if not event.spontaneous():
            self.setFocus()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        dragged = event.mimeData()
        if (
            _files_in(dragged)
            or (dragged.hasText() and not dragged.hasUrls())
            or holds_deals(_text_in(dragged))
        ):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        event.acceptProposedAction()
        if files := _files_in(event.mimeData()):
            self._import_files(files)
        elif holds_deals(text := _text_in(event.mimeData())):
            self._import_text(text)
        else:
            self.open("Position").read(event.mimeData().text())
