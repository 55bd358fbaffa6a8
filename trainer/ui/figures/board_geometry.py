"""Where the parts of a backgammon board lie. Points are numbered from the bottom player's side."""

from dataclasses import dataclass
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF

from trainer.backgammon.position import BAR, OFF, Side

POINT = 40.0
CHECKER = 38.0
LANE = 42.0
"""The width of the tray, and of the cube's lane opposite it."""
RIM = 8.0
NUMBERS = 24.0
FIELD_HEIGHT = 11.6 * CHECKER
STRIP = 48.0
FOOTER = 26.0
TALLEST_STACK = 5

WIDTH = 4 * RIM + 2 * LANE + 13 * POINT
FRAME = QRectF(0, STRIP, WIDTH, FIELD_HEIGHT + 2 * NUMBERS)
HEIGHT = FRAME.bottom() + STRIP + FOOTER
FIELD_TOP = FRAME.top() + NUMBERS
FIELD_BOTTOM = FIELD_TOP + FIELD_HEIGHT
MIDDLE = FRAME.center().y()
_FIELD_LEFT = 2 * RIM + LANE


class Spot(NamedTuple):
    """A place for checkers: a point, BAR or OFF, and the half of the board that it is in."""

    point: int
    bottom: bool
    depth: int = 1
    """How many checkers reach this far from the edge."""


@dataclass(frozen=True, slots=True)
class Seat:
    """A player's checkers, and the edge of the board that is that player's."""

    checkers: Side
    bottom: bool

    def spot(self, point: int, depth: int = 1) -> Spot:
        """Where one of this player's point numbers is drawn."""
        if point in (OFF, BAR):
            # A checker comes in from the bar on the far side of the board.
            return Spot(point, self.bottom == (point == OFF), depth)
        seen = point if self.bottom else BAR - point
        return Spot(seen, seen <= 12, depth)


class Geometry(NamedTuple):
    mirrored: bool = False
    """Whether the home boards are on the left."""

    def _upright(self, left: float, width: float) -> QRectF:
        return QRectF(WIDTH - left - width if self.mirrored else left, FIELD_TOP, width, FIELD_HEIGHT)

    @property
    def cube_lane(self) -> QRectF:
        return self._upright(RIM, LANE)

    @property
    def outer_boards(self) -> QRectF:
        return self._upright(_FIELD_LEFT, 6 * POINT)

    @property
    def home_boards(self) -> QRectF:
        return self._upright(_FIELD_LEFT + 7 * POINT, 6 * POINT)

    def column(self, point: int) -> QRectF:
        """From edge to edge of the board."""
        if point == OFF:
            return self._upright(WIDTH - RIM - LANE, LANE)
        if point == BAR:
            return self._upright(_FIELD_LEFT + 6 * POINT, POINT)
        place = 12 - point if point <= 12 else point - 13
        return self._upright(_FIELD_LEFT + (place + (place >= 6)) * POINT, POINT)

    def half(self, point: int, bottom: bool) -> QRectF:
        whole = self.column(point)
        return QRectF(whole.left(), MIDDLE if bottom else FIELD_TOP, whole.width(), FIELD_HEIGHT / 2)

    def checker(self, spot: Spot) -> QPointF:
        """Stacks grow from the edge; on the bar, from the middle."""
        reach = (spot.depth - 0.5) * CHECKER + 1
        if spot.point == BAR:
            y = MIDDLE + (reach + 18) * (1 if spot.bottom else -1)
        else:
            y = FIELD_BOTTOM - reach if spot.bottom else FIELD_TOP + reach
        return QPointF(self.column(spot.point).center().x(), y)

    def spot_at(self, place: QPointF) -> Spot | None:
        bottom = place.y() > MIDDLE
        for point in (OFF, BAR, *(range(1, 13) if bottom else range(13, 25))):
            if self.column(point).contains(place):
                start = self.checker(Spot(point, bottom)).y()
                outward = 1 if bottom == (point == BAR) else -1
                depth = 1 + round((place.y() - start) * outward / CHECKER)
                return Spot(point, bottom, max(1, depth))
        return None
