"""The big pane: one figure, as large as fits."""

from dataclasses import replace

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPixmap, QResizeEvent, QTransform
from PySide6.QtWidgets import QSizePolicy, QWidget

from trainer.explain.figures import BoardDiagram, DealDiagram, Figure, Overlay, SuitDiagram
from trainer.ui.context import Context
from trainer.ui.figures.board import BoardDrawing
from trainer.ui.figures.drawing import Drawing, Look, smooth
from trainer.ui.figures.drawings import drawing_of
from trainer.ui.figures.suit import SuitDrawing
from trainer.ui.theme import colours
from trainer.ui.widgets.common import label

MARGIN = 4
CAPTION_GAP = 12
# A board or cards fill any pane. Words blown up that far would shout.
LARGEST_TEXT_SCALE = 1.6


class SceneView(QWidget):
    card_chosen = Signal(str)
    """The English rank of a playable card that was clicked."""

    caption_left_out = Signal(str)
    """The caption, while there is no room for it under the figure; else an empty text."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._playable = ""
        self._kept: tuple[object, QPixmap] | None = None
        self.figure: Figure | None = None
        self.drawing: Drawing | None = None
        self._caption = label(kind="muted")
        self._caption.setParent(self)
        self._caption.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.setAccessibleName("Diagram")
        self.setMouseTracking(True)
        self.setMinimumSize(240, 240)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        context.settings_changed.connect(self._lay_out)

    def show_figure(self, figure: Figure | None, playable: str = "") -> None:
        """A board that stays for the verdict is not painted again."""
        if (figure, playable) != (self.figure, self._playable):
            self.figure, self._playable = figure, playable
            self._lay_out()

    def show_caption(self, text: str) -> None:
        """It takes only spare room, so that the figure neither moves nor shrinks for it."""
        self._caption.setText(text)
        self._place_caption()

    def _place_caption(self) -> None:
        text, fits = self._caption.text(), False
        if text and self.drawing:
            figure = self.placement().mapRect(QRectF(0, 0, self.drawing.width, self.drawing.height)).toRect()
            top, height = figure.bottom() + CAPTION_GAP, self._caption.heightForWidth(figure.width())
            self._caption.setGeometry(figure.left(), top, figure.width(), height)
            fits = top + height <= self.height()
        self._caption.setVisible(fits)
        self.caption_left_out.emit("" if fits else text)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_caption()

    def card_centre(self, rank: str) -> QPoint:
        if not isinstance(self.drawing, SuitDrawing):
            raise KeyError(rank)
        return self.placement().map(self.drawing.card_box(rank).center()).toPoint()

    def placement(self) -> QTransform:
        """From the drawing's units to this widget's."""
        if self.drawing is None:
            return QTransform()
        width, height = self.drawing.width, self.drawing.height
        scale = min((self.width() - 2 * MARGIN) / width, (self.height() - 2 * MARGIN) / height)
        if not isinstance(self.figure, BoardDiagram | SuitDiagram | DealDiagram):
            scale = min(scale, LARGEST_TEXT_SCALE)
        left, top = (self.width() - scale * width) / 2, (self.height() - scale * height) / 2
        return QTransform(scale, 0, 0, scale, round(left), round(top))

    def place_of(self, event: QMouseEvent) -> QPointF:
        """The pointer in the drawing's units."""
        return self.placement().inverted()[0].map(event.position())

    def dress(self, drawing: Drawing) -> None:
        """Give a new drawing what the figure does not say."""
        if isinstance(drawing, SuitDrawing):
            drawing.playable = self._playable

    def paint_over(self, painter: QPainter) -> None:
        """For a subclass to add to the drawing, in its units."""

    def _lay_out(self) -> None:
        self.drawing = drawing_of(self.figure, Look.of(self._context.settings)) if self.figure else None
        if self.drawing:
            self.dress(self.drawing)
        self.setAccessibleDescription(self.drawing.describe() if self.drawing else "")
        self._place_caption()
        self.unsetCursor()
        self.update()

    def _playable_at(self, event: QMouseEvent) -> str | None:
        rank = self.drawing.card_at(self.place_of(event)) if isinstance(self.drawing, SuitDrawing) else None
        return rank if rank and rank in self._playable else None

    def _hover(self, rank: str | None) -> None:
        if isinstance(self.drawing, SuitDrawing) and rank != self.drawing.hovered:
            self.drawing.hovered = rank
            self.setCursor(Qt.CursorShape.PointingHandCursor if rank else Qt.CursorShape.ArrowCursor)
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(500, 520)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.drawing:
            with QPainter(self) as painter:
                paint = self.drawing.paint
                if isinstance(self.drawing, BoardDrawing) and isinstance(self.figure, BoardDiagram):
                    painter.drawPixmap(0, 0, self._bare_board(self.figure, self.drawing))
                    paint = self.drawing.paint_overlay
                smooth(painter)
                painter.setTransform(self.placement())
                paint(painter)
                self.paint_over(painter)

    def _bare_board(self, diagram: BoardDiagram, drawing: BoardDrawing) -> QPixmap:
        """Kept, so that marking the board after an answer does not paint all of it again."""
        look, ratio = Look.of(self._context.settings), self.devicePixelRatioF()
        # The match length is written under the board, but positions that differ only in it are equal.
        key = (
            replace(diagram, overlay=Overlay()),
            diagram.position.match_length,
            # A match moves the drawing's checkers one by one.
            (drawing.you, drawing.opponent),
            look,
            colours(),
            self.size(),
            ratio,
        )
        if self._kept is None or self._kept[0] != key:
            picture = QPixmap(self.size() * ratio)
            picture.setDevicePixelRatio(ratio)
            picture.fill(Qt.GlobalColor.transparent)
            with QPainter(picture) as painter:
                smooth(painter)
                painter.setTransform(self.placement())
                drawing.paint_bare(painter)
            self._kept = key, picture
        return self._kept[1]

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hover(self._playable_at(event))

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (rank := self._playable_at(event)):
            self.card_chosen.emit(rank)
