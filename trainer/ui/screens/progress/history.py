"""The history: every attempt, searchable, with its note."""

from concurrent.futures import Future
from functools import partial
from html import escape
from textwrap import shorten

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QColor, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QLineEdit, QTreeWidget, QTreeWidgetItem

from trainer.drills.contract import Game
from trainer.english import count_of
from trainer.learning.events import Role
from trainer.practice.progress.history import LONGEST_SEARCH, Entry, History, Only, read_history
from trainer.ui.context import Context
from trainer.ui.screens.progress.words import cost_in, short_date
from trainer.ui.session.verdict import LOOKS
from trainer.ui.theme import colours
from trainer.ui.widgets.common import ENTER_KEYS, STRETCH, Card, add, button, chooser, label, row

PAGE = 100
LONGEST_TIP = 600
TYPING_PAUSE = 200
"""Milliseconds."""
COLUMNS = ("When", "Drill", "Problem", "Result", "Cost", "Note")
WIDTHS = {"When": 112, "Result": 88, "Cost": 88}
SHARES_OF_THE_REST = {"Drill": 0.29, "Problem": 0.47, "Note": 0.24}
SHARES_WITHOUT_NOTES = {"Drill": 0.34, "Problem": 0.66}
SHOWN = (("All answers", Only.ALL), ("Mistakes", Only.MISTAKES), ("With a note", Only.NOTED))
SOUGHT = {Game.BACKGAMMON: "scores (3-5)", Game.BRIDGE: "holdings"}
ROLE_MARKS = {Role.RETRY: "Retry: ", Role.REDO: "After undo: ", Role.OWN: "Your position: "}


class AttemptList(QTreeWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.setAccessibleName("Attempts")
        self.setHeaderLabels(list(COLUMNS))
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.itemClicked.connect(self._reopen)

    def show_entries(self, entries: tuple[Entry, ...]) -> None:
        """Keeps the player's place, which matters on coming back from an attempt."""
        current, scrolled = _attempt_of(self.currentItem()), self.verticalScrollBar().value()
        self.clear()
        self.setColumnHidden(COLUMNS.index("Note"), not any(entry.note for entry in entries))
        self._share_width()
        items = [self._item(entry) for entry in entries]
        self.addTopLevelItems(items)
        for item in items:
            if _attempt_of(item) == current:
                self.setCurrentItem(item)
                self.verticalScrollBar().setValue(scrolled)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_width()

    def _share_width(self) -> None:
        shares = SHARES_WITHOUT_NOTES if self.isColumnHidden(COLUMNS.index("Note")) else SHARES_OF_THE_REST
        rest = self.viewport().width() - sum(WIDTHS.values())
        for at, name in enumerate(COLUMNS):
            if not self.isColumnHidden(at):
                self.setColumnWidth(at, WIDTHS.get(name) or int(rest * shares[name]))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self._reopen(self.currentItem())
        else:
            super().keyPressEvent(event)

    def _reopen(self, item: QTreeWidgetItem | None) -> None:
        if attempt_id := _attempt_of(item):
            self._context.reopen.emit(attempt_id)

    def _item(self, entry: Entry) -> QTreeWidgetItem:
        attempt = entry.attempt
        this_year = attempt.time.year == self._context.record.day.year
        word, tone = LOOKS[attempt.verdict]
        cells = {
            "When": f"{short_date(attempt.time)} {attempt.time:{'%H:%M' if this_year else '%Y'}}",
            "Drill": entry.drill_title,
            "Problem": ROLE_MARKS.get(attempt.role, "") + attempt.caption,
            "Result": word,
            "Cost": cost_in(attempt.unit, attempt.cost) if attempt.cost else "",
            "Note": " ".join(entry.note.split()),
        }
        item = QTreeWidgetItem([cells[name] for name in COLUMNS])
        for at, name in enumerate(COLUMNS):
            if cells[name]:
                # A tool tip has no plain-text mode.
                item.setToolTip(at, f"<p>{escape(shorten(cells[name], LONGEST_TIP))}</p>")
        item.setData(0, Qt.ItemDataRole.UserRole, attempt.id)
        item.setForeground(COLUMNS.index("Result"), QColor(getattr(colours(), tone)))
        return item


def _attempt_of(item: QTreeWidgetItem | None) -> str:
    return item.data(0, Qt.ItemDataRole.UserRole) if item else ""


class HistoryCard(Card):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._limit = PAGE
        self._reading: Future[History] | None = None
        self._typing = QTimer(self, singleShot=True, interval=TYPING_PAUSE)
        self._typing.timeout.connect(self._search)
        self.search = QLineEdit(maxLength=LONGEST_SEARCH, clearButtonEnabled=True)
        self.search.setAccessibleName("Search the history")
        self.search.textChanged.connect(lambda: self._typing.start())
        self.only = chooser("Answers shown", SHOWN)
        self.only.currentIndexChanged.connect(self._search)
        self.attempts = AttemptList(context)
        self.count = label(kind="small", wrap=False)
        self.more = button("Show more", self._show_more, "quiet")
        add(self.body, row(self.search, self.only), self.attempts, row(self.count, STRETCH, self.more))

    def refresh(self) -> None:
        if self._reading:
            self._context.cancel(self._reading)
        folder, games = self._context.record.folder, self._context.settings.games
        sought = ", ".join(SOUGHT[game] for game in games)
        self.search.setPlaceholderText(f"Search notes, drills, {sought} and days (2026-03)")
        read = partial(read_history, folder, self.search.text(), self.only.currentData(), self._limit, games)
        self._reading = self._context.in_background(read, done=self._show)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """From the search straight to what it found."""
        first = self.attempts.topLevelItem(0)
        if first and self.search.hasFocus() and event.key() in (*ENTER_KEYS, Qt.Key.Key_Down):
            self.attempts.setCurrentItem(first)
            self.attempts.setFocus()
        else:
            super().keyPressEvent(event)

    def _search(self) -> None:
        self._limit = PAGE
        self.refresh()

    def _show_more(self) -> None:
        self._limit += PAGE
        self.refresh()

    def _show(self, history: History) -> None:
        self.attempts.show_entries(history.entries)
        self.more.setVisible(history.has_more)
        shown = ("The latest " if history.has_more else "") + count_of(len(history.entries), "answer")
        self.count.setText(
            f"{shown}. Click one, or press Enter, to reopen it." if history.entries else "No answer matches."
        )
