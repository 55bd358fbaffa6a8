"""A screen that runs sessions: its own first page, then the problems, then the summary."""

from collections.abc import Callable
from functools import cached_property, partial
from math import ceil

from PySide6.QtCore import QTimer, SignalInstance
from PySide6.QtWidgets import QProgressBar, QStackedWidget, QWidget

from trainer.errors import InputError, SetupError
from trainer.practice.session.plan import Plan
from trainer.practice.session.session import Session, Turn
from trainer.practice.session.summary import Summary
from trainer.ui.context import Context, sentence
from trainer.ui.session.problem_view import ProblemView
from trainer.ui.session.summary import SummaryView
from trainer.ui.widgets.common import STRETCH, button, column, label, row, say

PROGRESS_STEPS = 1000
POLL_MS = 50
PLANNING_DELAY_MS = 50
"""Time for the first problem to be drawn."""


class SessionPane(QStackedWidget):
    def __init__(self, context: Context, lobby: Callable[[Context], QWidget]) -> None:
        super().__init__()
        self._context = context
        self._make_lobby = lobby
        self.session: Session | None = None
        self.turn: Turn | None = None
        self.summary: SummaryView | None = None
        self.counter = label(kind="muted", wrap=False)
        self._progress = QProgressBar()
        self._progress.setAccessibleName("Progress of the session")
        self._dealing = QTimer(self, interval=POLL_MS)
        self._dealing.timeout.connect(self._next)
        context.closing.connect(self._dealing.stop)

    @cached_property
    def lobby(self) -> QWidget:
        return self._make_lobby(self._context)

    @cached_property
    def view(self) -> ProblemView:
        end = button("End session", self.finish, "quiet")
        end.setToolTip("Esc")
        view = ProblemView(
            self._context, column(row(self.counter, STRETCH, end), self._progress, spacing=2), "Next"
        )
        view.answered.connect(self._answer)
        view.moved_on.connect(self._next)
        view.undone.connect(self._undo)
        view.escaped.connect(self.finish)
        return view

    def start(self, plan: Plan) -> None:
        try:
            session = self._context.record.start(plan, self._context.supply)
        except (InputError, SetupError) as error:
            self._context.report(error)
            return
        self.session = session
        if fault := self._context.record.backup_fault:
            self._context.tell.emit(f"Today's backup was not made. {sentence(fault)}")
        self.view.lesson.unit = plan.unit.key if plan.unit else ""
        self._turn_to(self.view)
        self._next(plan_ahead=False)
        QTimer.singleShot(PLANNING_DELAY_MS, self, partial(self._context.after_numpy, self._plan_ahead))

    def _plan_ahead(self) -> None:
        if self.session:
            self.session.plan_ahead()

    def finish(self) -> None:
        if self.session is None:
            return
        plan, summary = self.session.plan, self.session.summary()
        self.session = self.turn = None
        self._dealing.stop()
        self.view.put_away()
        if not summary.answered:
            self._turn_to(self.lobby)
            return
        if self.summary:
            self.removeWidget(self.summary)
            self.summary.deleteLater()
        self.summary = self._summarise(plan, summary)
        self.summary.done.connect(lambda: self._turn_to(self.lobby))
        self._turn_to(self.summary)

    def _summarise(self, plan: Plan, summary: Summary) -> SummaryView:
        view = SummaryView(self, self._context, summary)
        view.again.connect(lambda: self.start(plan))
        return view

    def host(self, screen: QWidget, left: SignalInstance) -> None:
        """Show something other than a session, until it is `left` for the first page."""
        self.finish()
        if self.indexOf(screen) < 0:
            left.connect(lambda: self._turn_to(self.lobby))
        self._turn_to(screen)

    def take_keyboard(self) -> None:
        if self.session:
            self.view.take_keyboard()
        else:
            self._turn_to(self.currentWidget() or self.lobby)

    def _turn_to(self, widget: QWidget) -> None:
        if self.indexOf(widget) < 0:
            self.addWidget(widget)
        self.setCurrentWidget(widget)
        widget.setFocus()

    def _answer(self, text: str) -> None:
        if self.session is None or self.turn is None or self.turn.grade:
            return
        try:
            turn = self.session.answer(text)
        except InputError as error:
            say(self.view.complaint, sentence(error))
        except SetupError as error:
            say(self.view.complaint, "Your answer was not saved. You can give it again.")
            self._context.report(error)
        else:
            self._show(turn)
            if turn.grade:
                self._context.record_changed.emit()

    def _next(self, plan_ahead: bool = True) -> None:
        if self.session and not self.session.is_ready():
            if not self._dealing.isActive():
                self.turn = None
                self.counter.setText("Finding such a problem…")
                self.view.put_away()
                self._progress.setMaximum(0)
                self._dealing.start()
        elif self.session and (turn := self.session.next(plan_ahead)):
            self._show(turn)
        else:
            self.finish()

    def _undo(self) -> None:
        assert self.session
        try:
            self._show(self.session.undo())
        except SetupError as error:
            self._context.report(error)
        else:
            self._context.record_changed.emit()

    def _show(self, turn: Turn) -> None:
        session, self.turn = self.session, turn
        assert session
        self._dealing.stop()
        self._progress.setMaximum(PROGRESS_STEPS)
        self.counter.setText(_place_in(session))
        # Or the bar would paint at once, before the rest has changed.
        self._progress.setUpdatesEnabled(False)
        self._progress.setValue(round(session.progress * PROGRESS_STEPS))
        self._progress.setUpdatesEnabled(True)
        if turn.grade:
            self.view.show_grade(turn.drill, turn.problem, turn.answers, turn.grade, turn.attempt_id)
        else:
            self.view.ask(turn.drill, turn.problem, turn.question, turn.answers)
        self.view.undo_button.setEnabled(session.can_undo)


def _place_in(session: Session) -> str:
    if session.plan.minutes:
        left = ceil(session.plan.minutes * (1 - session.progress))
        return f"Problem {session.number} · " + (f"{left} min left" if left else "time is up")
    return f"Problem {session.number}" + (f" of {session.total}" if session.total else "")
