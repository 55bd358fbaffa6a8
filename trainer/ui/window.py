"""The one window: a side bar, a line for notices, and the screens."""

from functools import cached_property, partial
from importlib import import_module
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QCloseEvent, QGuiApplication, QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QFrame, QScrollArea, QStackedWidget, QWidget

from trainer.drills.contract import Game
from trainer.folders import resource
from trainer.practice.session.plan import MatchPlan, Mode, Plan
from trainer.practice.worker.jobs import ENGINE_PAUSE
from trainer.ui import theme
from trainer.ui.context import Context
from trainer.ui.icon import icon
from trainer.ui.jobs import JobLines
from trainer.ui.platform import SMALLEST_WINDOW, key_names
from trainer.ui.session.pane import SessionPane
from trainer.ui.session.review import ReviewScreen
from trainer.ui.widgets.common import SCROLL_KEYS, STRETCH, button, column, label, row, scroll_by_key
from trainer.ui.widgets.tab_order import focus_next

if TYPE_CHECKING:
    from trainer.practice.course.units import Unit
    from trainer.ui.closing import ClosingQuestion
    from trainer.ui.match.play import CubeMatchScreen
    from trainer.ui.match.report import ReportScreen
    from trainer.ui.screens.analyse.screen import AnalyseScreen
    from trainer.ui.screens.course.screen import CourseScreen

TITLE = "Cube & Suit Trainer"
# Each screen's file and class; it is loaded when first opened, which keeps the launch short.
SCREENS = {
    "Today": ("today", "TodayScreen"),
    "Course": ("course.screen", "CourseScreen"),
    "Practice": ("practice", "PracticeLobby"),
    "Flashcards": ("flashcards", "FlashcardsLobby"),
    "Library": ("library.screen", "LibraryScreen"),
    "Progress": ("progress.screen", "ProgressScreen"),
    "Analyse": ("analyse.screen", "AnalyseScreen"),
    "Settings": ("settings", "SettingsScreen"),
}
SESSION_SCREENS = ("Practice", "Flashcards")
GAME_KEYS = {
    "In a suit": Game.BRIDGE,
    "In a cube match": Game.BACKGAMMON,
    "In a match's report": Game.BACKGAMMON,
}
"""The tables of resources/keys.md that belong to one game."""
WORKER_LOST = "The analysis process stopped and was replaced. Practice goes on, and nothing was lost."
ENGINE_PAUSED = (
    f"The backgammon engine keeps stopping, so it is off for {ENGINE_PAUSE // 60} minutes and will then be "
    "tried again. Meanwhile boards come from the starter bank, and only short bear-offs can be analysed."
)


class Notice(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("kind", "notice")
        self.text = label()
        line = row(button("Dismiss", self.hide, "quiet"))
        line.insertWidget(0, self.text, stretch=1)
        line.setContentsMargins(18, 6, 10, 6)
        self.setLayout(line)
        self.hide()

    def tell(self, text: str) -> None:
        self.text.setText(text)
        self.show()


class Window(QWidget):
    _worker_lost = Signal()
    _engine_paused = Signal(str)

    def __init__(self, context: Context, plan: Plan | MatchPlan | None = None) -> None:
        super().__init__()
        self.context = context
        self.current = ""
        self._screens: dict[str, QWidget] = {}
        self._review: ReviewScreen | None = None
        self._follow_theme()
        self.setWindowTitle(TITLE)
        self.setWindowIcon(icon())
        self.setMinimumSize(SMALLEST_WINDOW)
        self.notice = Notice()
        self.stack = QStackedWidget()
        self.job_lines = JobLines(context.jobs)
        self.closing_question: ClosingQuestion | None = None
        page = column(self.notice, self.job_lines, spacing=0)
        page.addWidget(self.stack, stretch=1)
        self.setLayout(row(self._side_bar(), page, spacing=0))

        context.tell.connect(self.notice.tell)
        context.practise.connect(self.practise)
        context.reopen.connect(self.reopen)
        context.play_match.connect(self.play_match)
        context.open_match.connect(self.open_match)
        context.open_unit.connect(self.open_unit)
        context.open_deal.connect(self.open_deal)
        context.settings_changed.connect(self._follow_theme)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow_theme)
        self._worker_lost.connect(self._tell_worker_lost, Qt.ConnectionType.SingleShotConnection)
        context.worker.on_lost = self._worker_lost.emit
        self._engine_paused.connect(self.notice.tell)
        context.worker.on_engine_paused = partial(self._engine_paused.emit, ENGINE_PAUSED)
        QShortcut(QKeySequence("Ctrl+Q"), self, self.close)
        QShortcut(QKeySequence("F1"), self, self.show_keys)
        if isinstance(plan, MatchPlan):
            self.play_match(plan)
        elif plan:
            self.practise(plan)
        else:
            self.go_to("Today")

    def _side_bar(self) -> QFrame:
        self.page_buttons = {}
        for number, name in enumerate(SCREENS, 1):
            self.page_buttons[name] = each = button(name, partial(self.go_to, name), "page")
            each.setCheckable(True)
            each.setToolTip(key_names(f"Ctrl+{number}"))
            QShortcut(QKeySequence(f"Ctrl+{number}"), self, partial(self.go_to, name))
        logo = label(wrap=False)
        logo.setPixmap(self.windowIcon().pixmap(40))
        logo.setContentsMargins(10, 10, 0, 12)
        logo.setAccessibleName(TITLE)
        bar = QFrame()
        bar.setProperty("kind", "sidebar")
        bar.setFixedWidth(132)
        keys = button("Keys  ?", self.show_keys, "page")
        bar.setLayout(column(logo, *self.page_buttons.values(), STRETCH, keys, spacing=2, margin=8))
        return bar

    def screen_named(self, name: str) -> QWidget:
        if name not in self._screens:
            build = partial(_build, name)
            self._screens[name] = (
                SessionPane(self.context, build) if name in SESSION_SCREENS else build(self.context)
            )
            self.stack.addWidget(self._screens[name])
        return self._screens[name]

    def go_to(self, name: str) -> None:
        """Also hides the notice, which was about the screen being left."""
        self.notice.hide()
        self._show_screen(name)

    def _show_screen(self, name: str) -> None:
        self.current = name
        screen = self.screen_named(name)
        for each, page_button in self.page_buttons.items():
            page_button.setChecked(each == name)
        self.stack.setCurrentWidget(screen)
        if isinstance(screen, SessionPane):
            screen.take_keyboard()
        else:
            (screen.focusWidget() or screen).setFocus()

    def practise(self, plan: Plan) -> None:
        name = "Flashcards" if plan.mode is Mode.FLASHCARDS else "Practice"
        pane = self.screen_named(name)
        assert isinstance(pane, SessionPane)
        self.notice.hide()
        pane.start(plan)
        if pane.session or not self.current:
            self._show_screen(name)

    def reopen(self, attempt_id: str) -> None:
        if self._review is None:
            self._review = ReviewScreen(self.context)
            self._review.closed.connect(lambda: self.go_to(self.current))
            self.stack.addWidget(self._review)
        self._review.reopen(attempt_id)
        self.stack.setCurrentWidget(self._review)
        self._review.setFocus()

    @cached_property
    def cube_match(self) -> "CubeMatchScreen":
        screen: CubeMatchScreen = import_module("trainer.ui.match.play").CubeMatchScreen(self.context)
        return screen

    def play_match(self, plan: MatchPlan) -> None:
        pane = self.screen_named("Practice")
        assert isinstance(pane, SessionPane)
        self.cube_match.start(plan)
        pane.host(self.cube_match, self.cube_match.left)
        self.go_to("Practice")

    @cached_property
    def match_report(self) -> "ReportScreen":
        screen: ReportScreen = import_module("trainer.ui.match.report").ReportScreen(self.context)
        screen.closed.connect(lambda: self.go_to(self.current))
        self.stack.addWidget(screen)
        return screen

    def open_match(self, match: str) -> None:
        self.match_report.open(match)
        self.stack.setCurrentWidget(self.match_report)
        self.match_report.setFocus()

    def open_unit(self, unit: "Unit") -> None:
        self.go_to("Course")
        cast("CourseScreen", self.screen_named("Course")).open_unit(unit)

    def open_deal(self, deal: str) -> None:
        self.go_to("Analyse")
        cast("AnalyseScreen", self.screen_named("Analyse")).open("My deals").open(deal)

    def show_keys(self) -> None:
        from trainer.ui.widgets.reader import Reader

        off = tuple(
            f"| {title} |" for title, game in GAME_KEYS.items() if game not in self.context.settings.games
        )
        tables = resource("keys.md").read_text(encoding="utf-8").split("\n\n")
        shown = "\n\n".join(table for table in tables if not table.startswith(off))
        Reader(self, "Keys", key_names(shown)).open()

    def _follow_theme(self) -> None:
        theme.apply(self.context.settings.theme)

    def _tell_worker_lost(self) -> None:
        self.notice.tell(WORKER_LOST)

    def focusNextPrevChild(self, forwards: bool) -> bool:
        """When the focused control is hidden or disabled, the keyboard stays near it, not in the side bar."""
        focused = self.focusWidget()
        near: QWidget | None = focused
        while near and not (near.isVisible() and near.isEnabled()):
            near = near.parentWidget()
        if near is None or near is focused:
            focus_next(self, forwards)
        else:
            near.setFocus()
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text() == "?":
            self.show_keys()
        elif event.key() in SCROLL_KEYS:
            for area in self.stack.findChildren(QScrollArea):
                if area.isVisible():
                    scroll_by_key(area, event)
        else:
            super().keyPressEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.context.jobs.running:
            from trainer.ui.closing import ClosingQuestion

            event.ignore()
            self.closing_question = self.closing_question or ClosingQuestion(self, self.context.jobs)
            self.closing_question.ask()
        else:
            self.context.closing.emit()


def _build(name: str, context: Context) -> QWidget:
    module, screen = SCREENS[name]
    built: QWidget = getattr(import_module(f"trainer.ui.screens.{module}"), screen)(context)
    return built
