"""Which drawing shows which figure."""

from trainer.explain import figures
from trainer.ui.figures.board import BoardDrawing
from trainer.ui.figures.deal import DealDrawing
from trainer.ui.figures.doors import DoorsDrawing
from trainer.ui.figures.drawing import Drawing, Look
from trainer.ui.figures.placard import PlacardDrawing
from trainer.ui.figures.suit import SuitDrawing

COLUMN_WIDTH = 440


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
    # No question on a board or a suit needs these, so the first picture does not wait for them.
    from trainer.ui.figures.column_drawings import in_a_column

    return in_a_column(figure, column)
