"""The verdict on an answer: a sign, a word and a colour, then the cost and the right answer."""

from PySide6.QtWidgets import QFrame

from trainer.drills.contract import Grade
from trainer.learning.verdict import Verdict
from trainer.ui.context import sentence
from trainer.ui.widgets.common import column, label, restyle, say

LOOKS = {
    Verdict.RIGHT: ("✓ Right", "good"),
    Verdict.CLOSE: ("≈ Close", "warn"),
    Verdict.ERROR: ("✕ Error", "bad"),
    Verdict.BLUNDER: ("✕ Blunder", "bad"),
}


class VerdictBanner(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.word = label()
        self.cost = label()
        self.right_answer = label(kind="strong")
        self.setLayout(column(self.word, self.right_answer, self.cost, spacing=4, margin=12))

    def show_grade(self, grade: Grade) -> None:
        word, tone = LOOKS[grade.verdict]
        restyle(self, tone)
        restyle(self.word, f"{tone}-verdict")
        self.word.setText(word)
        say(self.cost, grade.headline and sentence(grade.headline))
        lead = "" if grade.verdict is Verdict.RIGHT else "Answer: "
        self.right_answer.setText(lead + grade.right_answer)
        self.setAccessibleName(f"{grade.verdict.value}. {grade.headline}. {grade.right_answer}")
