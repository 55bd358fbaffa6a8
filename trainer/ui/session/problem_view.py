"""One problem: its scene on the left; its question, or its verdict and explanation, on the right."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence, QPaintEvent
from PySide6.QtWidgets import QLayout, QWidget

from trainer.drills.catalogue import drill_for
from trainer.drills.contract import Drill, Grade, Problem
from trainer.drills.questions import Cards, Question
from trainer.drills.solvers import Solvers
from trainer.explain.figures import Explanation, Placard
from trainer.ui.context import Context
from trainer.ui.figures.scene import SceneView
from trainer.ui.platform import key_names
from trainer.ui.session.explainer import Explainer
from trainer.ui.session.lesson import LessonOffer
from trainer.ui.session.note import NoteField
from trainer.ui.session.recap import answer_given, question_asked, skill_line
from trainer.ui.session.replies import EstimateReply, Reply, reply_for
from trainer.ui.session.stopwatch import Stopwatch
from trainer.ui.session.verdict import VerdictBanner
from trainer.ui.widgets.common import (
    ENTER_KEYS,
    STRETCH,
    add,
    button,
    clear,
    column,
    holder,
    label,
    row,
    say,
    scrolling,
)
from trainer.ui.widgets.side_by_side import SideBySide

if TYPE_CHECKING:
    from trainer.ui.figures.explanation import ExplanationView

SECTION_KEYS: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}
THINKING_MS = 100
"""From the painting of a question to the preparing of its verdict."""
DEALT_AGAIN = "Dealt again, unrated: this time your line fails and the best one works."


class _Marked(NamedTuple):
    """The attempt whose grade was shown last."""

    drill: Drill
    problem: Problem
    answers: Sequence[str]
    attempt_id: str | None


class ProblemView(QWidget):
    answered = Signal(str)
    moved_on = Signal()
    undone = Signal()
    escaped = Signal()

    def __init__(self, context: Context, header: QLayout, onward: str) -> None:
        super().__init__()
        self._context = context
        self._solvers = Solvers(bank_only=True)
        self._shown: tuple[Drill, Problem] | None = None
        self._marked: _Marked | None = None
        self._rehearsal: tuple[str, ...] | None = None
        """The answers so far while a problem is dealt again. They are neither rated nor recorded."""
        self._unprepared: tuple[Sequence[str], Question] | None = None
        self._explainer = Explainer(context, self._lay_out_ahead)
        self._thinking = QTimer(self, interval=THINKING_MS, singleShot=True)
        self._thinking.timeout.connect(partial(context.after_numpy, self._prepare_verdict))
        self.reply: Reply | None = None
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Problem")

        self.scene = SceneView(context)
        self.scene.card_chosen.connect(self._answer)
        self.lesson = LessonOffer(context)
        self._asking = column(spacing=12)
        self.complaint = label(kind="error")
        self.verdict = VerdictBanner()
        self._explaining = column()
        self.again_button = button("Deal it again, where my line fails  (D)", self.deal_again)
        self._recap, asked = label(kind="small"), label(kind="small")
        self.scene.caption_left_out.connect(partial(say, asked))
        self._graded = holder(
            column(self.verdict, self.again_button, self._explaining, asked, self._recap, spacing=12)
        )
        self.stopwatch = Stopwatch()
        body = column(self.stopwatch, self._asking, self.complaint, self._graded)
        # The stretch factor keeps the spare height out of the explanation.
        body.addStretch(1)
        body.setContentsMargins(0, 0, 6, 0)
        self._scroll = scrolling(holder(body))
        self._scroll.verticalScrollBar().rangeChanged.connect(self._keep_reply_in_view)
        self.note = NoteField(context)
        self.note.left.connect(self.setFocus)

        self.undo_button = button("Undo", self._undo, "quiet")
        self.note_button = button("Note", self.note.edit, "quiet")
        self._copy_button = button("Copy", self.copy, "quiet")
        lesson_button = button("Lesson", self.lesson.open, "quiet")
        self.next_button = button(onward, self.moved_on.emit, "primary")
        tools = (self.undo_button, self.note_button, self._copy_button, lesson_button)
        for tool, key in zip(
            (*tools, self.next_button), ("Ctrl+Z", "N", "Ctrl+C", "L", "Space"), strict=True
        ):
            tool.setToolTip(key_names(key))
        footer = row(*tools, STRETCH, self.next_button, spacing=0)
        panel = column(header, self._scroll, self.lesson, self.note, footer, spacing=12)
        self.setLayout(column(SideBySide(self.scene, panel), margin=16))

    @cached_property
    def explanation(self) -> "ExplanationView":
        """It brings in every kind of figure and the words for them, which no question needs."""
        from trainer.ui.figures.explanation import ExplanationView

        view = ExplanationView(self._context)
        view.scene_changed.connect(self.scene.show_figure)
        self._explaining.addWidget(view)
        return view

    @property
    def is_graded(self) -> bool:
        return self._shown is not None and self.reply is None

    @property
    def is_explained(self) -> bool:
        return self.is_graded and not self._recap.isHidden()

    def ask(self, drill: Drill, problem: Problem, question: Question, answers: Sequence[str] = ()) -> None:
        """`answers` are those that led to this question."""
        self._marked = self._rehearsal = None
        self._ask(drill, problem, question)
        self._unprepared = answers, question

    def _ask(self, drill: Drill, problem: Problem, question: Question) -> None:
        self._begin(drill, problem, None)
        self._clear_explanation()
        self.scene.show_figure(
            question.scene, question.reply.playable if isinstance(question.reply, Cards) else ""
        )
        self.reply = reply_for(question.reply, self._context.settings.language)
        self.reply.answered.connect(self._answer)
        texts = ((question.feedback, "strong"), (question.story, ""))
        add(self._asking, *(label(text, kind) for text, kind in texts if text))
        add(self._asking, label(question.prompt, "prompt"), self.reply)
        if question.timed:
            self.stopwatch.start()
        else:
            self.stopwatch.put_away()
        QTimer.singleShot(0, self, self._keep_reply_in_view)
        self.take_keyboard()

    def show_grade(
        self, drill: Drill, problem: Problem, answers: Sequence[str], grade: Grade, attempt_id: str | None
    ) -> None:
        self._marked, self._rehearsal = _Marked(drill, problem, answers, attempt_id), None
        self._show_grade(drill, problem, answers, grade)

    def deal_again(self) -> None:
        """The same suit on cards that punish the line just taken."""
        if self._marked and self.is_graded and not self.again_button.isHidden():
            drill, problem, answers, _ = self._marked
            if again := drill.deal_again(problem, answers):
                self._rehearse(drill_for(again.drill), again, ())

    def _answer(self, text: str) -> None:
        if self._rehearsal is None:
            self.answered.emit(text)
        elif self._shown and self.reply:
            self._rehearse(*self._shown, (*self._rehearsal, text))

    def _undo(self) -> None:
        if self._rehearsal is None:
            self.undone.emit()
        elif self._shown:
            self._rehearse(*self._shown, self._rehearsal[:-1])

    def _rehearse(self, drill: Drill, problem: Problem, answers: tuple[str, ...]) -> None:
        outcome, self._rehearsal = drill.step(problem, answers, self._solvers), answers
        if isinstance(outcome, Grade):
            self._show_grade(drill, problem, answers, outcome)
        else:
            self._ask(drill, problem, replace(outcome, story=f"{DEALT_AGAIN} {outcome.story}"))
        self.undo_button.setEnabled(bool(answers))
        self.next_button.setEnabled(True)

    def _show_grade(self, drill: Drill, problem: Problem, answers: Sequence[str], grade: Grade) -> None:
        assert self._marked
        self._begin(drill, problem, self._marked.attempt_id)
        self.again_button.setVisible(self._rehearsal is not None or drill.can_deal_again(problem, grade))
        self.stopwatch.stop()
        self.lesson.dismiss()
        last = drill.step(problem, answers[:-1], self._solvers)
        assert isinstance(last, Question)
        self.verdict.show_grade(grade, answer_given(last, answers[-1], grade))
        self._recap.setText(skill_line(drill, problem))
        is_shown = False
        try:
            is_shown = self._explainer.explain(drill, problem, answers, partial(self._show_explanation, last))
            if self.scene.figure is None:
                self.scene.show_figure(last.scene)
        finally:
            if not is_shown:
                self._clear_explanation()
                self._recap.hide()
            # Filled while hidden, it is laid out once; and the verdict shows even if explaining fails.
            self._graded.show()
            self.take_keyboard()

    def _show_explanation(self, last: Question, explanation: Explanation) -> None:
        if isinstance(last.scene, Placard):
            explanation = explanation.with_table_as_scene()
        self.scene.show_figure(explanation.scene or last.scene)
        if explanation != self.explanation.explanation:
            self.explanation.show_explanation(explanation)
        self.scene.show_caption(question_asked(last))
        self._recap.show()

    def _lay_out_ahead(self, explanation: Explanation) -> None:
        """Out of sight. Most cube problems are explained alike whatever the answer."""
        self.explanation.show_explanation(explanation)
        self._graded.ensurePolished()
        self._graded.sizeHint()
        self._graded.heightForWidth(self._asking.geometry().width())

    def _clear_explanation(self) -> None:
        if self._explaining.count():
            self.explanation.clear()

    def _prepare_verdict(self) -> None:
        """While the player thinks, do what the verdict would wait for."""
        if self._shown and self._unprepared:
            self.explanation.ensurePolished()
            # The first use of a style has PySide build its class, which takes 30 ms.
            self.verdict.style()
            self._explainer.prepare(*self._shown, *self._unprepared)
            self._unprepared = None

    def put_away(self) -> None:
        """Show nothing, and stop any analysis of what was shown."""
        self._clear_panel()
        self._clear_explanation()
        self.stopwatch.put_away()
        self.scene.show_figure(None)

    def _clear_panel(self) -> None:
        # Hiding the focused control would pass the keyboard to whatever comes next.
        self.setFocus()
        self._explainer.stop()
        self._shown = self._unprepared = self.reply = None
        clear(self._asking)
        self.scene.show_caption("")
        self.note.attach(None)
        for part in (self._graded, self.complaint, self.lesson):
            part.hide()
        for tool in (self.undo_button, self.note_button, self.next_button):
            tool.setEnabled(False)

    def take_keyboard(self) -> None:
        (self.reply if isinstance(self.reply, EstimateReply) else self).setFocus()

    def copy(self) -> None:
        if self._shown:
            drill, problem = self._shown
            QGuiApplication.clipboard().setText(drill.clipboard(problem))
            self._copy_button.setText("Copied")

    def _begin(self, drill: Drill, problem: Problem, attempt_id: str | None) -> None:
        self._clear_panel()
        self._shown = drill, problem
        self.lesson.offer(drill.key, problem.skill if attempt_id else "")
        self.note.attach(attempt_id)
        self.note_button.setEnabled(attempt_id is not None)
        self.next_button.setEnabled(attempt_id is not None)
        self._copy_button.setText("Copy")
        self._scroll.verticalScrollBar().setValue(0)

    def _keep_reply_in_view(self) -> None:
        """Where a question is too tall for the window, a choice out of sight might never be found."""
        # Not simply to the end: for a moment the range is still that of the last explanation.
        if self.reply and self.reply.isVisible():
            below = self.reply.geometry().bottom() + 1 - self._scroll.height()
            self._scroll.verticalScrollBar().setValue(below)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._unprepared and not self._thinking.isActive():
            self._thinking.start()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.is_graded and event.key() in SECTION_KEYS:
            self.explanation.next_section(SECTION_KEYS[event.key()])
        elif not event.isAutoRepeat() and (action := self._playing_key(event)):
            action()
        else:
            super().keyPressEvent(event)

    def _playing_key(self, event: QKeyEvent) -> Callable[[], object] | None:
        if event.matches(QKeySequence.StandardKey.Undo):
            return self.undo_button.click
        if event.matches(QKeySequence.StandardKey.Copy):
            return self.copy
        if event.modifiers() & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier):
            return None
        if self.reply and (answer := self.reply.answer_for(event.text())):
            return lambda: self._answer(answer)
        actions: dict[int, Callable[[], object]] = {
            **dict.fromkeys((Qt.Key.Key_Space, *ENTER_KEYS), self.next_button.click),
            Qt.Key.Key_D: self.deal_again,
            Qt.Key.Key_N: self.note.edit,
            Qt.Key.Key_L: self.lesson.open,
            Qt.Key.Key_Escape: self.escaped.emit,
        }
        return actions.get(event.key())
