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
LONGEST_IN_BOLD = 60


class VerdictBanner(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.word = label()
        self.answer = label()
        self.cost = label()
        self.right_answer = label()
        self.setLayout(column(self.word, self.answer, self.cost, self.right_answer, spacing=4, margin=12))

    def show_grade(self, grade: Grade, given: str = "") -> None:
        word, tone = LOOKS[grade.verdict]
        restyle(self, tone)
        restyle(self.word, f"{tone}-verdict")
        self.word.setText(word)
        say(self.answer, given and f"You answered: {given}")
        say(self.cost, grade.headline and sentence(grade.headline))
        lead = "" if grade.verdict is Verdict.RIGHT and not given else "Right answer: "
        self.right_answer.setText(lead + grade.right_answer)
        restyle(self.right_answer, "strong" if len(grade.right_answer) <= LONGEST_IN_BOLD else "")
        self.setAccessibleName(f"{grade.verdict.value}. {grade.headline}. {grade.right_answer}")
