"""Setting up a position: the board beside a form for the score, the cube and the turn."""

from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QWidget

from trainer.backgammon.draft import Draft
from trainer.backgammon.position import (
    HIGHEST_CUBE,
    LONGEST_MATCH,
    OPENING_BOARD,
    Board,
    Owner,
    Position,
    Score,
)
from trainer.errors import InputError
from trainer.explain.figures import BoardDiagram
from trainer.ui.context import Context, sentence
from trainer.ui.screens.analyse.board_editor import BoardEditor
from trainer.ui.widgets.common import (
    STRETCH,
    Card,
    NumberBox,
    button,
    chooser,
    column,
    label,
    row,
    say,
    scrolling,
)
from trainer.ui.widgets.side_by_side import SideBySide

OPENING = Draft(OPENING_BOARD.roller, OPENING_BOARD.opponent)
HOW_TO = (
    "Drag a checker to move it, or click it to take it off. Click an empty place to stack checkers up to "
    "there; the right button places the other side's. From the keyboard, ← and → choose a point, ↑ and ↓ "
    "add and remove."
)
CENTRED, YOURS, THEIRS = range(3)


class PositionForm(QWidget):
    finished = Signal(object)
    """The Position, once it is legal and the player asks for its analysis."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._match_length: int | None = None
        self.board = BoardEditor(context)
        self.play = chooser("Match or money", (("Match", False), ("Money", True)))
        self.away = NumberBox("Points you need", 1, LONGEST_MATCH, suffix="-away")
        self.opponent_away = NumberBox("Points your opponent needs", 1, LONGEST_MATCH, suffix="-away")
        self.crawford = QCheckBox("Crawford game")
        self.jacoby = QCheckBox("Jacoby rule")
        self.beavers = QCheckBox("Beavers")
        self.cube = chooser("Cube", ((str(2**n), 2**n) for n in range(HIGHEST_CUBE.bit_length())))
        self.owner = chooser("Cube owner", (("Centred", CENTRED), ("Yours", YOURS), ("Opponent's", THEIRS)))
        self.turn = chooser("On roll", (("You", True), ("Opponent", False)))
        self.placing = chooser("Checkers to place", (("Your checkers", True), ("Opponent's checkers", False)))
        self.complaint = label(kind="error")
        self.analyse_button = button("Analyse", self._finish, "primary")
        self.opening_button = button("Opening position", lambda: self._start_from(OPENING), "quiet")
        self.clear_button = button("Empty board", lambda: self._start_from(Draft()), "quiet")
        footer = row(self.opening_button, self.clear_button, STRETCH, self.analyse_button, spacing=0)
        self._form = self._lay_out_form()
        card = Card("Set up a position", self._form, label(HOW_TO, "small"), STRETCH)
        self.setLayout(column(SideBySide(self.board, scrolling(card), self.complaint, footer)))
        self.load(Position(OPENING_BOARD, Score(7, 7)))
        self._connect()

    def _lay_out_form(self) -> QFormLayout:
        form = QFormLayout()
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        form.setHorizontalSpacing(14)
        form.addRow(label("Play", wrap=False), self.play)
        form.addRow(label("You", wrap=False), self.away)
        form.addRow(label("Opponent", wrap=False), self.opponent_away)
        for box in (self.crawford, self.jacoby, self.beavers):
            form.addRow("", box)
        form.addRow(label("Cube", wrap=False), row(self.cube, self.owner))
        form.addRow(label("On roll", wrap=False), self.turn)
        form.addRow(label("Place", wrap=False), self.placing)
        # The form would set each name against the top of its field.
        for index in range(form.rowCount()):
            if (item := form.itemAt(index, QFormLayout.ItemRole.LabelRole)) and (name := item.widget()):
                name.setMinimumHeight(self.play.sizeHint().height())
        return form

    def _connect(self) -> None:
        self.board.edited.connect(lambda refusal: say(self.complaint, refusal))
        self.cube.activated.connect(self._follow_cube)
        self.owner.activated.connect(self._follow_owner)
        for choice in (self.play, self.cube, self.owner, self.turn, self.placing):
            choice.activated.connect(self._refresh)
        for away in (self.away, self.opponent_away):
            away.valueChanged.connect(self._refresh)
        for box in (self.crawford, self.jacoby, self.beavers):
            box.clicked.connect(self._refresh)

    def load(self, position: Position) -> None:
        yours = position.bottom_on_roll
        board = position.board if yours else position.board.swapped()
        self._match_length = position.match_length
        if position.score:
            score = position.score if yours else position.score.swapped()
            self.away.setValue(score.away)
            self.opponent_away.setValue(score.opponent_away)
        self.crawford.setChecked(position.score is not None and position.score.crawford)
        self.jacoby.setChecked(position.jacoby)
        self.beavers.setChecked(position.beavers)
        _select(self.play, position.score is None)
        _select(self.turn, yours)
        _select(self.cube, position.cube)
        _select(self.owner, self._owners().index(position.owner))
        self.board.set_draft(Draft(board.roller, board.opponent))
        self._refresh()

    def position(self) -> Position:
        """InputError if no game could stand like this."""
        board = self.board.draft.yours, self.board.draft.theirs
        return replace(self._conditions(), board=Board(*(board if self.turn.currentData() else board[::-1])))

    def _owners(self) -> tuple[Owner, Owner, Owner]:
        """What the form's three owners are to the player on roll."""
        if self.turn.currentData():
            return Owner.CENTRE, Owner.ROLLER, Owner.OPPONENT
        return Owner.CENTRE, Owner.OPPONENT, Owner.ROLLER

    def _conditions(self) -> Position:
        """Everything but the checkers, which may not be legal yet."""
        yours, money = self.turn.currentData(), self.play.currentData()
        aways = self.away.value(), self.opponent_away.value()
        score = Score(*aways, crawford=self.crawford.isChecked() and 1 in aways)
        length = self._match_length if not money and (self._match_length or 0) >= max(aways) else None
        return Position(
            OPENING_BOARD,
            None if money else score if yours else score.swapped(),
            self.cube.currentData(),
            self._owners()[self.owner.currentData()],
            jacoby=money and self.jacoby.isChecked(),
            beavers=money and self.beavers.isChecked(),
            match_length=length,
            bottom_on_roll=yours,
        )

    def _follow_cube(self) -> None:
        if self.cube.currentData() == 1:
            _select(self.owner, CENTRED)
        elif self.owner.currentData() == CENTRED:
            _select(self.owner, self._owners().index(Owner.ROLLER))

    def _follow_owner(self) -> None:
        if self.owner.currentData() != CENTRED:
            _select(self.cube, max(2, self.cube.currentData()))
        elif not self.play.currentData():
            _select(self.cube, 1)

    def _start_from(self, draft: Draft) -> None:
        self.board.set_draft(draft)
        self._refresh()

    def _refresh(self) -> None:
        money = self.play.currentData()
        for field in (self.away, self.opponent_away, self.crawford):
            self._form.setRowVisible(field, not money)
        for field in (self.jacoby, self.beavers):
            self._form.setRowVisible(field, money)
        self.crawford.setEnabled(1 in (self.away.value(), self.opponent_away.value()))
        self.board.placing_yours = self.placing.currentData()
        try:
            self.board.show_figure(BoardDiagram(self._conditions(), self.turn.currentData()))
        except InputError as error:
            say(self.complaint, sentence(error))
        else:
            say(self.complaint, "")

    def _finish(self) -> None:
        try:
            position = self.position()
        except InputError as error:
            say(self.complaint, sentence(error))
        else:
            self.finished.emit(position)


def _select(choice: QComboBox, value: object) -> None:
    choice.setCurrentIndex(choice.findData(value))
