"""Playing a cube match: the board on the left; the question, the moves or the feedback on the right."""

from collections import deque
from collections.abc import Callable
from functools import partial
from itertools import takewhile

from PySide6.QtCore import QAbstractAnimation, Qt, Signal
from PySide6.QtGui import QGuiApplication, QHideEvent, QKeyEvent, QKeySequence, QShowEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from trainer.backgammon.formats.ids import to_xgid
from trainer.backgammon.match_play.turns import Choice, MatchTurn
from trainer.drills.contract import Problem
from trainer.drills.cube.data import OneDecision
from trainer.errors import SetupError
from trainer.explain.figures import BoardDiagram
from trainer.practice.own_games import match_words as words
from trainer.practice.own_games.cube_match import CubeMatch, Prepared, prepare
from trainer.practice.own_games.match_mistakes import Judged, problem_of
from trainer.practice.session.plan import MatchPlan
from trainer.ui.context import Context
from trainer.ui.match.board import MatchBoard
from trainer.ui.match.feedback import Feedback
from trainer.ui.session.problem_view import SECTION_KEYS
from trainer.ui.widgets.common import (
    ENTER_KEYS,
    STRETCH,
    Button,
    button,
    column,
    holder,
    label,
    restyle,
    row,
    scrolling,
)
from trainer.ui.widgets.side_by_side import SideBySide

MOMENT_MS = {"relaxed": 1100, "brisk": 650, "fast": 340}
SHARE_WITH_NO_CUBE = 0.7
SKIPPING_MS = 30
LINES_SHOWN = 14
SPACE = "Space"
CHOICE_KEYS = {Choice.WAIT: SPACE, Choice.DOUBLE: "D", Choice.TAKE: "T", Choice.PASS: "P"}
_KEY_NAMES: dict[int, str] = {
    **dict.fromkeys((Qt.Key.Key_Space, *ENTER_KEYS), SPACE),
    Qt.Key.Key_D: "D",
    Qt.Key.Key_T: "T",
    Qt.Key.Key_P: "P",
}

Offer = tuple[str, str, Callable[[], object] | None]
"""A key, the words on its button, and what it does; None while it must wait."""


class KeyButton(Button):
    """It keeps its room while it has nothing to offer, so that the panel never jumps."""

    def __init__(self) -> None:
        super().__init__()
        self.key, self.words = label(kind="key", wrap=False), label(wrap=False)
        self._action: Callable[[], object] | None = None
        self.key.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.key.setFixedSize(52, 24)
        self.setLayout(row(self.key, self.words, STRETCH, spacing=12, margin=11))
        self.setFixedHeight(46)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        policy.setRetainSizeWhenHidden(True)
        self.setSizePolicy(policy)
        self.clicked.connect(lambda: self._action and self._action())

    def offer(self, offer: Offer | None) -> None:
        key, text, self._action = offer or ("", "", None)
        self.key.setText(key)
        self.words.setText(text)
        self.setAccessibleName(f"{text} ({key})")
        self.setEnabled(self._action is not None)
        restyle(self.words, "" if self._action else "muted")
        self.setVisible(offer is not None)


class CubeMatchScreen(QWidget):
    left = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.match: CubeMatch | None = None
        self.is_waiting = False
        """For the worker: the last turn has been shown, and the next is not ready."""
        self._preparing = self._skipping = False
        self._moments: deque[words.Moment] = deque()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Cube match")

        self.board = MatchBoard(context)
        self.board.shown.connect(self._next_moment)
        self.place = label(kind="muted", wrap=False)
        self.prompt, self.remark = label(kind="prompt"), label(kind="muted")
        self.remark.setFixedHeight(self.remark.fontMetrics().height() + 4)
        self.buttons = KeyButton(), KeyButton()
        self._names, self.moves = label(kind="muted", wrap=False), label(wrap=False)
        self.moves.setAccessibleName("The latest moves, newest first")
        listing = row(self._names, self.moves, STRETCH, spacing=14, margin=4)
        self._table = holder(column(self.prompt, self.remark, *self.buttons, listing, spacing=8))
        self.feedback = Feedback(context, self.board)
        self.go_on = button("Go on", lambda: self.buttons[0].click(), "primary")
        self.go_on.setToolTip(SPACE)
        leave = button("Leave", self.leave, "quiet")
        leave.setToolTip("Esc. The match is saved, and can be resumed.")
        body = column(self._table, self.feedback, STRETCH)
        body.setContentsMargins(0, 0, 6, 0)
        self._scroll = scrolling(holder(body))
        panel = column(row(self.place, STRETCH, leave), self._scroll, row(STRETCH, self.go_on), spacing=12)
        self.setLayout(column(SideBySide(self.board, panel), margin=16))
        context.closing.connect(self._stop)

    def start(self, plan: MatchPlan) -> None:
        self._stop()
        self.match = match = CubeMatch.begin(self._context.record, plan)
        self._preparing = self._skipping = False
        for judged in match.mistakes_without_cards():
            self._make_card(match, judged)
        self._finish_if_over(match)
        self._say("Setting up the board…")
        self._next_turn()

    def leave(self) -> None:
        match = self.match
        self._stop()
        self.left.emit()
        if match and match.is_kept:
            self._context.open_match.emit(match.heading.match)

    def _stop(self) -> None:
        self.match, self.is_waiting = None, False
        self.feedback.show_verdict(None)
        self.board.show_still(None)

    def _say(self, prompt: str, remark: str = "", *offers: Offer) -> None:
        # Hiding the focused button would pass the keyboard to whatever comes next.
        if self.isVisible():
            self.setFocus()
        self.feedback.show_verdict(None)
        self.go_on.hide()
        self._table.show()
        self.prompt.setText(prompt)
        self.remark.setText(remark)
        for at, each in enumerate(self.buttons):
            each.offer(offers[at] if at < len(offers) else None)

    def _prepare_ahead(self) -> None:
        match = self.match
        if match is None or self._preparing or (turn := match.wanted()) is None:
            return

        def accept(prepared: Prepared) -> None:
            if match is self.match:
                self._preparing = False
                match.accept(turn, prepared)
                self._prepare_ahead()
                if self.is_waiting and self.isVisible():
                    self._next_turn()

        def fail(error: Exception) -> None:
            if match is self.match:
                self._preparing = False
                if self.is_waiting:
                    self._interrupt(error)

        self._preparing = True
        self._context.run(prepare, turn, done=accept, failed=fail)

    def _interrupt(self, error: Exception) -> None:
        self.is_waiting = False
        self._context.report(error)
        self._say("The match cannot go on.", "Nothing is lost.", (SPACE, "Try again", self._next_turn))

    def _next_turn(self) -> None:
        match = self.match
        assert match
        turn = match.coming
        if turn is None:
            self._end_game(match.turns[-1])
            return
        self._prepare_ahead()
        self._list_moves(turn.game)
        self.place.setText(f"{match.heading.kind} · game {turn.game}")
        self.is_waiting = not match.is_ready
        if self.is_waiting:
            for each in self.buttons:
                each.setEnabled(False)
            self.board.show_still(words.diagram_of(turn))
        elif match.choices:
            self._skipping = False
            self.board.show_still(words.diagram_of(turn, offered=not turn.is_players))
            offers = (
                (CHOICE_KEYS[choice], words.choice_label(choice, turn), partial(self._play, choice))
                for choice in match.choices
            )
            self._say(words.question(turn), "", *offers)
        else:
            self._play(None)

    def _play(self, choice: Choice | None) -> None:
        match = self.match
        assert match
        try:
            turn = match.play(choice)
        except SetupError as error:
            self._interrupt(error)
            return
        self._prepare_ahead()
        judged = Judged.of(turn)
        if judged and judged.is_mistake:
            self._make_card(match, judged)
        self._finish_if_over(match)
        if judged and judged.is_mistake and self._context.settings.cube_match_feedback == "errors":
            self._say("", "", (SPACE, "Go on", partial(self._show_turn, turn)))
            self._table.hide()
            self.feedback.show_verdict(judged)
            self.go_on.show()
            self._scroll.verticalScrollBar().setValue(0)
        else:
            self._show_turn(turn)

    def _make_card(self, match: CubeMatch, judged: Judged) -> None:
        def keep(problem: Problem[OneDecision]) -> None:
            match.add_card(judged, problem)
            self.feedback.explain(judged, problem)
            self._finish_if_over(match)

        self._context.run(problem_of, judged, done=keep, failed=lambda _: keep(judged.plain_problem()))

    def _finish_if_over(self, match: CubeMatch) -> None:
        if match.coming is None and not (match.heading.finished or match.mistakes_without_cards()):
            try:
                match.finish()
            except SetupError as error:
                self._context.report(error)
            self._context.record_changed.emit()

    def _show_turn(self, turn: MatchTurn) -> None:
        self._moments = deque(words.moments_of(turn))
        self._next_moment()

    def _next_moment(self) -> None:
        if self.match is None:
            return
        turn = self.match.turns[-1]
        if not self._moments:
            if turn.won:
                self._end_game(turn)
            else:
                self._next_turn()
            return
        moment, idle = self._moments.popleft(), words.why_no_cube(turn)
        time = MOMENT_MS[self._context.settings.cube_match_pace]
        # Space can skip only where the next question is not "roll?", which a late press would answer.
        if idle and moment.dice:
            self._say(moment.words, idle, (SPACE, "Skip ahead", self._skip))
            time = SKIPPING_MS if self._skipping else round(time * SHARE_WITH_NO_CUBE)
        elif idle or turn.won or self.match.coming is None:
            self._say(moment.words)
        else:
            choices = Choice.WAIT, Choice.DOUBLE
            labels = (
                (CHOICE_KEYS[each], words.choice_label(each, self.match.coming), None) for each in choices
            )
            self._say(moment.words, "", *labels)
        self.board.show_moment(moment, time)

    def _skip(self) -> None:
        self._skipping = True

    def _end_game(self, turn: MatchTurn) -> None:
        assert self.match
        self._skipping = False
        heading = self.match.heading
        self._list_moves(turn.game)
        if self.board.figure is None or turn.dice is None:
            self.board.show_still(words.diagram_of(turn, offered=turn.dice is None))
        if self.match.coming:
            self._say(
                words.game_result(turn), words.standing_after(turn), (SPACE, "Next game", self._next_turn)
            )
        else:
            self.place.setText(heading.kind)
            self._say(
                words.match_result(turn), words.game_ending(turn), (SPACE, "See the report", self.leave)
            )

    def _list_moves(self, game: int) -> None:
        assert self.match
        turns = takewhile(lambda turn: turn.game == game, reversed(self.match.turns))
        lines = [line for turn in turns for line in reversed(words.transcript(turn))][:LINES_SHOWN]
        self._names.setText("\n".join(name for name, _ in lines))
        self.moves.setText("\n".join(act for _, act in lines))

    def hideEvent(self, event: QHideEvent) -> None:
        if self.board.animation.state() == QAbstractAnimation.State.Running:
            self.board.animation.pause()

    def showEvent(self, event: QShowEvent) -> None:
        if self.board.animation.state() == QAbstractAnimation.State.Paused:
            self.board.animation.resume()
        elif self.is_waiting:
            self._next_turn()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        held = event.modifiers() & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier)
        if event.matches(QKeySequence.StandardKey.Copy):
            if isinstance(self.board.figure, BoardDiagram):
                QGuiApplication.clipboard().setText(to_xgid(self.board.figure.position))
        elif self.feedback.judged and event.key() in SECTION_KEYS:
            self.feedback.explanation.next_section(SECTION_KEYS[event.key()])
        elif event.key() == Qt.Key.Key_Escape and not event.isAutoRepeat():
            self.leave()
        elif event.key() in _KEY_NAMES and not (held or event.isAutoRepeat()):
            pressed = [each for each in self.buttons if each.key.text() == _KEY_NAMES[event.key()]]
            for each in pressed:
                each.click()
        else:
            super().keyPressEvent(event)
