"""The score map: estimates at once, replaced by analyses for as long as the player is looking."""

from __future__ import annotations

from concurrent.futures import Future
from dataclasses import replace

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QHideEvent, QKeyEvent, QMouseEvent, QShowEvent
from PySide6.QtWidgets import QButtonGroup, QScrollArea, QWidget

from trainer.backgammon.analysis import CubeAnalysis, Method
from trainer.drills.solvers import Solvers
from trainer.explain.cube.explain import equities_table, explain_cube
from trainer.explain.figures import BoardDiagram, ScoreMap
from trainer.ui.context import Context, sentence
from trainer.ui.figures.column import ColumnView, EnterButton
from trainer.ui.figures.score_grid import Cell, ScoreGrid, cells_of
from trainer.ui.figures.table import TableDrawing
from trainer.ui.widgets.common import STRETCH, add, clear, column, holder, label, row

DETAIL_IN_VIEW = 130
# With one, a slow refill would get in between every two cells. With all, a click could not jump the queue.
CELLS_AT_ONCE = 2
_ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}


class GridView(ColumnView):
    chosen = Signal(object)

    def __init__(self, score_map: ScoreMap) -> None:
        self.score_map = score_map
        self.bluffs = False
        self.selected: Cell = score_map.current.score
        super().__init__("Score map", lambda width: ScoreGrid(self.score_map, width, self.bluffs))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def drawing(self) -> ScoreGrid:
        grid = super().drawing()
        assert isinstance(grid, ScoreGrid)
        grid.selected, grid.focused = self.selected, self.hasFocus()
        return grid

    def _choose(self, cell: Cell) -> None:
        self.selected = cell
        self.update()
        self.chosen.emit(cell)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for cell in self.drawing().cells_at(event.position()):
            self._choose(cell)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        grid = self.drawing()
        if event.key() not in _ARROWS:
            event.ignore()
        elif self.selected in grid.boxes:
            self._choose(grid.neighbour(self.selected, *_ARROWS[event.key()]))
        else:
            self._choose(next(iter(grid.boxes)))


class ScoreMapView(QWidget):
    scene_changed = Signal(object)

    def __init__(self, score_map: ScoreMap, context: Context) -> None:
        super().__init__()
        self._context = context
        self._jobs: dict[Cell, Future[CubeAnalysis]] = {}
        self._trouble = ""
        self._detail_shown = False
        self.cells = cells_of(score_map)
        self.grid = GridView(score_map)
        self.grid.chosen.connect(self._choose)
        self.status = label(kind="small")
        self._detail = column(label("Click a score, or use the arrow keys, to see why.", "muted"), spacing=8)
        self._detail_pane = holder(column(self._detail, STRETCH))
        self._detail_pane.setMinimumHeight(DETAIL_IN_VIEW)
        self.actions_button = EnterButton("Cube action", lambda: self._show_bluffs(False))
        self.bluffs_button = EnterButton("Bluff share", lambda: self._show_bluffs(True))
        views = QButtonGroup(self)
        for switch in (self.actions_button, self.bluffs_button):
            switch.setCheckable(True)
            views.addButton(switch)
        self.actions_button.setChecked(True)
        switches = row(self.actions_button, self.bluffs_button, STRETCH, spacing=6)
        self.setLayout(column(switches, self.grid, self.status, self._detail_pane, spacing=8))
        self._report()

    @property
    def pending(self) -> list[Cell]:
        """The estimates, the most wanted first: the chosen cell, the real score, money, then outwards."""
        real = self.grid.score_map.current.score

        def urgency(cell: Cell) -> tuple[bool, bool, int]:
            steps = 0
            if cell and real:
                steps = abs(cell.away - real.away) + abs(cell.opponent_away - real.opponent_away)
            return cell != self.grid.selected, cell != real, steps

        estimates = (cell for cell, analysis in self.cells.items() if analysis.method is Method.ESTIMATE)
        return sorted(estimates, key=urgency)

    def showEvent(self, event: QShowEvent) -> None:
        self._ask()

    def hideEvent(self, event: QHideEvent) -> None:
        self._stop()

    def _stop(self) -> None:
        while self._jobs:
            self._context.cancel(self._jobs.popitem()[1])

    def _ask(self) -> None:
        for cell in self.pending:
            if cell not in self._jobs and len(self._jobs) < CELLS_AT_ONCE and not self._trouble:
                self._jobs[cell] = self._context.run(
                    Solvers.cube, self.cells[cell].position, done=self._replace_estimate, failed=self._give_up
                )

    def _replace_estimate(self, analysis: CubeAnalysis) -> None:
        del self._jobs[analysis.position.score]
        self.cells[analysis.position.score] = analysis
        self._ask()
        self.grid.score_map = replace(self.grid.score_map, known=tuple(self.cells.values()))
        self.grid.refresh()
        self._report()
        if self._detail_shown and analysis.position.score == self.grid.selected:
            self._explain(analysis.position.score)

    def _give_up(self, cause: Exception) -> None:
        self._stop()
        self._trouble = sentence(cause)
        self._report()

    def _report(self) -> None:
        left = len(self.pending)
        if self._trouble:
            self.status.setText(f"Cells marked ≈ stay estimates from the cube model. {self._trouble}")
        elif left:
            self.status.setText(f"Cells marked ≈ are estimates: {left} still to analyse.")
        else:
            self.status.setText("Every score has been analysed.")

    def _show_bluffs(self, shown: bool) -> None:
        self.grid.bluffs = shown
        self.grid.refresh()

    def _choose(self, cell: Cell) -> None:
        self._explain(cell)
        self._reveal_detail()
        self.scene_changed.emit(BoardDiagram(self.cells[cell].position, self.grid.score_map.player_on_roll))

    def _reveal_detail(self) -> None:
        """Scroll the host just far enough to show the reason under the grid."""
        area = self.parentWidget()
        while area and not isinstance(area, QScrollArea):
            area = area.parentWidget()
        if isinstance(area, QScrollArea) and (content := area.widget()):
            end = self._detail_pane.mapTo(content, QPoint(0, DETAIL_IN_VIEW))
            area.ensureVisible(0, end.y(), 0, 0)

    def _explain(self, cell: Cell) -> None:

        explanation = explain_cube(self.cells[cell], player_on_roll=self.grid.score_map.player_on_roll)
        self._detail_shown = True
        # It never shrinks: the host would scroll back, and the grid slide away under the pointer.
        self._detail_pane.setMinimumHeight(self._detail_pane.height())
        clear(self._detail)
        add(self._detail, label(self.grid.drawing().describe_cell(cell), "strong"), label(explanation.reason))
        equities = equities_table(self.cells[cell], self.grid.score_map.player_on_roll)
        add(self._detail, ColumnView(equities.title, lambda width: TableDrawing(equities, width)))
