"""What a player can count on a board with contact. Points are numbered from the side that is passed first."""

from __future__ import annotations

from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from trainer.backgammon.checker_play import ROLLS
from trainer.backgammon.position import BAR, Side, rearmost

HOME = range(1, 7)
ZONE = range(1, 12)
"""Checkers here are near enough to join an attack in the home board."""
BAR_POINT = 7
MIDPOINT = 13
BACK = range(BAR - BAR_POINT, BAR + 1)
"""The other side's bar point and home board, and the bar."""
FULL_ATTACK = 10
"""The checkers in the zone that an attack needs."""
DIRECT_SHOT = 11
"""The rolls of 36 that hold one given number."""
ROLL = 8
"""The pips of an average roll."""
_CLOSED_BOARD = 42


class Prime(NamedTuple):
    points: tuple[int, ...]
    """From low to high."""
    trapped: int
    """The other side's checkers behind it."""

    @property
    def is_broken(self) -> bool:
        return self.points[-1] - self.points[0] >= len(self.points)

    @property
    def is_full(self) -> bool:
        return len(self.points) == len(HOME)


def points_made(side: Side, among: Collection[int] = HOME) -> list[int]:
    return [point for point in among if side[point] >= 2]


def checkers_on(side: Side, points: Collection[int]) -> int:
    return sum(side[point] for point in points)


def anchors(side: Side) -> list[int]:
    """The points held in the other side's home board or on its bar point, the most advanced first."""
    return points_made(side, BACK[:-1])


def is_advanced(anchor: int) -> bool:
    """Whether an anchor is on the other side's 4-point or higher."""
    return BAR - anchor >= 4


def buried(side: Side) -> int:
    """The checkers on the ace and deuce points, which can make no better point."""
    return side[1] + side[2]


def open_high_points(side: Side) -> list[int]:
    """Of the 6-, 5- and 4-points."""
    return [point for point in (6, 5, 4) if side[point] < 2]


def has_crashed(side: Side) -> bool:
    """Whether high home points are open, with too few checkers left above the low ones to make them."""
    is_short = buried(side) >= 4 and checkers_on(side, range(4, BACK.start)) < 6 + (side[6] == 0)
    made = len(points_made(side))
    return (
        is_short and made <= 4 and bool(open_high_points(side)) and (made, open_high_points(side)) != (4, [4])
    )


def in_contact(side: Side, other: Side) -> range:
    """The points that the other side's last checker has still to pass."""
    return range(BAR - rearmost(other) + 1, BAR)


def is_past(side: Side, other: Side) -> bool:
    """Whether contact is over."""
    return rearmost(side) < in_contact(side, other).start


def blots(side: Side, other: Side) -> list[int]:
    """The lone checkers that the other side has not yet passed."""
    return [point for point in in_contact(side, other) if side[point] == 1]


def prime(side: Side, other: Side) -> Prime | None:
    """The longest wall in front of the other side's last checker: four or more in a row, or five of six."""
    is_shut = len(points_made(side, HOME[1:])) == 5 and other[BAR] and not other[BAR - 1]
    if is_shut and (side[BAR_POINT] < 2 or side[1] >= 2):
        return None
    lowest = in_contact(side, other).start
    for width, needed in ((6, 6), (5, 5), (6, 5), (4, 4)):
        walls = []
        for low in range(lowest, MIDPOINT - width + 1):
            made = points_made(side, range(low, low + width))
            # Home points that stop only checkers on the bar are a board, not a prime.
            trapped = checkers_on(other, range(BAR - low + 1, BAR + 1))
            # A gap that the other side holds is its anchor, and the wall starts beyond it.
            is_held = any(other[BAR - point] >= 2 for point in range(low, low + width))
            if len(made) >= needed and not is_held and (made[-1] not in HOME or trapped > other[BAR]):
                walls.append(Prime(tuple(made), trapped))
        # Of two that hold as many, the lower leaves the rear point spare.
        if walls:
            return max(walls, key=lambda wall: wall.trapped)
    return None


def points_to_clear(side: Side, other: Side) -> list[int]:
    """The points outside home that must still be given up in front of the other side's last checker."""
    return [point for point in points_made(side, in_contact(side, other)) if point not in HOME]


def spare_pips(side: Side) -> int:
    """What can be played without moving a back checker or anything in the home board."""
    return pips_outside(side, BACK.start)


def pips_outside(side: Side, below: int = BAR) -> int:
    """What it takes to bring home the checkers below this point: by default, all that are not on the bar."""
    return sum(side[point] * (point - HOME[-1]) for point in range(BAR_POINT, below))


def pips_before_breaking(side: Side, other: Side, kept: Collection[int], stuck_from: int) -> int:
    """What can be played, down to the lowest open point, while these points and the stuck checkers stay."""
    lowest = next((point for point in HOME if other[BAR - point] < 2), HOME[-1])
    return sum((side[point] - 2 * (point in kept)) * (point - lowest) for point in range(lowest, stuck_from))


def rolls_of_time(side: Side) -> int:
    """About how many rolls can be played, with the back checkers staying, before the board must break."""
    return max(round((sum(side[point] * point for point in range(1, BACK.start)) - _CLOSED_BOARD) / ROLL), 0)


def free_dice(side: Side, other: Side) -> list[int]:
    """The numbers that the rearmost checker can move by."""
    return free_dice_from(rearmost(side), other)


def free_dice_from(point: int, other: Side) -> list[int]:
    return [die for die in HOME if die >= point or other[BAR - point + die] < 2]


def builders(side: Side, target: int) -> int:
    """The spares and blots in the zone that have yet to pass a point."""
    return sum(side[point] - 2 * (side[point] > 1) for point in ZONE if point > target)


def entering_rolls(other: Side) -> int:
    """The rolls of 36 that bring a checker in from the bar against the other side's board."""
    return 36 - len(points_made(other)) ** 2


def hitting_rolls(side: Side, other: Side, targets: Collection[int]) -> int:
    """The rolls of 36 that can hit a blot on one of these points, which the hitter numbers."""
    return _hitting_rolls(side, other, frozenset(targets)) if targets else 0


@lru_cache(maxsize=64)
def _hitting_rolls(side: Side, other: Side, targets: frozenset[int]) -> int:
    def hits(*dice: int) -> bool:
        return _hits(side, other, targets, dice)

    return sum(hits(a, a, a, a) if a == b else 2 * (hits(a, b) or hits(b, a)) for a, b in ROLLS)


def _hits(side: Side, other: Side, targets: Collection[int], dice: tuple[int, ...]) -> bool:
    on_bar, starts = side[BAR], {point for point in range(1, BAR) if side[point]}
    for die in dice:
        landings = {start - die for start in ({BAR} if on_bar else starts) if start > die}
        landings = {point for point in landings if other[BAR - point] < 2}
        if not landings.isdisjoint(targets):
            return True
        if not landings:
            return False
        on_bar, starts = max(on_bar - 1, 0), starts | landings
    return False
