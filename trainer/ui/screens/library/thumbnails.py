"""Small pictures of the library's items, made only for the rows that come into sight."""

from collections import OrderedDict

from PySide6.QtCore import QObject, QRectF, QSizeF, Signal
from PySide6.QtGui import QPainter

from trainer.explain.figures import BoardDiagram, Figure, SuitDiagram
from trainer.practice.library.items import Item, Library, scene_of
from trainer.ui.context import Context
from trainer.ui.figures.board_geometry import FRAME
from trainer.ui.figures.drawing import Look, Type, inset, smooth, write
from trainer.ui.figures.drawings import drawing_of
from trainer.ui.figures.felt import PAPER, paint_felt
from trainer.ui.figures.suit import face

SIZE = QSizeF(96, 74)
REMEMBERED = 400


class Scenes(QObject):
    """A card's diagram needs its drill's code, which is loaded and run off the window's thread."""

    arrived = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._known: OrderedDict[str, Figure | None] = OrderedDict()
        self._wanted: dict[str, tuple[Library, Item]] = {}
        self._is_busy = False

    def of(self, library: Library, item: Item) -> Figure | None:
        """None until it has `arrived`."""
        if item.diagram is None and item.key not in self._known:
            self._wanted[item.key] = library, item
            self._fetch()
        return item.diagram or self._known.get(item.key)

    def _fetch(self) -> None:
        if self._is_busy or not self._wanted:
            return
        # Rows that are still in sight ask again when they are painted.
        wanted, self._wanted, self._is_busy = self._wanted, {}, True
        stored = {key: library.card(item).problem for key, (library, item) in wanted.items()}
        self._context.in_background(
            lambda: {key: scene_of(problem) for key, problem in stored.items()},
            self._keep,
            lambda _: self._keep(dict.fromkeys(stored)),
        )

    def _keep(self, scenes: dict[str, Figure] | dict[str, Figure | None]) -> None:
        self._known.update(scenes)
        while len(self._known) > REMEMBERED:
            self._known.popitem(last=False)
        self._wanted.clear()
        self._is_busy = False
        self.arrived.emit()


def paint_thumbnail(painter: QPainter, figure: Figure, look: Look) -> None:
    """At the origin, in SIZE: a board without its margins, or a suit as two rows of ranks."""
    smooth(painter)
    box = QRectF(0, 0, SIZE.width(), SIZE.height())
    if isinstance(figure, SuitDiagram):
        paint_felt(painter, box)
        for ranks, top in ((figure.north, 8), (figure.south, box.height() / 2)):
            cards = " ".join(face(rank, look.language) for rank in ranks) or "–"
            line = QRectF(0, top, box.width(), box.height() / 2 - 8)
            write(painter, inset(line, 5), cards, Type(17, bold=True), PAPER)
        return
    drawing = drawing_of(figure, look)
    part = FRAME if isinstance(figure, BoardDiagram) else QRectF(0, 0, drawing.width, drawing.height)
    scale = min(box.width() / part.width(), box.height() / part.height())
    painter.translate(box.center())
    painter.scale(scale, scale)
    painter.translate(-part.center())
    painter.setClipRect(part)
    drawing.paint(painter)
