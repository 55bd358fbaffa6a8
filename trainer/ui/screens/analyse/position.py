"""The Position tab: a cube decision, pasted or set up, and its explanation."""

from dataclasses import replace

from PySide6.QtCore import QMimeData, Qt, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QPlainTextEdit, QStackedWidget, QWidget

from trainer.backgammon.analysis import CubeAnalysis, Depth, Method
from trainer.backgammon.formats.ids import find_positions, to_xgid
from trainer.backgammon.position import Owner, Position
from trainer.drills.cube.drill import CUBE_ACTION, CUBE_TAKE
from trainer.drills.solvers import Solvers
from trainer.errors import InputError
from trainer.explain.cube.explain import explain_cube
from trainer.explain.figures import BoardDiagram
from trainer.ui.context import Context, sentence
from trainer.ui.figures.scene import SceneView
from trainer.ui.screens.analyse.position_form import PositionForm
from trainer.ui.screens.analyse.result import ResultPane
from trainer.ui.widgets.common import (
    ENTER_KEYS,
    SCROLL_KEYS,
    STRETCH,
    button,
    chooser,
    column,
    label,
    row,
    say,
)
from trainer.ui.widgets.side_by_side import SideBySide

LONGEST_PASTE = 200_000
# For each depth reached: the next, the button that asks for it, and what is said meanwhile.
DEEPER = {
    Depth.STANDARD: (Depth.DEEP, "Look deeper", "Looking one move deeper"),
    Depth.DEEP: (Depth.ROLLOUT, "Roll out", "Rolling out"),
}


class IdField(QPlainTextEdit):
    """One line high, but it takes a paste of many lines whole, in place of what it held."""

    entered = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Position ID or analysis text")
        self.setPlaceholderText("Paste an XGID, a GNU Backgammon ID, or analysis that holds one")
        self.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setTabChangesFocus(True)
        self.document().setDocumentMargin(1)
        self.setFixedHeight(self.fontMetrics().lineSpacing() + 19)

    def insertFromMimeData(self, source: QMimeData) -> None:
        self.entered.emit(source.text())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        selected = self.textCursor().hasSelection()
        if event.key() in ENTER_KEYS:
            self.entered.emit(self.toPlainText())
        elif event.key() in SCROLL_KEYS or (event.matches(QKeySequence.StandardKey.Copy) and not selected):
            event.ignore()
        else:
            super().keyPressEvent(event)


class PositionTab(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self.position: Position | None = None
        self.analysis: CubeAnalysis | None = None
        self._depth = Depth.STANDARD
        self._pasted: list[Position] = []
        self.field = IdField()
        self.field.entered.connect(self.read)
        self.paste_button = button("Paste", self._paste)
        self.which = chooser("Pasted positions", ())
        self.which.activated.connect(lambda index: self._analyse(self._pasted[index]))
        self.which.hide()
        self.complaint = label(kind="error")
        self.complaint.hide()

        self.form = PositionForm(context)
        self.form.finished.connect(self.open)
        self.scene = SceneView(context)
        self.result = ResultPane(context, self.scene, "Copy ID", self._shown_id)
        self.result.card_wanted.connect(self._add_card)
        self.edit_button = button("Edit", self._edit)
        self.swap_button = button("Switch sides", self._switch_sides)
        self.swap_button.setToolTip("See the decision as the other player does")
        self.deeper_button = button("Look deeper", self._look_deeper)
        tools = row(self.edit_button, self.swap_button, self.deeper_button, STRETCH, spacing=6)
        self._analysed = SideBySide(column(self.scene, tools), self.result)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.form)
        self._pages.addWidget(self._analysed)
        entry = row(self.field, self.which, self.paste_button, spacing=6)
        self.setLayout(column(entry, self.complaint, self._pages, margin=16))
        self.setFocusProxy(self.field)

    def read(self, text: str) -> None:
        try:
            if len(text) > LONGEST_PASTE:
                raise InputError(f"that is more than the limit of {LONGEST_PASTE:,} characters")
            pasted = find_positions(text)
        except InputError as error:
            if "\n" not in text.strip() and len(text) <= LONGEST_PASTE:
                self.field.setPlainText(text.strip())
            say(self.complaint, sentence(error))
            return
        self.open(pasted[0])
        self._pasted = pasted
        self.which.clear()
        self.which.addItems([f"{number} of {len(pasted)}" for number in range(1, len(pasted) + 1)])
        self.which.setVisible(len(pasted) > 1)

    def open(self, position: Position, remark: str = "") -> None:
        self.which.hide()
        self._analyse(position, remark)

    def _analyse(self, position: Position, remark: str = "") -> None:
        self.analysis = None
        self._seat(position)
        say(self.complaint, "")
        dice = "{}-{}".format(*position.rolled) if position.rolled else ""
        of_the_dice = dice and f"The ID shows a roll of {dice}. This is the cube decision before it."
        self.result.begin("", remark or of_the_dice)
        self._pages.setCurrentWidget(self._analysed)
        self.deeper_button.setText("Analyse")
        self.deeper_button.setEnabled(True)
        self._run(Depth.STANDARD, "Analysing")

    def _seat(self, position: Position) -> None:
        """The player is the one at the bottom of the ID's board."""
        self.position = position
        self.field.setPlainText(to_xgid(position))
        self.scene.show_figure(BoardDiagram(position, position.bottom_on_roll))

    def _run(self, depth: Depth, doing: str) -> None:
        def done(analysis: CubeAnalysis) -> None:
            self.analysis, self._depth = analysis, depth
            self._present()

        self.result.tell("")
        self.result.waiting.run(doing, Solvers.cube, self.position, depth, done=done)

    def _present(self) -> None:
        if self.analysis is None or self.position is None:
            return
        self.analysis = analysis = replace(self.analysis, position=self.position)
        headline = analysis.action.label(redouble=self.position.owner is not Owner.CENTRE)
        explanation = explain_cube(analysis, player_on_roll=self.position.bottom_on_roll)
        self.result.present(headline, explanation, may_add=self.position.has_decision)
        exact = analysis.method is Method.EXACT
        further = None if exact else DEEPER.get(self._depth)
        self.deeper_button.setText(further[1] if further else "Exact" if exact else "Rolled out")
        self.deeper_button.setEnabled(further is not None)

    def _look_deeper(self) -> None:
        """Also asks again for a first analysis that failed or was cancelled."""
        if self.result.waiting.busy:
            return
        depth, _, doing = DEEPER[self._depth] if self.analysis else (Depth.STANDARD, "", "Analysing")
        self._run(depth, doing)

    def _switch_sides(self) -> None:
        if self.position:
            self._seat(replace(self.position, bottom_on_roll=not self.position.bottom_on_roll))
            self._present()

    def _edit(self) -> None:
        if self.position:
            self.form.load(self.position)
        self.result.begin("")
        self._pages.setCurrentWidget(self.form)
        self.form.board.setFocus()

    def _shown_id(self) -> str:
        """With the score that the score map has put on the board, if it has."""
        assert isinstance(self.scene.figure, BoardDiagram)
        return to_xgid(self.scene.figure.position)

    def _add_card(self) -> None:
        if self.analysis:
            drill = CUBE_ACTION if self.analysis.position.bottom_on_roll else CUBE_TAKE
            self.result.add_card(drill.problem_for(self.analysis))

    def _paste(self) -> None:
        self.read(QGuiApplication.clipboard().text())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Paste):
            self._paste()
        elif event.matches(QKeySequence.StandardKey.Copy) and self._analysed.isVisible():
            self.result.copy_button.click()
        else:
            super().keyPressEvent(event)
