"""Stepping through a match: the board over the graph of the doubling decision, beside the verdict."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QGuiApplication, QHideEvent, QKeyEvent, QKeySequence, QShowEvent
from PySide6.QtWidgets import QWidget

from trainer.backgammon.analysis import CubeAnalysis
from trainer.backgammon.formats.ids import to_xgid
from trainer.practice.own_games import match_words as words
from trainer.practice.own_games.match_mistakes import Judged, analyse, problem_of
from trainer.practice.own_games.match_report import MatchReport
from trainer.ui.context import Context
from trainer.ui.match.board import MatchBoard
from trainer.ui.match.feedback import Feedback
from trainer.ui.match.graph import DoublingGraph
from trainer.ui.widgets.common import STRETCH, button, column, holder, label, row, say, scrolling
from trainer.ui.widgets.side_by_side import SideBySide


class GameViewer(QWidget):
    closed = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._report: MatchReport | None = None
        self._jobs: dict[str, Future[Any]] = {}
        self._players_side = True
        self.place = 0
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("The match, turn by turn")

        self.board = MatchBoard(context)
        self.graph = DoublingGraph()
        self.graph.picked.connect(self.go_to)
        self.when_right = label(kind="strong")
        self.other_side = button("", self._turn_graph, "quiet")
        above_graph = row(self.other_side)
        above_graph.insertWidget(0, self.when_right, stretch=1)
        self.where, self.story, self.their_cube = label(kind="muted"), label(kind="strong"), label()
        self.feedback = Feedback(context, self.board)
        self.feedback.explanation.tabs.turn_by_keys_in(self)
        body = column(self.story, self.their_cube, self.feedback, STRETCH, spacing=12)
        body.setContentsMargins(0, 0, 6, 0)
        self._scroll = scrolling(holder(body))

        self.earlier = button("← Back", partial(self.step, -1))
        self.later = button("On →", partial(self.step, 1))
        self.next_error = button("Next error", self._to_next_error, "primary")
        close = button("Report", self.closed.emit, "quiet")
        keys = {
            self.earlier: "←",
            self.later: "→",
            self.next_error: "Space",
            close: "Esc",
            self.other_side: "O",
        }
        for control, key in keys.items():
            control.setToolTip(key)
        header = row(close)
        header.insertWidget(0, self.where, stretch=1)
        footer = row(self.earlier, self.later, STRETCH, self.next_error, spacing=6)
        picture = column(self.board, above_graph, self.graph, spacing=0)
        self.setLayout(
            column(SideBySide(picture, column(header, self._scroll, footer, spacing=12)), margin=16)
        )

    @property
    def report(self) -> MatchReport:
        assert self._report
        return self._report

    def open(self, report: MatchReport, place: int) -> None:
        self._cancel("analysis")
        self._report, self._players_side = report, True
        self.go_to(place)

    def step(self, turns: int) -> None:
        if 0 <= self.place + turns < len(self.report.turns):
            self.go_to(self.place + turns)

    def go_to(self, place: int) -> None:
        self.place, report = place, self.report
        turn = report.turns[place]
        if place in report.errors:
            self._players_side = turn.is_players
            self.board.show_still(words.diagram_of(turn, offered=not turn.is_players))
        else:
            self.board.show_still(words.with_play(turn), turn.dice)
        self.where.setText(f"Game {turn.game}, move {turn.move}")
        self.story.setText(words.story_of(turn))
        self.earlier.setEnabled(place > 0)
        self.later.setEnabled(place < len(report.turns) - 1)
        self.next_error.setText("Next error" if any(at > place for at in report.errors) else "Done")
        self._scroll.verticalScrollBar().setValue(0)
        self._show_decision()
        self._show_graph()

    def _show_decision(self) -> None:
        turn = self.report.turns[self.place]
        judged = Judged.of(turn)
        say(self.their_cube, words.opponents_cube(turn) if turn.analysis and not judged else "")
        self.feedback.show_verdict(judged)
        self._cancel("explanation")
        if judged:
            explain = partial(self.feedback.explain, judged)
            self._jobs["explanation"] = self._context.run(
                problem_of, judged, done=explain, failed=lambda _: explain(judged.plain_problem())
            )

    def _show_graph(self) -> None:
        report, side = self.report, self._players_side
        self.graph.show_points(report.doubling(self.place, side), self.place)
        self.when_right.setText(report.when_right(self.place, side) or "Analysing this game…")
        self.other_side.setText("Show theirs" if side else "Show yours")
        place = report.unanalysed(self.place, side)
        if place is not None and "analysis" not in self._jobs:
            self._jobs["analysis"] = self._context.run(
                analyse, report.turns[place], done=partial(self._fill_in, place)
            )

    def _fill_in(self, place: int, analysis: CubeAnalysis) -> None:
        del self._jobs["analysis"]
        self.report.fill_in(place, analysis)
        if place == self.place:
            self._show_decision()
        self._show_graph()

    def _turn_graph(self) -> None:
        self._players_side = not self._players_side
        self._show_graph()

    def _to_next_error(self) -> None:
        place = next((at for at in self.report.errors if at > self.place), None)
        if place is None:
            self.closed.emit()
        else:
            self.go_to(place)

    def _cancel(self, name: str) -> None:
        if job := self._jobs.pop(name, None):
            self._context.cancel(job)

    def hideEvent(self, event: QHideEvent) -> None:
        self._cancel("analysis")

    def showEvent(self, event: QShowEvent) -> None:
        if self._report:
            self._show_graph()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        game = self.report.game_at(self.place)
        actions: dict[int, Callable[[], object]] = {
            Qt.Key.Key_Left: partial(self.step, -1),
            Qt.Key.Key_Right: partial(self.step, 1),
            Qt.Key.Key_Home: partial(self.go_to, game[0]),
            Qt.Key.Key_End: partial(self.go_to, game[-1]),
            Qt.Key.Key_Space: self._to_next_error,
            Qt.Key.Key_O: self._turn_graph,
            Qt.Key.Key_Escape: self.closed.emit,
        }
        if event.matches(QKeySequence.StandardKey.Copy):
            QGuiApplication.clipboard().setText(to_xgid(self.report.turns[self.place].position))
        elif event.key() in actions:
            actions[event.key()]()
        else:
            super().keyPressEvent(event)
