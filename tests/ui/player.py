"""A player at the window, who has only keys and a mouse."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from trainer.bridge.suits.holding import local_ranks
from trainer.drills.contract import Grade
from trainer.drills.questions import Cards, Choices
from trainer.drills.solvers import Solvers

SOLVERS = Solvers(bank_only=True)


class Player:
    def __init__(self, window, mouse=False):
        self.window = window
        self.mouse = mouse

    @property
    def pane(self):
        return self.window.screen_named(self.window.current)

    def press(self, key, modifier=Qt.KeyboardModifier.NoModifier):
        QTest.keyClick(QApplication.focusWidget(), key, modifier)
        QApplication.processEvents()

    def type(self, text):
        QTest.keyClicks(QApplication.focusWidget(), text)

    def click(self, widget, where=None):
        assert widget.isVisible()
        QTest.mouseClick(widget, Qt.MouseButton.LeftButton, pos=where or widget.rect().center())
        QApplication.processEvents()

    def give(self, answer):
        view, reply = self.pane.view, self.pane.turn.question.reply
        if isinstance(reply, Choices):
            index = [option.key for option in reply.options].index(answer)
            self.click(view.reply.buttons[index]) if self.mouse else self.press(str(index + 1))
        elif not isinstance(reply, Cards):
            self.type(answer)
            self.click(view.reply.submit_button) if self.mouse else self.press(Qt.Key.Key_Return)
        elif self.mouse:
            self.click(view.scene, view.scene.card_centre(answer))
        else:
            self.press(local_ranks(answer, self.window.context.settings.language).lower())

    def solve(self, rightly=True):
        """Answer every step of the problem on screen, and give its grade."""
        while (turn := self.pane.turn).grade is None:
            self.give(right_answer(turn) if rightly else wrong_answer(turn))
            assert self.pane.turn.answers[:-1] == turn.answers, "the window ignored the answer"
        self.wait_for_explanation()
        return turn.grade

    def wait_for_explanation(self):
        """A slow one follows its verdict."""
        if not self.pane.view.is_explained:
            self.wait_for_second_thread()

    def wait_for_second_thread(self):
        QApplication.processEvents()
        self.window.context.meanwhile(lambda: None, lambda _: None).result(60)
        for _ in range(2):
            QApplication.processEvents()

    def go_on(self):
        self.click(self.pane.view.next_button) if self.mouse else self.press(Qt.Key.Key_Space)


def right_answer(turn):
    return turn.drill.best_answer(turn.problem, turn.answers, SOLVERS)


def wrong_answer(turn):
    """The answer that costs most if all that follows is right."""

    def cost(answer):
        answers = [*turn.answers, answer]
        while not isinstance(step := turn.drill.step(turn.problem, answers, SOLVERS), Grade):
            answers.append(turn.drill.best_answer(turn.problem, answers, SOLVERS))
        return step.cost

    reply = turn.question.reply
    if isinstance(reply, Choices):
        return max((option.key for option in reply.options), key=cost)
    return max(
        reply.playable if isinstance(reply, Cards) else (f"{reply.lowest:g}", f"{reply.highest:g}"), key=cost
    )
