"""The player's own line, played out on the Suit tab's diagram and priced. Nothing is recorded."""

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence

from trainer.drills.contract import Grade, Problem
from trainer.drills.questions import Cards, Question
from trainer.drills.suits.analyse import play_on
from trainer.drills.suits.data import PlayData
from trainer.explain.figures import Explanation
from trainer.ui.context import Context, sentence
from trainer.ui.figures.scene import SceneView
from trainer.ui.screens.analyse.result import ResultPane
from trainer.ui.session.replies import rank_for_key, rank_hint
from trainer.ui.session.verdict import LOOKS


class OwnLine(QObject):
    """Each card is priced in the worker, since a holding typed by hand may be slow."""

    stopped = Signal()

    def __init__(self, context: Context, scene: SceneView, result: ResultPane) -> None:
        super().__init__(scene)
        self._context = context
        self._scene = scene
        self._result = result
        self._problem: Problem[PlayData] | None = None
        self._answers: tuple[str, ...] = ()
        self._cards = Cards("")
        scene.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        scene.installEventFilter(self)
        scene.card_chosen.connect(self._play)

    def begin(self, problem: Problem[PlayData]) -> None:
        self._problem = problem
        self._scene.setFocus()
        self._go_to(())

    def forget(self) -> None:
        self._problem, self._cards = None, Cards("")

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (self._problem and isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress):
            return False
        if event.key() == Qt.Key.Key_Escape:
            self.stopped.emit()
        elif event.matches(QKeySequence.StandardKey.Undo):
            self._go_to(self._answers[:-1])
        elif rank := rank_for_key(self._cards, event.text(), self._context.settings.language):
            self._play(rank)
        else:
            return False
        return True

    def _play(self, rank: str) -> None:
        if rank in self._cards.playable:
            self._go_to((*self._answers, rank))

    def _go_to(self, answers: tuple[str, ...]) -> None:
        def show(outcome: Question | tuple[Grade, Explanation]) -> None:
            self._answers = answers
            if isinstance(outcome, Question):
                self._ask(outcome)
            else:
                self._judge(*outcome)

        self._cards = Cards("")
        self._result.waiting.run("Pricing the card", play_on, self._problem, answers, done=show)

    def _ask(self, question: Question) -> None:
        assert isinstance(question.reply, Cards)
        self._cards = question.reply
        keys = (
            f"{rank_hint(self._cards, self._context.settings.language)}\nCtrl+Z takes a card back. Esc stops."
        )
        self._result.begin(
            question.prompt, "\n\n".join(filter(None, (question.feedback, question.story, keys)))
        )
        self._scene.show_figure(question.scene, self._cards.playable)

    def _judge(self, grade: Grade, explanation: Explanation) -> None:
        verdict = LOOKS[grade.verdict][0] + (f". {sentence(grade.headline)}" if grade.headline else "")
        self._result.begin(verdict, f"Best line: {grade.right_answer}")
        self._result.present(verdict, explanation, may_add=True)
