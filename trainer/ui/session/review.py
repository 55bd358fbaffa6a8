"""An attempt from the record, shown again with its explanation and note."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from trainer.drills.catalogue import drill_for, read_problem
from trainer.drills.contract import Grade
from trainer.drills.solvers import Solvers
from trainer.ui.context import Context
from trainer.ui.session.problem_view import ProblemView
from trainer.ui.widgets.common import column, label, row


class ReviewScreen(QWidget):
    closed = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._when = label(kind="muted")
        self.view = ProblemView(context, row(self._when), "Back")
        self.view.undo_button.hide()
        self.view.moved_on.connect(self._close)
        self.view.escaped.connect(self._close)
        self.setFocusProxy(self.view)
        self.setLayout(column(self.view))

    def reopen(self, attempt_id: str) -> None:
        attempt = self._context.record.attempt(attempt_id)
        problem = read_problem(attempt.problem)
        drill = drill_for(problem.drill)
        grade = drill.step(problem, attempt.answers, Solvers(bank_only=True))
        assert isinstance(grade, Grade)
        self._when.setText(f"Answered on {attempt.time.day} {attempt.time:%B %Y at %H:%M}")
        self.view.put_away()
        self.view.show_grade(drill, problem, attempt.answers, grade, attempt_id)

    def _close(self) -> None:
        self.view.put_away()
        self.closed.emit()
