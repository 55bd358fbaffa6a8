"""The Suit tab: a holding, typed or clicked, solved for any goal."""

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from trainer.bridge.suits.holding import HAND_SIZE, Holding, local_ranks, parse_holding
from trainer.drills.suits.analyse import explain_holding, goals_of, problem_for
from trainer.errors import InputError
from trainer.explain.figures import SuitDiagram
from trainer.explain.suits.goal import MATCHPOINTS, MOST_TRICKS, Goal
from trainer.ui.context import Context, sentence
from trainer.ui.figures.scene import SceneView
from trainer.ui.screens.analyse.card_picker import CardPicker
from trainer.ui.screens.analyse.result import ResultPane
from trainer.ui.widgets.common import STRETCH, NumberBox, chooser, column, label, row
from trainer.ui.widgets.side_by_side import SideBySide

PATIENCE_SECONDS = 45
PAUSE_MILLISECONDS = 400
"""Solving, and any complaint about a half-typed holding, waits for a pause in the typing."""
INVITATION = (
    "Type both hands, North first, or click their cards. An x is a low card and a dash is a void. "
    "You have all the entries you need."
)


def _vacant_box(defender: str) -> NumberBox:
    box = NumberBox(f"{defender}'s vacant places", 0, HAND_SIZE, HAND_SIZE)
    box.setPrefix(f"{defender} ")
    return box


class SuitTab(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._language = context.settings.language
        self._goals = [MOST_TRICKS, MATCHPOINTS]
        self._interrupted = False
        self.holding: Holding | None = None
        self.field = QLineEdit()
        self.field.setAccessibleName("Holding")
        self.goal = chooser("Goal", ((goal.title, goal.title) for goal in self._goals))
        self.picker = CardPicker()
        self.west, self.east = _vacant_box("West"), _vacant_box("East")
        self.scene = SceneView(context)
        self.result = ResultPane(context, self.scene, "Copy", self._text)
        self.result.waiting.patience = PATIENCE_SECONDS
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MILLISECONDS)

        self._pause.timeout.connect(self.solve)
        self.field.returnPressed.connect(self.solve)
        for changed in (self.field.textEdited, self.west.valueChanged, self.east.valueChanged):
            changed.connect(self._show_back)
        self.picker.picked.connect(self._type_hands)
        self.goal.activated.connect(self.solve)
        self.result.card_wanted.connect(self._make_card)
        context.settings_changed.connect(self._follow_language)

        entry = row(self.field, label("Goal", "muted", wrap=False), self.goal)
        vacant = row(label("Vacant places", "muted", wrap=False), self.west, self.east, STRETCH)
        table = column(self.scene, self.picker, vacant)
        self.setLayout(column(entry, SideBySide(table, self.result), margin=16))
        self.setFocusProxy(self.field)
        self._show_back()

    @property
    def _goal(self) -> Goal:
        return self._goals[self.goal.currentIndex()]

    def _read(self) -> Holding:
        return parse_holding(self.field.text(), self._language, (self.west.value(), self.east.value()))

    def _text(self) -> str:
        return self.holding.text(self._language) if self.holding else ""

    def _type_hands(self, north: str, south: str) -> None:
        self.field.setText(Holding(north, south).text(self._language) if north or south else "")
        self._show_back()

    def _follow_language(self) -> None:
        """The cards stay as they are, in their new letters."""
        if self._language != self._context.settings.language:
            self._language = self._context.settings.language
            self.field.setText(self._text() or self.field.text())
            self._show_back()

    def _show_back(self) -> None:
        """What was understood shows at once; the solver follows."""
        self.field.setPlaceholderText(f"{local_ranks('AJ9', self._language)} opposite xxx")
        try:
            self.holding = self._read()
        except InputError:
            self.holding = None
        # The cards are shown even where it is the vacant places that are at fault.
        try:
            cards = parse_holding(self.field.text(), self._language)
            diagram = SuitDiagram(cards.north, cards.south, cards.missing)
        except InputError:
            diagram = SuitDiagram("", "", "")
        self.scene.show_figure(diagram)
        self.picker.show_hands(diagram.north, diagram.south, self._language)
        if self.holding:
            self.result.begin(self._text())
        else:
            self.result.begin("Solve a suit combination", INVITATION, has_picture=False)
        if self.field.text():
            self._pause.start()

    def solve(self) -> None:
        self._show_back()
        self._pause.stop()
        if not self.field.text().strip():
            return
        try:
            self.result.waiting.run("Solving", goals_of, self._read(), done=self._offer)
        except InputError as error:
            self.result.refuse(sentence(error))

    def hideEvent(self, event: QHideEvent) -> None:
        """A hard holding must not keep the worker from what the player has turned to."""
        if self.result.waiting.busy and not self.result.card_button.isEnabled():
            self.result.waiting.stop()
            self._interrupted = True

    def showEvent(self, event: QShowEvent) -> None:
        if self._interrupted:
            self._interrupted = False
            self.solve()

    def _offer(self, goals: list[Goal]) -> None:
        wanted, self._goals = self._goal, goals
        self.goal.clear()
        self.goal.addItems([goal.title for goal in goals])
        self.goal.setCurrentIndex(goals.index(wanted) if wanted in goals else 0)
        self.result.waiting.run(
            "Comparing the lines",
            explain_holding,
            self.holding,
            self._goal,
            self._language,
            done=lambda explanation: self.result.present(self._text(), explanation, may_add=True),
        )

    def _make_card(self) -> None:
        waiting = self.result.waiting
        waiting.run("Making the card", problem_for, self.holding, self._goal, done=self.result.add_card)
