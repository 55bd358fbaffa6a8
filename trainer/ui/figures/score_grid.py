"""The score map's grid: the player's away score down the side, the opponent's across the top."""

from collections import Counter
from collections.abc import Mapping
from enum import StrEnum

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from trainer.backgammon.analysis import Action, CubeAnalysis
from trainer.backgammon.position import Owner, Score
from trainer.explain.cube.wording import ACTION_CODES, action_label, signed
from trainer.explain.figures import ScoreMap
from trainer.ui.figures.charts import action_tint
from trainer.ui.figures.drawing import Type, box_at, faded, inset, panel, write
from trainer.ui.figures.picking import PickableDrawing
from trainer.ui.figures.table import SMALL
from trainer.ui.theme import colours

CELL_HEIGHT = 32.0
SIDE = 40.0
HEAD = 38.0
EQUITY_KEY = "Your equity with no double, and under it after a take. The colour is the right action's."
BLUFF_KEY = "The share of wrong replies that would justify a wrong double. D: doubling is right anyway."

Cell = Score | None
"""A cell is named by the roller's score, and None is money."""


class Shown(StrEnum):
    ACTIONS = "Cube action"
    EQUITIES = "Equities"
    BLUFFS = "Bluff share"


def _bluff_text(analysis: CubeAnalysis) -> str:
    if analysis.double_take is None:
        return ACTION_CODES[analysis.action]
    if analysis.action.doubles:
        return "D"
    share = analysis.bluff_share
    return "never" if share is None or share > 1 else f"{share:.0%}"


def _bluff_tint(analysis: CubeAnalysis) -> QColor:
    """The fewer mistakes a bluff needs, the stronger the colour."""
    if analysis.action.doubles:
        return action_tint(Action.DOUBLE_TAKE)
    share = analysis.bluff_share
    if share is None or share > 1:
        return action_tint(Action.NO_DOUBLE_TAKE)
    return faded(colours().good, 0.1 + 0.35 * (1 - share))


class ScoreGrid(PickableDrawing[Cell]):
    def __init__(
        self,
        score_map: ScoreMap,
        width: float,
        owner: Owner,
        analyses: Mapping[Cell, CubeAnalysis],
        shown: Shown = Shown.ACTIONS,
    ) -> None:
        """A cell with no analysis is left blank."""
        here = score_map.analysis
        self._cells = [position.score for position in score_map.positions(owner)]
        self._analyses = {**({here.position.score: here} if owner is here.position.owner else {}), **analyses}
        self.selected = self._current = here.position.score
        self._player_on_roll = score_map.player_on_roll
        self._redouble = owner is not Owner.CENTRE
        self._shown = shown
        keys = {Shown.ACTIONS: self._key(), Shown.EQUITIES: EQUITY_KEY, Shown.BLUFFS: BLUFF_KEY}
        super().__init__(width, "", f"{keys[shown]} The dot marks the real score.")
        seen = {cell: self._as_seen(cell) for cell in self._cells if cell and not cell.post_crawford}
        # A score outside the grid has a row and a column to itself, and goes underneath with money.
        self._rows, self._columns = (
            sorted(away for away, count in Counter(aways).items() if count > 1)
            for aways in ([score.away for score in seen.values()], [s.opponent_away for s in seen.values()])
        )
        self._cell_width = (width - SIDE) / max(1, len(self._columns))
        self.boxes = {
            cell: self._box(self._rows.index(score.away), self._columns.index(score.opponent_away))
            for cell, score in seen.items()
            if score.away in self._rows and score.opponent_away in self._columns
        }
        self._apart = [cell for cell in self._cells if cell not in self.boxes]
        bottom = HEAD + CELL_HEIGHT * len(self._rows) + 4
        for cell in self._apart:
            self.boxes[cell] = QRectF(SIDE, bottom, width - SIDE, CELL_HEIGHT)
            bottom += CELL_HEIGHT
        self.end_at(bottom)

    def _box(self, row: int, column: int) -> QRectF:
        left, top = SIDE + column * self._cell_width, HEAD + row * CELL_HEIGHT
        return QRectF(left, top, self._cell_width, CELL_HEIGHT)

    def _as_seen(self, score: Score) -> Score:
        return score if self._player_on_roll else score.swapped()

    def _key(self) -> str:
        shown = [Action.NO_DOUBLE_TAKE, Action.DOUBLE_TAKE, Action.DOUBLE_PASS, Action.TOO_GOOD_PASS]
        if any(analysis.action is Action.TOO_GOOD_TAKE for analysis in self._analyses.values()):
            shown.append(Action.TOO_GOOD_TAKE)
        return " ".join(
            f"{ACTION_CODES[action]}: {action.label(self._redouble).lower()}." for action in shown
        )

    def name(self, cell: Cell) -> str:
        """The player's own score first."""
        return "Money" if cell is None else str(self._as_seen(cell))

    def describe_cell(self, cell: Cell) -> str:
        analysis = self._analyses.get(cell)
        return f"{self.name(cell)}: {action_label(analysis).lower() if analysis else 'not analysed'}"

    def describe(self) -> str:
        return "\n".join(self.describe_cell(cell) + self._describe_figures(cell) for cell in self.boxes)

    def _describe_figures(self, cell: Cell) -> str:
        analysis = self._analyses.get(cell)
        if analysis and self._shown is Shown.BLUFFS and analysis.bluff_share is not None:
            return f", wrong replies needed: {_bluff_text(analysis)}"
        return (
            f", {' and '.join(self._lines(analysis))}" if analysis and self._shown is Shown.EQUITIES else ""
        )

    def _lines(self, analysis: CubeAnalysis) -> list[str]:
        if self._shown is Shown.BLUFFS:
            return [_bluff_text(analysis)]
        if self._shown is Shown.EQUITIES and analysis.double_take is not None:
            return [signed(equity if self._player_on_roll else -equity, 2) for equity in analysis.equities]
        return ["ND/B" if analysis.beaver and not analysis.action.doubles else ACTION_CODES[analysis.action]]

    def paint(self, painter: QPainter) -> None:
        super().paint(painter)
        self._paint_axes(painter)
        for cell, box in self.boxes.items():
            self._paint_cell(painter, cell, inset(box, 1.5))
        self.paint_selection(painter)

    def _paint_axes(self, painter: QPainter) -> None:
        scheme, number = colours(), Type(13, bold=True)
        write(painter, QRectF(SIDE, 0, self.width - SIDE, 18), "Opponent needs", SMALL, scheme.muted)
        for column, away in enumerate(self._columns):
            write(painter, self._box(-1, column).adjusted(0, 12, 0, 0), str(away), number, scheme.text)
        for row, away in enumerate(self._rows):
            write(
                painter, QRectF(18, self._box(row, 0).top(), 20, CELL_HEIGHT), str(away), number, scheme.text
            )
        painter.save()
        painter.translate(8, HEAD + CELL_HEIGHT * len(self._rows) / 2)
        painter.rotate(-90)
        write(painter, box_at(0, 0, 120, 18), "You need", SMALL, scheme.muted)
        painter.restore()

    def _paint_cell(self, painter: QPainter, cell: Cell, box: QRectF) -> None:
        scheme, analysis = colours(), self._analyses.get(cell)
        if analysis is None:
            panel(painter, box, scheme.sunken, 5)
            return
        panel(
            painter,
            box,
            _bluff_tint(analysis) if self._shown is Shown.BLUFFS else action_tint(analysis.action),
            5,
        )
        lines = self._lines(analysis)
        if cell in self._apart:
            lines = [f"{self.name(cell)}:  {' / '.join(lines)}"]
        height = (box.height() - 2) / len(lines)
        for row, line in enumerate(lines):
            place = QRectF(box.left() + 2, box.top() + 1 + row * height, box.width() - 4, height)
            write(painter, place, line, Type(12, bold=True) if len(lines) == 1 else Type(11), scheme.text)
        if cell == self._current:
            panel(painter, box_at(box.left() + 5, box.top() + 5, 6, 6), scheme.text, 3)
