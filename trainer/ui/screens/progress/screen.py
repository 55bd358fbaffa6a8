"""Progress: am I improving, where do I leak, what is next, and the history."""

from concurrent.futures import Future
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QResizeEvent, QShortcut, QShowEvent
from PySide6.QtWidgets import QWidget

from trainer.drills.contract import Game
from trainer.practice.progress.outline import outline_of
from trainer.practice.progress.reports import Report, read_report
from trainer.practice.session.plan import Plan
from trainer.ui.context import Context, sentence
from trainer.ui.screens.progress.history import HistoryCard
from trainer.ui.screens.progress.matches import Matches
from trainer.ui.screens.progress.sections import Leaks, Outlook, Trends
from trainer.ui.widgets.common import STRETCH, Card, add, button, clear, column, holder, label, page, row, say
from trainer.ui.widgets.tabs import Tabs

WIDTH = 1120
AROUND_THE_HISTORY = 390
PROMISES = (
    ("Am I improving?", "Your error rate over time."),
    ("Where do I leak?", "The kinds of problem that you miss. Choose one to drill it."),
    ("What is next?", "Reviews that are coming up, and a calendar of your practice."),
)


class ProgressScreen(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._reading: Future[Report] | None = None
        self.report: Report | None = None
        self.fault = label(kind="warning")
        self.welcome = self._welcome()
        self.outline = label()
        self._next_step = row()
        self.tabs = Tabs(
            "Parts of Progress", (*(question for question, _ in PROMISES), "My matches", "History")
        )
        self.tabs.turn_by_keys_in(self)
        self.trends, self.leaks, self.outlook = Trends(), Leaks(context), Outlook()
        self.history = HistoryCard(context)
        self.matches = Matches(context)
        self._parts = (self.trends, self.leaks, self.outlook, self.matches, self.history)
        self.tabs.currentChanged.connect(self._show_part)
        self._filled = holder(
            column(Card("", self.outline, self._next_step), self.tabs, *self._parts, spacing=16)
        )
        heading = label("Progress", "title")
        self.setLayout(column(page(heading, self.fault, self.welcome, self._filled, width=WIDTH)))
        for waiting in (self.fault, self.welcome, self._filled, *self._parts[1:]):
            waiting.hide()
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        QShortcut(QKeySequence.StandardKey.Find, self, self._find)
        context.record_changed.connect(self._refresh_if_seen)
        context.settings_changed.connect(self._refresh_if_seen)

    def _welcome(self) -> Card:
        promises = (
            column(label(name, "strong"), label(text, "muted"), STRETCH, spacing=4) for name, text in PROMISES
        )
        self.start = button("Start a session", lambda: self._context.practise.emit(Plan()), "primary")
        card = Card("Your first answers will show here", row(*promises, spacing=24), row(self.start, STRETCH))
        card.body.setSpacing(16)
        return card

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        # The list fills the window, so that it scrolls and the page round it does not.
        self.history.attempts.setFixedHeight(max(200, self.height() - AROUND_THE_HISTORY))

    def refresh(self) -> None:
        """The figures are counted on another thread; until they arrive, the last ones stay."""
        if self._reading:
            self._context.cancel(self._reading)
        read = partial(read_report, self._context.record.folder, self._context.record.day)
        self._reading = self._context.in_background(read, done=self._show, failed=self._show_fault)
        self._show_part()

    def _refresh_if_seen(self) -> None:
        if self.isVisible():
            self.refresh()

    def _show_part(self) -> None:
        chosen = self._parts[self.tabs.currentIndex()]
        for part in self._parts:
            part.setVisible(part is chosen)
        if chosen is self.history:
            self.history.refresh()

    def _find(self) -> None:
        self.tabs.setCurrentIndex(self._parts.index(self.history))
        self.history.search.setFocus()

    def _show_fault(self, error: Exception) -> None:
        say(self.fault, sentence(error))

    def _show(self, report: Report) -> None:
        report = report.about(self._context.settings.games)
        if self.report is None and report.has_begun and not report.answers.attempts:
            self.tabs.setCurrentIndex(self._parts.index(self.matches))
        self.report = report
        self.fault.hide()
        outline = outline_of(report)
        self.outline.setText("\n".join(outline.sentences))
        clear(self._next_step)
        start = button(outline.action, lambda: self._context.practise.emit(outline.plan), "primary")
        add(self._next_step, start, STRETCH)
        self.trends.show_games(report.games)
        self.trends.show_speed(report.counting_speed)
        self.leaks.show_report(report)
        self.outlook.show_report(report)
        self.matches.show_matches(report.whole_matches, report.matches)
        self.tabs.setTabVisible(self._parts.index(self.matches), Game.BACKGAMMON in report.games)
        has_begun = report.has_begun
        self.welcome.setVisible(not has_begun)
        self._filled.setVisible(has_begun)
        if self.hasFocus():
            (self.tabs if has_begun else self.start).setFocus()
