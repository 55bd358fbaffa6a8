"""The Position tab: a cube decision, pasted or set up, and its explanation."""

from dataclasses import replace

from PySide6.QtCore import QMimeData, Qt, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QCheckBox, QLineEdit, QPlainTextEdit, QStackedWidget, QWidget

from trainer.backgammon.analysis import CubeAnalysis, Depth, Method
from trainer.backgammon.formats.ids import to_xgid
from trainer.backgammon.formats.pasted import Pasted, read_paste
from trainer.backgammon.outside_analysis import OutsideAnalysis
from trainer.backgammon.position import Position
from trainer.bridge.deals.files import holds_deals
from trainer.drills.solvers import Solvers
from trainer.english import count_of
from trainer.errors import InputError, SetupError
from trainer.explain.cube.evidence import NO_EVIDENCE, Evidence
from trainer.explain.cube.explain import explain_cube
from trainer.explain.cube.pasted import agreement, with_pasted
from trainer.explain.cube.wording import action_label
from trainer.explain.figures import BoardDiagram
from trainer.practice.own_games.positions import card_for, keep_position
from trainer.practice.record import LONGEST_NOTE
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
        self.setPlaceholderText("Paste an XGID, a GNU Backgammon ID, an OGID, or analysis that holds one")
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
    deals_pasted = Signal(str)

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.position: Position | None = None
        self.analysis: CubeAnalysis | None = None
        self._evidence = NO_EVIDENCE
        self._depth = Depth.STANDARD
        self._pasted: list[Pasted] = []
        self._outside: OutsideAnalysis | None = None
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
        self.note = QLineEdit(placeholderText="A note for the card", maxLength=LONGEST_NOTE)
        self.note.setAccessibleName("A note for the card")
        self.use_pasted = QCheckBox("Grade the card by the pasted figures")
        self._analysed = SideBySide(column(self.scene, tools, self.use_pasted, self.note), self.result)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.form)
        self._pages.addWidget(self._analysed)
        entry = row(self.field, self.which, self.paste_button, spacing=6)
        self.setLayout(column(entry, self.complaint, self._pages, margin=16))
        self.setFocusProxy(self.field)

    def read(self, text: str) -> None:
        if holds_deals(text):
            self.deals_pasted.emit(text)
            return
        try:
            if len(text) > LONGEST_PASTE:
                raise InputError(f"that is more than the limit of {LONGEST_PASTE:,} characters")
            pasted, faults = read_paste(text)
        except InputError as error:
            if "\n" not in text.strip() and len(text) <= LONGEST_PASTE:
                self.field.setPlainText(text.strip())
            say(self.complaint, sentence(error))
            return
        self._analyse(pasted[0])
        if faults:
            say(self.complaint, f"Left out {count_of(len(faults), 'broken ID')}. {sentence(faults[0])}")
        self._pasted = pasted
        self.which.clear()
        self.which.addItems([f"{number} of {len(pasted)}" for number in range(1, len(pasted) + 1)])
        self.which.setVisible(len(pasted) > 1)

    def open(self, position: Position, remark: str = "") -> None:
        self.which.hide()
        self._analyse(Pasted(position), remark)

    def _analyse(self, pasted: Pasted, remark: str = "") -> None:
        position, self._outside, self.analysis = pasted.position, pasted.analysis, None
        if position.double_offered:
            # The decision that is waiting is the reply, so the player takes that seat.
            position = replace(position, bottom_on_roll=False)
        self.note.setText(" ".join(pasted.note.split()))
        self.note.setCursorPosition(0)
        self.use_pasted.hide()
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
        def done(found: tuple[CubeAnalysis, Evidence]) -> None:
            analysis, self._evidence = found
            self.analysis, self._depth = analysis, depth
            if self._outside:
                self.use_pasted.setChecked(self._outside.is_deeper(analysis, depth))
                self.use_pasted.setVisible(analysis.method is not Method.EXACT)
            self._present()

        self.result.tell("")
        reply_only = self.position is not None and not self.position.bottom_on_roll
        self.result.waiting.run(doing, Solvers.explained, self.position, depth, reply_only, done=done)

    def _present(self) -> None:
        if self.analysis is None or self.position is None:
            return
        self.analysis = analysis = replace(self.analysis, position=self.position)
        headline = action_label(analysis)
        explanation = explain_cube(analysis, self.position.bottom_on_roll, self._evidence)
        if self._outside:
            remark, theirs = (
                agreement(analysis, self._outside, self._depth),
                self._outside.in_place_of(analysis),
            )
            explanation = with_pasted(explanation, remark, analysis, theirs, self.position.bottom_on_roll)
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
        if self.analysis is None:
            return
        pasted = self._outside if self.use_pasted.isChecked() else None
        is_deeper = pasted is not None or self._depth is not Depth.STANDARD
        try:
            problem = card_for(self.analysis, self._evidence, pasted)
            kept, caption = keep_position(self._context.record, problem, self.note.text(), is_deeper)
        except (InputError, SetupError) as error:
            self.result.complain(f"The card was not saved. {sentence(error)}")
            return
        self.result.tell(f"{kept.value}: {caption}.")
        self._context.record_changed.emit()

    def _paste(self) -> None:
        self.read(QGuiApplication.clipboard().text())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Paste):
            self._paste()
        elif event.matches(QKeySequence.StandardKey.Copy) and self._analysed.isVisible():
            self.result.copy_button.click()
        else:
            super().keyPressEvent(event)
