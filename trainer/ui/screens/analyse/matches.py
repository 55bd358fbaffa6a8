"""The Matches tab: drop your own matches, and see your cube mistakes by cost."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import (
    QFileDialog,
    QFrame,
    QHeaderView,
    QPlainTextEdit,
    QProgressBar,
    QStackedWidget,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from trainer.backgammon.formats.match import Match
from trainer.backgammon.formats.match_files import SUFFIXES
from trainer.backgammon.match_play.cube_pr import CubePR
from trainer.english import count_of
from trainer.practice.own_games.importing import MatchCheck, findings
from trainer.practice.own_games.match_cards import earlier_mistakes
from trainer.practice.own_games.match_list import listed_matches
from trainer.practice.own_games.match_mistakes import Judged
from trainer.practice.session.plan import Mode, Plan
from trainer.ui.context import Context
from trainer.ui.match.match_table import MatchTable
from trainer.ui.screens.analyse.match_import import MatchImport
from trainer.ui.widgets.common import STRETCH, Card, add, button, clear, column, holder, label, row, say
from trainer.ui.widgets.tabs import Tabs

PROGRESS_STEPS = 1000
HEADERS = ("Cost", "Verdict", "Mistake", "Your score", "Game", "Move", "File")
LONGEST_NAME_SHOWN = 28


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

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._matches = self._decisions = self._mistakes = self._cards = 0
        self._cube_pr = CubePR()
        self.job = MatchImport(context, self)
        self.job.progressed.connect(self._show_progress)
        self.job.asked.connect(self._ask)
        self.job.reported.connect(self._report)
        self.job.checked.connect(self._list)
        self.job.ended.connect(self._finish)

        self.summary = label(kind="strong")
        self.reports = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.reports.setMaximumHeight(92)
        self.reports.setAcceptDrops(False)
        self.reports.setAccessibleName("Files and games that need a look")
        layout = column(
            self._invitation(), self._progress_row(), self._question_box(), self.summary, spacing=12
        )
        self.nothing_yet = label("Your matches will be listed here, each with its report.", "muted")
        self.nothing_yet.setAlignment(Qt.AlignmentFlag.AlignCenter)
        layout.addWidget(self.nothing_yet, stretch=1)
        layout.addWidget(self._results(), stretch=1)
        add(layout, self.reports)
        layout.setContentsMargins(16, 16, 16, 16)
        self.setLayout(layout)
        self.setFocusProxy(self.choose_files)
        for part in (self.summary, self.reports, self.progress, self.question):
            part.hide()
        self._show_names()
        context.settings_changed.connect(self._show_names)

    def import_paths(self, paths: Iterable[Path | str]) -> None:
        """Files or folders. During an import they join the queue."""
        chosen = [Path(path) for path in paths]
        if chosen and not self.job.running:
            self._matches = self._decisions = self._mistakes = self._cards = 0
            self._cube_pr = CubePR()
            self.reports.clear()
            self.reports.hide()
            self.summary.hide()
        if chosen:
            self.job.add(chosen)

    def showEvent(self, event: QShowEvent) -> None:
        for mistake, file in earlier_mistakes(self._context.record):
            self.list.add(mistake, file or "Played here")
        self._show_list()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.job.running:
            self.job.cancel()
        else:
            super().keyPressEvent(event)

    def _invitation(self) -> Card:
        self.choose_files = button("Choose files…", self._choose_files, "primary")
        self.names = label(kind="muted")
        self.forget = button("Forget", lambda: self._context.change_settings(player_names=()), "quiet")
        self.forget.setAccessibleName("Forget my names")
        actions = row(self.choose_files, button("Choose a folder…", self._choose_folder))
        actions.addWidget(self.names, stretch=1)
        self.names.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        actions.addWidget(self.forget)
        words = (
            f"Drop match files or a folder here ({', '.join(SUFFIXES)}). Every cube decision of yours is "
            "checked, missed doubles included, and each mistake becomes a card in your practice."
        )
        return Card("Learn from your own matches", label(words, "muted"), actions)

    def _progress_row(self) -> QWidget:
        self.status = label()
        self.bar = QProgressBar(maximum=PROGRESS_STEPS, textVisible=False)
        self.bar.setAccessibleName("Progress of the import")
        self.cancel = button("Cancel", self.job.cancel)
        self.progress = holder(row(column(self.status, self.bar, spacing=6), self.cancel, spacing=16))
        return self.progress

    def _question_box(self) -> QFrame:
        self.asking = label(kind="strong")
        self._answers = row()
        self.question = QFrame()
        self.question.setProperty("kind", "offer")
        self.question.setLayout(column(self.asking, self._answers, margin=14))
        return self.question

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

    def _choose_files(self) -> None:
        patterns = " ".join(f"*{suffix}" for suffix in SUFFIXES)
        files, _ = QFileDialog.getOpenFileNames(
            self, "Your matches", "", f"Matches ({patterns});;All files (*)"
        )
        self.import_paths(files)

    def _choose_folder(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, "A folder of your matches"):
            self.import_paths([folder])

    def _show_names(self) -> None:
        names = self._context.settings.player_names
        self.names.setText(f"You play as {', '.join(map(_short, names))}." if names else "")
        self.forget.setVisible(bool(names))

    def _show_progress(self, doing: str, share: float) -> None:
        self.question.hide()
        self.progress.show()
        self.status.setText(doing)
        self.bar.setValue(round(share * PROGRESS_STEPS))

    def _ask(self, path: Path, match: Match) -> None:
        self.asking.setText(f"Which player are you in {path.name}?")
        clear(self._answers)
        self.players = [button(_short(name), partial(self.job.choose, name)) for name in match.players]
        self.neither = button("Neither", partial(self.job.choose, None), "quiet")
        add(self._answers, *self.players, self.neither, STRETCH)
        self.question.show()
        self.players[0].setFocus()

    def _report(self, line: str) -> None:
        self.reports.appendPlainText(line)
        self.reports.show()

    def _list(self, check: MatchCheck, added: int) -> None:
        self._matches += len(check.headings)
        self._decisions += check.decisions
        self._cube_pr += check.cube_pr
        self._mistakes += len(check.mistakes)
        self._cards += added
        for mistake in check.mistakes:
            self.list.add(mistake, check.path.name)
        self._show_list()
        for heading in check.headings:
            self.table.choose(heading.match)
        self.tabs.setCurrentIndex(0)
        say(self.summary, self._totals())

    def _finish(self, why: str) -> None:
        self.question.hide()
        self.progress.hide()
        say(self.summary, f"{why} {self._totals()}".strip())

    def _show_list(self) -> None:
        self.table.show_matches(listed_matches(self._context.record.log.database))
        has_any = self.table.matches, self.list.mistakes
        for index, listed in enumerate(has_any):
            self.tabs.setTabVisible(index, bool(listed))
        self.results.setVisible(any(has_any))
        self.nothing_yet.setVisible(not any(has_any))

    def _totals(self) -> str:
        if not self._matches:
            return "No match was imported."
        found = findings(self._decisions, self._mistakes, self._cards, self._cube_pr)
        return f"{count_of(self._matches, 'match')} checked: {found}."

    def _open(self) -> None:
        mistake = self.list.chosen()
        turn = mistake.turn
        story = (
            f"Game {turn.game}, move {turn.move}: {mistake.name.lower()}, which cost you {mistake.cost:.3f}."
        )
        self.position_chosen.emit(turn.position, story)


def _short(name: str) -> str:
    return name if len(name) <= LONGEST_NAME_SHOWN else f"{name[: LONGEST_NAME_SHOWN - 1]}…"
