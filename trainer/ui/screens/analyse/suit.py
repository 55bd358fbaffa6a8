"""The Suit tab: a holding, typed or clicked, solved for any goal and conditions, and played out."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QGuiApplication, QHideEvent, QShowEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from trainer.bridge.deals.files import holds_deals
from trainer.bridge.odds.cards import Suit
from trainer.bridge.suits.conditions import NO_CONDITIONS, Conditions
from trainer.bridge.suits.contract import Contract
from trainer.bridge.suits.holding import Holding, local_ranks, parse_holding
from trainer.drills.suits.analyse import explain_holding, goals_of, own_line_for, problem_for
from trainer.drills.suits.own_deals import DealSuit
from trainer.errors import InputError
from trainer.explain.figures import SuitDiagram
from trainer.explain.suits.goal import MATCHPOINTS, MOST_TRICKS, Goal
from trainer.ui.context import Context, sentence
from trainer.ui.figures.scene import SceneView
from trainer.ui.screens.analyse.card_picker import CardPicker
from trainer.ui.screens.analyse.own_line import OwnLine
from trainer.ui.screens.analyse.result import ResultPane
from trainer.ui.screens.analyse.suit_form import PAGES, SuitForm
from trainer.ui.widgets.common import button, chooser, column, holder, label, row
from trainer.ui.widgets.side_by_side import SideBySide

PATIENCE_SECONDS = 45
PAUSE_MILLISECONDS = 400
"""Solving, and any complaint about a half-typed holding, waits for a pause in the typing."""
FIRST_GUESS = "The goal, entries and known cards are a first guess: change what does not fit."
INVITATION = (
    "Type both hands, North first, or click their cards. An x is a low card and a dash is a void. "
    "You have all the entries you need, unless you say otherwise below the diagram."
)


class SuitTab(QWidget):
    deals_pasted = Signal(str)
    deal_wanted = Signal()
    """The player wants to go back to the deal that the suit came from."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._language = context.settings.language
        self._goals = [MOST_TRICKS, MATCHPOINTS]
        self._interrupted = False
        self._stated: tuple[Conditions, Contract | None] = NO_CONDITIONS, None
        self._goal_wanted: Goal | None = None
        self._west: str | None = None
        self._dealt: DealSuit | None = None
        self._occasion = ""
        self.origin = label(kind="muted")
        origin = row(button("Back to the deal", self.deal_wanted.emit, "quiet"))
        origin.insertWidget(0, self.origin, stretch=1)
        self._origin_row = holder(origin)
        self.holding: Holding | None = None
        self.field = QLineEdit()
        self.field.setAccessibleName("Holding")
        self.goal = chooser("Goal", ((goal.title, goal.title) for goal in self._goals))
        self.play_button = button("Play it out", self._play_own_line)
        self.play_button.setToolTip("Play your own line card by card, and have it priced")
        self.picker = CardPicker()
        self.form = SuitForm(self.picker)
        self.scene = SceneView(context)
        self.result = ResultPane(context, self.scene, "Copy", self._text)
        self.result.waiting.patience = PATIENCE_SECONDS
        self._own_line = OwnLine(context, self.scene, self.result)
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MILLISECONDS)

        for signal in (
            self._pause.timeout,
            self.field.returnPressed,
            self.goal.activated,
            self._own_line.stopped,
        ):
            signal.connect(self.solve)
        self.field.textEdited.connect(self._take_typing)
        self.form.changed.connect(self._show_back)
        self.picker.picked.connect(self._type_hands)
        self.result.card_wanted.connect(self._make_card)
        context.settings_changed.connect(self._follow_language)

        entry = row(self.field, label("Goal", "muted", wrap=False), self.goal, self.play_button)
        table = column(self.scene, self.form, spacing=4)
        table.setStretch(0, 1)
        self.setLayout(column(entry, self._origin_row, SideBySide(table, self.result), margin=16))
        self.setFocusProxy(self.field)
        self._show_back()

    def open(
        self,
        holding: Holding,
        goal: Goal = MOST_TRICKS,
        conditions: Conditions = NO_CONDITIONS,
        contract: Contract | None = None,
        west: str | None = None,
    ) -> None:
        """Fill in the form and solve. `west` is what West really held, for the first play of the suit."""
        self.field.setText(holding.text(self._language))
        self.form.fill(holding.vacant, conditions, contract, self._language)
        self.solve()
        self._goal_wanted, self._west = goal, west

    def open_from_deal(self, dealt: DealSuit, occasion: str, seating: str) -> None:
        self._dealt, self._occasion = dealt, occasion
        self.origin.setText(f"The {dealt.suit} of {occasion}. {FIRST_GUESS} {seating}".strip())
        self.open(dealt.holding, dealt.goal, dealt.conditions, dealt.contract, dealt.west)
        self.form.tabs.setCurrentIndex(PAGES.index("Entries"))

    @property
    def _suit(self) -> Suit:
        return self._dealt.suit if self._dealt else Suit.SPADES

    def _take_typing(self, text: str) -> None:
        if holds_deals(text):
            self.field.undo()
            # The field cuts a long text short.
            pasted = QGuiApplication.clipboard().text()
            self.deals_pasted.emit(pasted if holds_deals(pasted) else text)
        else:
            self._show_back()

    def _follow_the_cards(self, north: str, south: str) -> None:
        """Other cards are no longer the deal's suit."""
        if self._dealt and (north, south) != (self._dealt.holding.north, self._dealt.holding.south):
            self._dealt, self._occasion, self._west = None, "", None
        self._origin_row.setVisible(self._dealt is not None)

    @property
    def _goal(self) -> Goal:
        return self._goals[self.goal.currentIndex()]

    def _text(self) -> str:
        return self.holding.text(self._language) if self.holding else ""

    def _type_hands(self, north: str, south: str) -> None:
        self.field.setText(Holding(north, south).text(self._language) if north or south else "")
        self._show_back()

    def _follow_language(self) -> None:
        """The cards stay as they are, in their new letters."""
        if self._language != self._context.settings.language:
            self._language = self._context.settings.language
            if self.holding:
                self.field.setText(self._text())
                self.form.fill(self.holding.vacant, *self._stated, self._language)
            self._show_back()

    def _read(self) -> InputError | None:
        """Take in the whole form, or give its first fault."""
        try:
            holding = parse_holding(self.field.text(), self._language, self.form.vacant)
            conditions, contract = self.form.read(self._language)
            conditions.check(holding)
        except InputError as error:
            self.holding = None
            return error
        if contract and contract != self._stated[1]:
            self._goal_wanted = Goal(contract.need)
        self.holding, self._stated = holding, (conditions, contract)
        return None

    def _show_back(self) -> InputError | None:
        """What was understood shows at once; the solver follows."""
        self.field.setPlaceholderText(f"{local_ranks('AJ9', self._language)} opposite xxx")
        self._own_line.forget()
        self.play_button.setEnabled(False)
        fault = self._read()
        # The cards are shown even where it is the rest of the form that is at fault.
        try:
            cards = parse_holding(self.field.text(), self._language)
            diagram = SuitDiagram(cards.north, cards.south, cards.missing)
        except InputError:
            diagram = SuitDiagram("", "", "")
        if self.holding:
            conditions, contract = self._stated
            heading = contract.heading if contract else ""
            diagram = replace(diagram, conditions=conditions, contract=heading, vacant=self.holding.vacant)
        self._follow_the_cards(diagram.north, diagram.south)
        self.scene.show_figure(replace(diagram, suit=self._suit))
        self.picker.show_hands(diagram.north, diagram.south, self._language)
        if self.holding:
            self.result.begin(self._text())
        else:
            self.result.begin("Solve a suit combination", INVITATION, has_picture=False)
        if self.field.text():
            self._pause.start()
        return fault

    def solve(self) -> None:
        fault = self._show_back()
        self._pause.stop()
        if fault is None:
            self.result.waiting.run("Solving", goals_of, self.holding, *self._stated, done=self._offer)
        elif self.field.text().strip():
            self.result.refuse(sentence(fault))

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
        wanted, self._goals, self._goal_wanted = self._goal_wanted or self._goal, goals, None
        self.goal.clear()
        self.goal.addItems([goal.title for goal in goals])
        self.goal.setCurrentIndex(goals.index(wanted) if wanted in goals else 0)
        self.play_button.setEnabled(True)
        self.result.waiting.run(
            "Comparing the lines",
            explain_holding,
            self.holding,
            self._goal,
            self._language,
            *self._stated,
            self._suit,
            done=lambda explanation: self.result.present(self._text(), explanation, may_add=True),
        )

    def _play_own_line(self) -> None:
        given = self.holding, self._goal, self._language, *self._stated, self._west, self._suit
        self._west = None
        self.result.waiting.run("Dealing", own_line_for, *given, done=self._own_line.begin)

    def _make_card(self) -> None:
        given = self.holding, self._goal, *self._stated, self._suit, self._occasion
        add = partial(self.result.add_card, occasion=self._occasion)
        self.result.waiting.run("Making the card", problem_for, *given, done=add)
