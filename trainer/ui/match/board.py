"""The board of a match, with dice and moving checkers."""

from dataclasses import replace

from PySide6.QtCore import QEasingCurve, QPointF, QSize, QVariantAnimation, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from trainer.backgammon.checker_play import Dice, Move, moved
from trainer.backgammon.position import BAR, OFF, Side
from trainer.explain.figures import BoardDiagram, Figure
from trainer.practice.own_games.match_words import Moment
from trainer.ui.context import Context
from trainer.ui.figures.board import BoardDrawing, Checker, Player, paint_checker
from trainer.ui.figures.board_geometry import CHECKER, FRAME, MIDDLE, TALLEST_STACK
from trainer.ui.figures.drawing import Look, box_at, panel, smooth, stroke
from trainer.ui.figures.scene import SceneView

DIE = 40
# Of a turn's time: the dice are read, the checkers slide, and the new board rests.
SLIDE_FROM, SLIDE_UNTIL = 0.25, 0.85
_PAIRS = (((-1, -1), (1, 1)), ((-1, 1), (1, -1)), ((-1, 0), (1, 0)))
_EASING = QEasingCurve(QEasingCurve.Type.InOutQuad)


class MatchBoard(SceneView):
    shown = Signal()
    """A moment has had its time."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._dice: Dice | None = None
        self._moves: tuple[Move, ...] = ()
        self._sliding: QPointF | None = None
        self.animation = QVariantAnimation(self, startValue=0.0, endValue=1.0)
        self.animation.valueChanged.connect(self._slide)
        self.animation.finished.connect(self.shown)

    def show_still(self, figure: Figure | None, dice: Dice | None = None) -> None:
        self.animation.stop()
        if self._moves:
            self.show_figure(None)
        self._dice, self._moves, self._sliding = dice, (), None
        self.show_figure(figure)
        self.update()

    def show_moment(self, moment: Moment, milliseconds: int) -> None:
        self.show_still(moment.diagram, moment.dice)
        self._moves = moment.play.moves if moment.play else ()
        self.animation.setDuration(milliseconds)
        self.animation.start()

    def paint_over(self, painter: QPainter) -> None:
        drawing = self.drawing
        if not isinstance(drawing, BoardDrawing):
            return
        colour = (drawing.you if drawing.you.on_roll else drawing.opponent).colour
        middle = drawing.geometry.home_boards.center().x()
        for face, offset in zip(self._dice or (), (-0.65, 0.65), strict=False):
            _paint_die(painter, QPointF(middle + offset * DIE, MIDDLE), face, colour)
        if self._sliding is not None:
            paint_checker(painter, self._sliding, colour, CHECKER / 2)

    def _slide(self, time: float) -> None:
        """The checkers go one after another, in the same time however many there are."""
        drawing, diagram = self.drawing, self.figure
        if not (isinstance(drawing, BoardDrawing) and isinstance(diagram, BoardDiagram) and self._moves):
            return
        if time < SLIDE_FROM:
            return
        done, share = divmod(len(self._moves) * min(1, (time - SLIDE_FROM) / (SLIDE_UNTIL - SLIDE_FROM)), 1)
        sides = diagram.position.board.roller, diagram.position.board.opponent
        for move in self._moves[: int(done)]:
            sides = moved(sides, move.source, move.target)
        roller, other = (drawing.you, drawing.opponent)[:: 1 if diagram.player_on_roll else -1]
        self._sliding = None
        if done < len(self._moves):
            source, target, _ = self._moves[int(done)]
            start = _place(drawing, roller, source, sides[0][source])
            end = _place(drawing, roller, target, 1 if target == OFF else sides[0][target] + 1)
            self._sliding = start + (end - start) * _EASING.valueForProgress(share)
            sides = _lifted(sides[0], source), sides[1]
        players = replace(roller, checkers=sides[0]), replace(other, checkers=sides[1])
        drawing.you, drawing.opponent = players[:: 1 if diagram.player_on_roll else -1]
        # The pip counts, outside the frame, change only when the checkers have landed.
        self.update(self.rect() if self._sliding is None else self.placement().mapRect(FRAME).toAlignedRect())


class Thumbnail(QWidget):
    """The board alone, small."""

    def __init__(self, diagram: BoardDiagram, look: Look, width: int) -> None:
        super().__init__()
        self._drawing = BoardDrawing(diagram, look)
        self.setFixedSize(QSize(width, round(width * FRAME.height() / FRAME.width())))
        self.setAccessibleName("Board")
        self.setAccessibleDescription(self._drawing.describe())

    def paintEvent(self, event: QPaintEvent) -> None:
        scale = self.width() / FRAME.width()
        with QPainter(self) as painter:
            smooth(painter)
            painter.scale(scale, scale)
            painter.translate(-FRAME.topLeft())
            self._drawing.paint(painter)


def _place(drawing: BoardDrawing, player: Player, point: int, depth: int) -> QPointF:
    return drawing.geometry.checker(player.spot(point, min(depth, TALLEST_STACK)))


def _lifted(checkers: Side, point: int) -> Side:
    return tuple(count - (at == point) for at, count in zip(range(BAR + 1), checkers, strict=True))


def _paint_die(painter: QPainter, centre: QPointF, face: int, colour: Checker) -> None:
    panel(painter, box_at(centre.x(), centre.y(), DIE, DIE), colour.face, 8, stroke(colour.edge, 1.5))
    painter.setPen(stroke(colour.ink, 0.5))
    painter.setBrush(QColor(colour.ink))
    for x, y in [(0, 0)] * (face % 2) + [spot for pair in _PAIRS[: face // 2] for spot in pair]:
        painter.drawEllipse(centre + QPointF(x, y) * DIE * 0.26, 3.6, 3.6)
