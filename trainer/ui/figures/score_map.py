"""The score map: one board at every short score, analysed by the worker when it is first shown."""

from __future__ import annotations

from concurrent.futures import Future

from PySide6.QtCore import QPoint, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QScrollArea, QWidget

from trainer.backgammon.analysis import CubeAnalysis
from trainer.backgammon.position import Owner
from trainer.drills.solvers import Solvers
from trainer.explain.cube.explain import explain_map_cell
from trainer.explain.figures import BoardDiagram, ScoreMap
from trainer.ui.context import Context, sentence
from trainer.ui.figures.column import ColumnView, Picker
from trainer.ui.figures.picking import PickView
from trainer.ui.figures.score_grid import Cell, ScoreGrid, Shown
from trainer.ui.figures.table import TableDrawing
from trainer.ui.widgets.common import STRETCH, add, clear, column, holder, label, row, say

DETAIL_IN_VIEW = 130
_OWNERS = (Owner.CENTRE, Owner.ROLLER)


class ScoreMapView(QWidget):
    scene_changed = Signal(object)

    def __init__(self, score_map: ScoreMap, context: Context) -> None:
        super().__init__()
        self._context = context
        self._map = score_map
        self._job: Future[list[CubeAnalysis]] | None = None
        self._analysed: dict[Owner, dict[Cell, CubeAnalysis]] = {}
        self._detail_shown = False
        here = score_map.analysis.position
        self.shown = Picker("What the map shows", Shown)
        self.owner = Picker(
            "Where the cube is", ("Cube centred", "You own it" if score_map.player_on_roll else "They own it")
        )
        self.owner.setCurrentIndex(int(here.owner is Owner.ROLLER))
        self.grid: PickView[Cell] = PickView("Score map", self._lay_out, here.score)
        self.grid.chosen.connect(self._choose)
        self.shown.currentIndexChanged.connect(self.grid.refresh)
        self.owner.currentIndexChanged.connect(self._move_the_cube)
        self.status = label(kind="small")
        self.status.hide()
        self._detail = column(
            label("Click a score to see why, or Tab to the map and use the arrow keys.", "muted"), spacing=8
        )
        self._detail_pane = holder(column(self._detail, STRETCH))
        self._detail_pane.setMinimumHeight(DETAIL_IN_VIEW)
        pickers = row(self.shown, self.owner, spacing=6)
        self.setLayout(column(pickers, self.grid, self.status, self._detail_pane, spacing=8))

    @property
    def cells(self) -> dict[Cell, CubeAnalysis]:
        """Empty until the worker has answered."""
        return self._analysed.get(self._owner, {})

    @property
    def _owner(self) -> Owner:
        return _OWNERS[self.owner.currentIndex()]

    def _lay_out(self, width: float) -> ScoreGrid:
        return ScoreGrid(self._map, width, self._owner, self.cells, Shown(self.shown.currentText()))

    def showEvent(self, event: QShowEvent) -> None:
        self._ask()

    def hideEvent(self, event: QHideEvent) -> None:
        self._stop()

    def _stop(self) -> None:
        if self._job:
            self._context.cancel(self._job)
        self._job = None

    def _ask(self) -> None:
        self._stop()
        say(self.status, "" if self.cells else "Analysing every score…")
        if not self.cells:
            positions = self._map.positions(self._owner)
            self._job = self._context.run(Solvers.cubes, positions, done=self._fill, failed=self._give_up)

    def _fill(self, analyses: list[CubeAnalysis]) -> None:
        # The explanation's own analysis may be deeper or older than the map's, and the two must agree.
        own = self._map.analysis
        self._analysed[self._owner] = {
            each.position.score: own if each.position == own.position else each for each in analyses
        }
        self._job = None
        self._move_the_cube()

    def _give_up(self, cause: Exception) -> None:
        self._job = None
        say(self.status, f"The other scores cannot be shown. {sentence(cause)}")

    def _move_the_cube(self) -> None:
        self._ask()
        self.grid.refresh()
        if self._detail_shown:
            self._choose(self.grid.selected)

    def _choose(self, cell: Cell) -> None:
        self._detail_shown = True
        if cell not in self.cells:
            return
        analysis, player_on_roll = self.cells[cell], self._map.player_on_roll
        reason, equities = explain_map_cell(analysis, self.cells[None], player_on_roll)
        # It never shrinks: the host would scroll back, and the grid slide away under the pointer.
        self._detail_pane.setMinimumHeight(self._detail_pane.height())
        clear(self._detail)
        add(self._detail, label(self._lay_out(self.width()).describe_cell(cell), "strong"), label(reason))
        add(self._detail, ColumnView(equities.title, lambda width: TableDrawing(equities, width)))
        self._reveal_detail()
        self.scene_changed.emit(BoardDiagram(analysis.position, player_on_roll))

    def _reveal_detail(self) -> None:
        """Scroll the host just far enough to show the reason under the grid."""
        area = self.parentWidget()
        while area and not isinstance(area, QScrollArea):
            area = area.parentWidget()
        if isinstance(area, QScrollArea) and (content := area.widget()):
            end = self._detail_pane.mapTo(content, QPoint(0, DETAIL_IN_VIEW))
            area.ensureVisible(0, end.y(), 0, 0)
