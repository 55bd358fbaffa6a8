"""Which drawing shows which figure."""

from typing import assert_never

from trainer.explain import figures
from trainer.ui.figures.board import BoardDrawing
from trainer.ui.figures.board_notes import NotesDrawing, RollsDrawing
from trainer.ui.figures.charts import BarChartDrawing, WindowDrawing
from trainer.ui.figures.deal import DealDrawing
from trainer.ui.figures.doors import DoorsDrawing
from trainer.ui.figures.drawing import Drawing, Look
from trainer.ui.figures.placard import PlacardDrawing
from trainer.ui.figures.score_grid import ScoreGrid
from trainer.ui.figures.suit import SuitDrawing
from trainer.ui.figures.table import ParagraphDrawing, TableDrawing

COLUMN_WIDTH = 440

_ColumnFigure = (
    figures.Paragraph
    | figures.Table
    | figures.BarChart
    | figures.DoublingWindow
    | figures.ScoreMap
    | figures.BoardNotes
    | figures.RollGrid
)


def drawing_of(figure: figures.Figure, look: Look, column: float = COLUMN_WIDTH) -> Drawing:
    """Text and charts are laid out to the column's width; a picture has a shape of its own."""
    match figure:
        case figures.BoardDiagram():
            return BoardDrawing(figure, look)
        case figures.SuitDiagram():
            return SuitDrawing(figure, look)
        case figures.Replay():
            return SuitDrawing(figure.after(0), look)
        case figures.DealDiagram():
            return DealDrawing(figure)
        case figures.Doors():
            return DoorsDrawing(figure)
        case figures.Placard():
            return PlacardDrawing(figure)
    return _in_a_column(figure, column)


def _in_a_column(figure: _ColumnFigure, column: float) -> Drawing:
    match figure:
        case figures.Paragraph():
            return ParagraphDrawing(figure, column)
        case figures.Table():
            return TableDrawing(figure, column)
        case figures.BarChart():
            return BarChartDrawing(figure, column)
        case figures.DoublingWindow():
            return WindowDrawing(figure, column)
        case figures.ScoreMap():
            return ScoreGrid(figure, column, figure.analysis.position.owner, {})
        case figures.BoardNotes():
            return NotesDrawing(figure, column)
        case figures.RollGrid():
            return RollsDrawing(figure, column)
    assert_never(figure)
