"""A board whose checkers are set up by mouse or keyboard."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QPoint, QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter

from trainer.backgammon.draft import Draft
from trainer.backgammon.position import BAR, OFF
from trainer.errors import InputError
from trainer.ui.context import Context, sentence
from trainer.ui.figures.board import BoardDrawing, Player, paint_checker
from trainer.ui.figures.board_geometry import CHECKER, TALLEST_STACK, Spot
from trainer.ui.figures.drawing import Drawing, panel, stroke
from trainer.ui.figures.felt import GOLD
from trainer.ui.figures.scene import SceneView


class BoardEditor(SceneView):
    """Shows the draft's checkers under the score and cube of whatever BoardDiagram it is given."""

    edited = Signal(str)
    """Why the edit was refused, or nothing."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.draft = Draft()
        self.placing_yours = True
        self._pressed: Spot | None = None
        self._carried_to: QPointF | None = None
        self._cursor_point: int | None = None
        self.setAccessibleName("Board to set up")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)

    def set_draft(self, draft: Draft) -> None:
        self.draft = draft
        self._lay_out()

    def dress(self, drawing: Drawing) -> None:
        assert isinstance(drawing, BoardDrawing)
        drawing.you = replace(drawing.you, checkers=self.draft.yours)
        drawing.opponent = replace(drawing.opponent, checkers=self.draft.theirs)

    @property
    def _board(self) -> BoardDrawing:
        assert isinstance(self.drawing, BoardDrawing)
        return self.drawing

    def _player(self, yours: bool) -> Player:
        return self._board.you if yours else self._board.opponent

    def centre_of(self, spot: Spot) -> QPoint:
        return self.placement().map(self._board.geometry.checker(spot)).toPoint()

    def _owner(self, spot: Spot) -> bool | None:
        """Whether the checkers there are yours; None for an empty point."""
        if spot.point in (OFF, BAR):
            return self._player(yours=True).spot(spot.point).bottom == spot.bottom
        return next((yours for yours in (True, False) if self.draft.count(spot.point, yours)), None)

    def _edit(self, change: Callable[[Draft], Draft]) -> None:
        try:
            self.set_draft(change(self.draft))
        except InputError as error:
            self.edited.emit(sentence(error))
        else:
            self.edited.emit("")

    def _click(self, spot: Spot, placing_yours: bool) -> None:
        """On a checker, takes it off with those above it. Above a stack, builds it up to there."""
        owner = self._owner(spot)
        present = 0 if owner is None else self.draft.count(spot.point, owner)
        if owner is not None and spot.depth <= min(present, TALLEST_STACK):
            yours, count = owner, present - 1 if spot.depth == TALLEST_STACK else spot.depth - 1
        else:
            yours = placing_yours if owner is None else owner
            count = max(spot.depth, present + 1)
        self._edit(lambda draft: draft.with_stack(spot.point, yours, count))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = self._board.geometry.spot_at(self.place_of(event))
        self._cursor_point = None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        start, place = self._pressed, self.place_of(event)
        if start and not self._board.geometry.half(start.point, start.bottom).contains(place):
            self._carried_to = place
        elif self._carried_to is None:
            return
        else:
            self._carried_to = None
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        start, end = self._pressed, self._board.geometry.spot_at(self.place_of(event))
        self._pressed = self._carried_to = None
        self.update()
        if start is None or end is None:
            return
        if start.point != end.point:
            if (owner := self._owner(start)) is not None:
                self._edit(lambda draft: draft.moved(start.point, end.point, owner))
        elif start.point != OFF:
            self._click(start, self.placing_yours != (event.button() == Qt.MouseButton.RightButton))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        point, yours = self._cursor_point, self.placing_yours
        steps: dict[int, int] = {Qt.Key.Key_Left: 1, Qt.Key.Key_Right: -1}
        changes: dict[int, int] = {Qt.Key.Key_Up: 1, Qt.Key.Key_Down: -1}
        if event.key() not in steps | changes:
            event.ignore()
        elif point is None:
            self._cursor_point = 1
        elif event.key() in steps:
            # The point numbers run one way along the bottom and the other way along the top.
            reverse = (point > 12) != self._board.geometry.mirrored
            self._cursor_point = self._beside(point, -steps[event.key()] if reverse else steps[event.key()])
        else:
            count = self.draft.count(point, yours) + changes[event.key()]
            self._edit(lambda draft: draft.with_stack(point, yours, count))
        self.update()

    @staticmethod
    def _beside(point: int, step: int) -> int:
        return (point - 1 + step) % BAR + 1

    def paint_over(self, painter: QPainter) -> None:
        start = self._pressed
        owner = self._owner(start) if start else None
        if start and self._carried_to and owner is not None and self.draft.count(start.point, owner):
            paint_checker(painter, self._carried_to, self._player(owner).colour, CHECKER / 2)
        if (point := self._cursor_point) and self.hasFocus():
            spot = self._player(self.placing_yours or point != BAR).spot(point)
            panel(painter, self._board.geometry.half(point, spot.bottom), None, 4, stroke(GOLD, 3))
