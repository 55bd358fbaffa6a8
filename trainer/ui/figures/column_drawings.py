"""Which drawing shows each figure that is laid out to the width of a column."""

from typing import assert_never

from trainer.explain import figures
from trainer.ui.figures.board_notes import NotesDrawing, RollsDrawing
from trainer.ui.figures.charts import BarChartDrawing, WindowDrawing
from trainer.ui.figures.drawing import Drawing
from trainer.ui.figures.score_grid import ScoreGrid
from trainer.ui.figures.table import ParagraphDrawing, TableDrawing

ColumnFigure = (
    figures.Paragraph
    | figures.Table
    | figures.BarChart
    | figures.DoublingWindow
    | figures.ScoreMap
    | figures.BoardNotes
    | figures.RollGrid
)


def in_a_column(figure: ColumnFigure, column: float) -> Drawing:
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
