"""The Matches tab: drop your own matches, and see your cube mistakes by cost."""

from __future__ import annotations

from bisect import bisect_right

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QHeaderView,
    QStackedWidget,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from trainer.backgammon.formats.match_files import SUFFIXES
from trainer.practice.own_games.importing import MatchCheck
from trainer.practice.own_games.match_cards import earlier_mistakes
from trainer.practice.own_games.match_list import listed_matches
from trainer.practice.own_games.match_mistakes import Judged
from trainer.practice.session.plan import Mode, Plan
from trainer.ui.context import Context
from trainer.ui.match.match_table import MatchTable
from trainer.ui.screens.analyse.import_panel import ImportPanel, short_name
from trainer.ui.widgets.common import STRETCH, Card, button, column, holder, label, row
from trainer.ui.widgets.tabs import Tabs

HEADERS = ("Cost", "Verdict", "Mistake", "Your score", "Game", "Move", "File")


class MistakeList(QTreeWidget):
    """Costliest first. A mistake that is imported again is listed once."""

    def __init__(self) -> None:
        super().__init__()
        self.mistakes: list[Judged] = []
        self._listed: set[object] = set()
        self.setAccessibleName("Your cube mistakes")
        self.setHeaderLabels(HEADERS)
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.header().setSectionResizeMode(len(HEADERS) - 1, QHeaderView.ResizeMode.Stretch)
        self.header().setResizeContentsPrecision(50)

    def add(self, mistake: Judged, file: str) -> None:
        turn = mistake.turn
        key = turn.game, turn.move, turn.position, turn.choice
        if key in self._listed:
            return
        self._listed.add(key)
        place = bisect_right(self.mistakes, -mistake.cost, key=lambda listed: -listed.cost)
        self.mistakes.insert(place, mistake)
        cells = f"{mistake.cost:.3f}", mistake.verdict.capitalize(), mistake.name, mistake.score
        padded = [f"{cell}   " for cell in (*cells, turn.game, turn.move)]
        self.insertTopLevelItem(place, QTreeWidgetItem([*padded, file]))

    def chosen(self) -> Judged:
        """The costliest, until the player picks another."""
        return self.mistakes[max(self.currentIndex().row(), 0)]


class MatchesTab(QWidget):
    position_chosen = Signal(object, str)
    """The Position of a mistake that the player opened, and what went wrong there."""

    def __init__(self, context: Context, importer: ImportPanel) -> None:
        super().__init__()
        self._context = context
        self.importer = importer
        importer.job.checked.connect(self._list)
        self._import_place = column()
        layout = column(self._invitation(), self._import_place, spacing=12)
        self.nothing_yet = label("Your matches will be listed here, each with its report.", "muted")
        self.nothing_yet.setAlignment(Qt.AlignmentFlag.AlignCenter)
        layout.addWidget(self.nothing_yet, stretch=1)
        layout.addWidget(self._results(), stretch=1)
        layout.setContentsMargins(16, 16, 16, 16)
        self.setLayout(layout)
        self.setFocusProxy(self.choose_files)
        self._show_names()
        context.settings_changed.connect(self._show_names)

    def showEvent(self, event: QShowEvent) -> None:
        self.importer.move_to(self, self._import_place)
        for mistake, file in earlier_mistakes(self._context.record):
            self.list.add(mistake, file or "Played here")
        self._show_list()

    def _invitation(self) -> Card:
        self.choose_files = button("Choose files…", self.importer.choose_files, "primary")
        self.names = label(kind="muted")
        self.forget = button("Forget", lambda: self._context.change_settings(player_names=()), "quiet")
        self.forget.setAccessibleName("Forget my names")
        actions = row(self.choose_files, button("Choose a folder…", self.importer.choose_folder))
        actions.addWidget(self.names, stretch=1)
        self.names.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        actions.addWidget(self.forget)
        words = (
            f"Drop match files or a folder here ({', '.join(SUFFIXES)}). Every cube decision of yours is "
            "checked, missed doubles included, and each mistake becomes a card in your practice."
        )
        return Card("Learn from your own matches", label(words, "muted"), actions)

    def _results(self) -> QWidget:
        self.list = MistakeList()
        self.list.itemActivated.connect(self._open)
        self.open = button("Show the position", self._open)
        self.practise = button(
            "Practise my mistakes", lambda: self._context.practise.emit(Plan(mode=Mode.MISTAKES))
        )
        hint = label("Cost is the equity given up; 1 is the value of the cube.", "small", wrap=False)
        self.table = MatchTable(self._context)
        self.open_report = button("Open the report", self.table.open_chosen, "primary")
        lists = QStackedWidget()
        lists.addWidget(holder(column(self.table, row(self.open_report, STRETCH))))
        lists.addWidget(holder(column(self.list, row(self.open, self.practise, STRETCH, hint))))
        self.tabs = Tabs("What to list", ("Reports", "Mistakes"))
        self.tabs.currentChanged.connect(lists.setCurrentIndex)
        self.results = holder(column(row(self.tabs, STRETCH), lists))
        return self.results

    def _show_names(self) -> None:
        names = self._context.settings.player_names
        self.names.setText(f"You play as {', '.join(map(short_name, names))}." if names else "")
        self.forget.setVisible(bool(names))

    def _list(self, check: MatchCheck) -> None:
        for mistake in check.mistakes:
            self.list.add(mistake, check.path.name)
        self._show_list()
        for heading in check.headings:
            self.table.choose(heading.match)
        self.tabs.setCurrentIndex(0)

    def _show_list(self) -> None:
        self.table.show_matches(listed_matches(self._context.record.log.database))
        has_any = self.table.matches, self.list.mistakes
        for index, listed in enumerate(has_any):
            self.tabs.setTabVisible(index, bool(listed))
        self.results.setVisible(any(has_any))
        self.nothing_yet.setVisible(not any(has_any))

    def _open(self) -> None:
        mistake = self.list.chosen()
        turn = mistake.turn
        story = (
            f"Game {turn.game}, move {turn.move}: {mistake.name.lower()}, which cost you {mistake.cost:.3f}."
        )
        self.position_chosen.emit(turn.position, story)
