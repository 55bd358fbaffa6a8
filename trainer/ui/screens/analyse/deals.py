"""The Deals tab: the player's own bridge deals, and declarer's suits in each."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QGuiApplication, QHideEvent, QShowEvent
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from trainer.bridge.deals.deal import Deal, result_in_words
from trainer.bridge.deals.files import MOST_DEALS
from trainer.bridge.deals.first_guess import stronger_side
from trainer.drills.suits.own_deals import DealSuit, suits_of
from trainer.english import day_text
from trainer.explain.deals import entries_in_brief, seating
from trainer.practice.own_games.kept_deals import KeptDeal, listed_deals
from trainer.ui.context import Context
from trainer.ui.figures.scene import SceneView
from trainer.ui.screens.analyse.import_panel import ImportPanel
from trainer.ui.screens.analyse.result import Waiting
from trainer.ui.widgets.common import (
    STRETCH,
    Card,
    add,
    button,
    chooser,
    clear,
    column,
    entry,
    holder,
    label,
    row,
    say,
    scrolling,
)
from trainer.ui.widgets.side_by_side import SideBySide

PATIENCE_SECONDS = 45
INVITATION = (
    f"Drop or paste PBN, LIN or a handviewer address, up to {MOST_DEALS:,} deals a file. Each deal is shown "
    "with declarer's suits that hold a real decision, to study, play and keep as cards. "
    "The play at the table is never graded."
)


class DealList(QTreeWidget):
    def __init__(self) -> None:
        super().__init__()
        self.deals: list[KeptDeal] = []
        self.setAccessibleName("Your deals")
        self.setHeaderLabels(("Board", "Contract", "Date"))
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.header().setResizeContentsPrecision(50)

    @property
    def chosen(self) -> KeptDeal | None:
        index = self.currentIndex()
        return self.deals[index.row()] if index.isValid() else None

    def show_deals(self, deals: list[KeptDeal], chosen: str) -> None:
        """The first is chosen if there is no deal with that id."""
        if deals != self.deals:
            self.clear()
            self.deals = deals
            self.addTopLevelItems([QTreeWidgetItem(_cells(deal)) for deal in deals])
        place = next((place for place, deal in enumerate(deals) if deal.id == chosen), 0)
        self.setCurrentIndex(self.model().index(place, 0))


def _cells(deal: KeptDeal) -> list[str]:
    board = "–" if deal.board is None else str(deal.board)
    return [board, f"{result_in_words(deal.declarer, deal.contract)} ", day_text(deal.day)]


class DealsTab(QWidget):
    suit_chosen = Signal(object, str, str)
    """A DealSuit, its occasion ("board 7, 12 March"), and how the table was turned."""

    def __init__(self, context: Context, importer: ImportPanel) -> None:
        super().__init__()
        self._context = context
        self.importer = importer
        self._wanted = self._first_imported = ""
        self._studied: tuple[KeptDeal, str] | None = None
        self.suits: list[DealSuit] = []
        self.list = DealList()
        self.scene = SceneView(context)
        self.title = label(kind="heading")
        self.file = label(kind="small")
        self.side = chooser("The side to study", (("North–South", "S"), ("East–West", "W")))
        self.remark = label(kind="muted")
        self.waiting = Waiting(context)
        self.waiting.patience = PATIENCE_SECONDS
        self._suits = column(spacing=8)

        self.list.itemSelectionChanged.connect(self._show_deal)
        self.list.itemActivated.connect(self._open_first)
        self.side.activated.connect(self._find_suits)
        self.waiting.failed.connect(self._give_up)
        self.waiting.cancelled.connect(partial(self._give_up, "Cancelled."))
        importer.job.deals_kept.connect(self._note_imported)
        importer.job.ended.connect(self._show_imported)

        self.choose_files = button("Choose files…", importer.choose_files)
        self.paste_button = button("Paste", lambda: importer.import_text(QGuiApplication.clipboard().text()))
        actions = row(
            self.choose_files, button("Choose a folder…", importer.choose_folder), self.paste_button
        )
        actions.addStretch()
        self.invitation = Card("Learn from your own deals", label(INVITATION, "muted"))
        self._import_place = column()
        heading = row(self.side)
        heading.insertWidget(0, self.title, stretch=1)
        suits = column(heading, self.file, self.remark, self.waiting, self._suits, STRETCH, spacing=8)
        study = column(self.list, scrolling(holder(suits)))
        study.setStretch(0, 2)
        study.setStretch(1, 3)
        self.results = SideBySide(self.scene, study)
        self._spare_room = holder(column(STRETCH))
        layout = column(self.invitation, actions, self._import_place, margin=16)
        for part in (self.results, self._spare_room):
            layout.addWidget(part, stretch=1)
        self.setLayout(layout)

    def open(self, deal: str) -> None:
        self._wanted = deal
        self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self.importer.move_to(self, self._import_place)
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        """The worker is for what the player has turned to."""
        if self.waiting.busy:
            self.waiting.stop()
            self._studied = None

    def _note_imported(self, deals: Sequence[Deal]) -> None:
        self._first_imported = self._first_imported or deals[0].id

    def _show_imported(self) -> None:
        self._wanted, self._first_imported = self._first_imported or self._wanted, ""
        if self.isVisible():
            had_focus = self.choose_files.hasFocus()
            self._refresh()
            if had_focus:
                self.setFocus()

    def _refresh(self) -> None:
        deals = listed_deals(self._context.record.log.database)
        self.results.setVisible(bool(deals))
        for part in (self.invitation, self._spare_room):
            part.setVisible(not deals)
        self.setFocusProxy(self.list if deals else self.choose_files)
        self.list.show_deals(deals, self._wanted)
        self._show_deal()

    def _show_deal(self) -> None:
        if (kept := self.list.chosen) is None:
            return
        self.scene.show_figure(kept.diagram(self._context.settings.language))
        if self._studied is None or self._studied[0] != kept:
            self._wanted = kept.id
            self.title.setText(kept.title)
            self.file.setText(kept.file)
            self.side.setVisible(kept.declarer is None)
            self.side.setCurrentIndex(self.side.findData(stronger_side(kept.deal)))
            self._find_suits()

    def _find_suits(self) -> None:
        if kept := self.list.chosen:
            declarer = kept.declarer or self.side.currentData()
            self._studied, self.suits = (kept, declarer), []
            clear(self._suits)
            say(self.remark, "")
            self.waiting.run("Looking at the suits", suits_of, kept.deal, declarer, done=self._list_suits)

    def _give_up(self, why: str) -> None:
        say(self.remark, why)
        add(self._suits, row(button("Look again", self._find_suits), STRETCH))

    def _list_suits(self, suits: list[DealSuit]) -> None:
        language = self._context.settings.language
        self.suits = [suit for suit in suits if suit.has_decision]
        say(
            self.remark,
            "Suits with a real decision, on a first guess at the goal and entries:"
            if self.suits
            else "No suit holds a real decision, on a first guess at the entries.",
        )
        for suit in self.suits:
            study = button("Study", partial(self._open, suit), "primary")
            study.setAccessibleName(f"Study the {suit.suit}")
            name = f"{suit.suit.symbol} {suit.holding.text(language)}, {suit.goal.title.lower()}"
            add(self._suits, entry(name, entries_in_brief(suit.conditions), study))
        if others := [suit for suit in suits if not suit.has_decision]:
            buttons = [button(suit.suit.capitalize(), partial(self._open, suit), "quiet") for suit in others]
            caption = label("Or open" if self.suits else "Open", "muted", wrap=False)
            add(self._suits, row(caption, *buttons, STRETCH, spacing=0))

    def _open_first(self) -> None:
        if self.suits:
            self._open(self.suits[0])

    def _open(self, suit: DealSuit) -> None:
        assert self._studied
        kept, declarer = self._studied
        self.suit_chosen.emit(suit, kept.occasion, seating(declarer))
