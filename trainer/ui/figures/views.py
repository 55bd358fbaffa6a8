"""A widget for any figure, to stand in a column."""

from PySide6.QtWidgets import QWidget

from trainer.explain.figures import BoardNotes, Figure, Paragraph, Replay, RollGrid, ScoreMap
from trainer.ui.context import Context
from trainer.ui.figures.board_notes import OverlayPicker
from trainer.ui.figures.column import ColumnView
from trainer.ui.figures.drawing import Look
from trainer.ui.figures.drawings import drawing_of
from trainer.ui.figures.replay import ReplayView
from trainer.ui.figures.score_map import ScoreMapView
from trainer.ui.widgets.common import label


def view_for(figure: Figure, context: Context) -> QWidget:
    match figure:
        case Paragraph():
            return label(figure.text, "warning" if figure.warning else "")
        case ScoreMap():
            return ScoreMapView(figure, context)
        case BoardNotes() | RollGrid():
            return OverlayPicker(figure)
        case Replay():
            return ReplayView(figure, context)
    name = getattr(figure, "title", "") or "Diagram"
    view = ColumnView(name, lambda width: drawing_of(figure, Look.of(context.settings), width))
    context.settings_changed.connect(view.refresh)
    return view
