"""The score map's grid: the player's away score down the side, the opponent's across the top."""

from collections import Counter

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from trainer.backgammon.analysis import Action, CubeAnalysis, Method
from trainer.backgammon.position import Owner, Score
from trainer.explain.figures import ScoreMap
from trainer.ui.figures.charts import action_tint
from trainer.ui.figures.drawing import Type, box_at, faded, inset, panel, stroke, write
from trainer.ui.figures.table import SMALL, TitledDrawing
from trainer.ui.theme import colours

CELL_HEIGHT = 32.0
SIDE = 40.0
HEAD = 38.0
CODES = {
    Action.NO_DOUBLE_TAKE: "ND",
    Action.DOUBLE_TAKE: "D/T",
    Action.DOUBLE_PASS: "D/P",
    Action.TOO_GOOD_TAKE: "TG/T",
    Action.TOO_GOOD_PASS: "TG",
    Action.CANNOT_DOUBLE: "–",
    Action.DEAD_CUBE: "dead",
}
BLUFF_KEY = "The share of wrong replies that would justify a wrong double. D: doubling is right anyway."

Cell = Score | None
"""A cell is named by the roller's score, and None is money."""


def cells_of(score_map: ScoreMap) -> dict[Cell, CubeAnalysis]:
    return {analysis.position.score: analysis for analysis in score_map.cells}


def _bluff_text(analysis: CubeAnalysis) -> str:
    if analysis.double_take is None:
        return CODES[analysis.action]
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


class ScoreGrid(TitledDrawing):
    def __init__(self, score_map: ScoreMap, width: float, bluffs: bool = False) -> None:
        self._cells = cells_of(score_map)
        self._current = score_map.current.score
        self._player_on_roll = score_map.player_on_roll
        self._redouble = score_map.current.owner is not Owner.CENTRE
        self._bluffs = bluffs
        self.selected: Cell = self._current
        self.focused = False
        dot = " The dot marks the real score." if self._current in self._cells else ""
        super().__init__(width, "", (BLUFF_KEY if bluffs else self._key()) + dot)
        seen = {cell: self._as_seen(cell) for cell in self._cells if cell and not cell.post_crawford}
        # A score outside the grid has a row and a column to itself, and goes underneath with money.
        self._rows, self._columns = (
            sorted(away for away, count in Counter(aways).items() if count > 1)
            for aways in ([score.away for score in seen.values()], [s.opponent_away for s in seen.values()])
        )
        self._cell_width = (width - SIDE) / max(1, len(self._columns))
        self.boxes: dict[Cell, QRectF] = {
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
        if any(analysis.action is Action.TOO_GOOD_TAKE for analysis in self._cells.values()):
            shown.append(Action.TOO_GOOD_TAKE)
        return " ".join(f"{CODES[action]}: {action.label(self._redouble).lower()}." for action in shown)

    def name(self, cell: Cell) -> str:
        """The player's own score first."""
        return "Money" if cell is None else str(self._as_seen(cell))

    def describe_cell(self, cell: Cell) -> str:
        analysis = self._cells[cell]
        estimate = " (estimate)" if analysis.method is Method.ESTIMATE else ""
        return f"{self.name(cell)}: {analysis.action.label(self._redouble).lower()}{estimate}"

    def describe(self) -> str:
        shares = {
            cell: f", wrong replies needed: {_bluff_text(analysis)}"
            for cell, analysis in self._cells.items()
            if self._bluffs and analysis.bluff_share is not None
        }
        return "\n".join(self.describe_cell(cell) + shares.get(cell, "") for cell in self.boxes)

    def cells_at(self, place: QPointF) -> list[Cell]:
        """One or none; a list, because None is a cell."""
        return [cell for cell, box in self.boxes.items() if box.contains(place)][:1]

    def neighbour(self, cell: Cell, across: int, down: int) -> Cell:
        """The nearest cell in that direction, or the same one at the edge."""
        start = self.boxes[cell].center()
        offsets = {other: box.center() - start for other, box in self.boxes.items()}
        ahead = [
            other
            for other, offset in offsets.items()
            if offset.y() * down > 1 or (offset.x() * across > 1 and abs(offset.y()) < 1)
        ]
        return min(ahead, key=lambda other: (abs(offsets[other].y()), abs(offsets[other].x())), default=cell)

    def paint(self, painter: QPainter) -> None:
        super().paint(painter)
        self._paint_axes(painter)
        for cell, box in self.boxes.items():
            self._paint_cell(painter, cell, inset(box, 1.5))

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
        scheme, analysis = colours(), self._cells[cell]
        text = _bluff_text(analysis) if self._bluffs else CODES[analysis.action]
        tint = _bluff_tint(analysis) if self._bluffs else action_tint(analysis.action)
        estimate = analysis.method is Method.ESTIMATE
        if estimate:
            text = f"≈{text}"
            tint.setAlphaF(tint.alphaF() * 0.5)
        panel(painter, box, tint, 5, stroke(faded(scheme.muted, 0.6), dashed=True) if estimate else None)
        if cell in self._apart:
            text = f"{self.name(cell)}:  {text}"
        write(painter, inset(box, 2), text, Type(12, bold=not estimate), scheme.text)
        if cell == self._current:
            panel(painter, box_at(box.left() + 6, box.top() + 6, 6, 6), scheme.text, 3)
        if cell == self.selected:
            panel(painter, box, None, 5, stroke(scheme.accent, 3) if self.focused else stroke(scheme.text, 2))
