"""The verdict on one cube decision of a match, and its explanation."""

from PySide6.QtWidgets import QWidget

from trainer.drills.contract import Problem
from trainer.drills.cube.data import OneDecision
from trainer.practice.own_games.match_mistakes import Judged
from trainer.ui.context import Context
from trainer.ui.figures.explanation import ExplanationView
from trainer.ui.match.board import MatchBoard
from trainer.ui.session.verdict import VerdictBanner
from trainer.ui.widgets.common import column


class Feedback(QWidget):
    """The verdict shows at once; the explanation follows when the worker has made the problem."""

    def __init__(self, context: Context, board: MatchBoard) -> None:
        super().__init__()
        self._board = board
        self.judged: Judged | None = None
        self.verdict = VerdictBanner()
        self.explanation = ExplanationView(context)
        self.explanation.scene_changed.connect(board.show_still)
        self.setLayout(column(self.verdict, self.explanation, spacing=12))
        self.hide()

    def show_verdict(self, judged: Judged | None) -> None:
        self.judged = judged
        self.explanation.clear()
        if judged:
            self.verdict.show_grade(judged.grade())
        self.setVisible(judged is not None)

    def explain(self, judged: Judged, problem: Problem[OneDecision]) -> None:
        """Nothing happens if the player has gone on meanwhile."""
        if judged is self.judged:
            explanation = judged.explanation(problem)
            if judged.cost:
                self._board.show_still(explanation.scene)
            self.explanation.show_explanation(explanation)
