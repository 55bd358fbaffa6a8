"""A board with one feature changed, and what it would then win: the price of that feature on this board."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from enum import StrEnum
from functools import reduce
from typing import NamedTuple

from trainer.backgammon import features
from trainer.backgammon.analysis import Chances
from trainer.backgammon.features import BACK, BAR_POINT, FULL_ATTACK, HOME, MIDPOINT, ZONE
from trainer.backgammon.position import BAR, OFF, Board, Side, rearmost
from trainer.backgammon.what_if import Shift

# The nets' first impression is rough, so smaller changes to the wins and the gammons are not kept.
_LEAST_WINS, _LEAST_GAMMONS = 0.03, 0.06
_BEST_POINTS = (6, 5, 4, BAR_POINT, 3, 8)

Moves = list[tuple[int, int]]


class Feature(StrEnum):
    """What is done to one side. The values are stored."""

    UNBURIED = "unburied"
    FREED = "freed"
    POINT_MADE = "point-made"
    TIDIED = "tidied"
    CLEARED = "cleared"
    ANCHORED = "anchored"
    ANCHOR_LOWERED = "anchor-lowered"
    ANCHOR_SPLIT = "anchor-split"
    REINFORCED = "reinforced"
    BROUGHT_HOME = "brought-home"
    DELAYED = "delayed"
    SHELTERED = "sheltered"
    EXTRAS_OUT = "extras-out"


_HARMS = (Feature.ANCHOR_LOWERED, Feature.ANCHOR_SPLIT)


class Contrast(NamedTuple):
    feature: Feature
    shifts: tuple[Shift, ...]
    """All by one side."""
    win: float
    win_gammon: float

    @property
    def way(self) -> int:
        """1 if the change is meant to help the roller, and otherwise -1."""
        return 1 if self.shifts[0].by_roller != (self.feature in _HARMS) else -1

    def applied(self, board: Board) -> Board:
        return _shifted(board, self.shifts)


def find_contrasts(
    board: Board, chances: Chances, evaluate: Callable[[Sequence[Board]], Sequence[Chances]]
) -> tuple[Contrast, ...]:
    """`evaluate` may be rough: only its differences between boards are used."""
    changes = [each for each in _changes(board) if _shifted(board, each[1]).has_contact]
    rough, *changed = evaluate([board, *(_shifted(board, shifts) for _, shifts in changes)])
    found = []
    for (feature, shifts), after in zip(changes, changed, strict=True):
        wins, gammons = after.win - rough.win, after.win_gammon - rough.win_gammon
        win = min(max(chances.win + wins, 0), 1)
        contrast = Contrast(feature, shifts, win, min(max(chances.win_gammon + gammons, 0), win))
        wins, gammons = contrast.way * wins, contrast.way * gammons
        # A repair that costs more in the race than it gains says nothing about the flaw.
        if wins >= _LEAST_WINS or (gammons >= _LEAST_GAMMONS and wins > -_LEAST_WINS):
            found.append(contrast)
    return tuple(found)


def _shifted(board: Board, shifts: Sequence[Shift]) -> Board:
    return reduce(lambda each, shift: shift.applied(each), shifts, board)


def _changes(board: Board) -> Iterator[tuple[Feature, tuple[Shift, ...]]]:
    for by_roller, own, other in (
        (True, board.roller, board.opponent),
        (False, board.opponent, board.roller),
    ):
        for feature, find_moves in _MOVES.items():
            moves = (
                find_moves(own, other)
                if rearmost(own) not in HOME and (not own[OFF] or feature is Feature.TIDIED)
                else []
            )
            if moves and not any(other[BAR - target] for _, target in moves):
                yield feature, tuple(Shift(by_roller, *move) for move in moves)


def _checkers(own: Side, points: Sequence[int]) -> list[int]:
    return [point for point in points for _ in range(own[point])]


def _unburied(own: Side, other: Side) -> Moves:
    # The deuce point is a point like any other once the better ones are made.
    needed = 2 * (len(features.open_high_points(own)) < 2)
    deep = [1] * own[1] + [2] * (own[2] - needed)
    is_wasted = features.open_high_points(own) or own[1] > 2
    return [(point, 8 if own[8] >= 2 else 6) for point in deep[:4]] if is_wasted else []


def _freed(own: Side, other: Side) -> Moves:
    back = _checkers(own, BACK) or _checkers(own, range(MIDPOINT + 1, BAR))
    return [(point, MIDPOINT) for point in back] if len(back) <= 2 and not own[BAR] else []


def _point_made(own: Side, other: Side) -> Moves:
    target = next((point for point in _BEST_POINTS if own[point] < 2 and not other[BAR - point]), None)
    if target is None:
        return []
    spares = [
        point for point in range(HOME[-1], BACK.start) for _ in range(own[point] - 2 * (own[point] > 1))
    ]
    moves = [(point, target) for point in spares if point > target][: 2 - own[target]]
    return moves if len(moves) == 2 - own[target] else []


def _tidied(own: Side, other: Side) -> Moves:
    held = features.points_made(own, range(2, BACK.start))
    loose = [point for point in features.blots(own, other) if point <= BACK.start]
    return [(point, min(held, key=lambda each: abs(each - point))) for point in loose] if held else []


def _cleared(own: Side, other: Side) -> Moves:
    points = features.points_to_clear(own, other)
    if not points or points[-1] != rearmost(own) or points[-1] in BACK:
        return []
    ahead = features.points_made(own, range(2, points[-1]))
    return [(points[-1], ahead[-1])] * own[points[-1]] if ahead else []


def _anchored(own: Side, other: Side) -> Moves:
    """The last checker joins the most advanced one in the other side's board."""
    back = _checkers(own, range(BAR - HOME[-1], BAR + 1))
    has_blot = len(back) >= 2 and back[0] != BAR and not features.anchors(own)
    return [(back[-1], back[0])] if has_blot else []


def _anchor_split(own: Side, other: Side) -> Moves:
    held = features.anchors(own)
    if len(held) != 1 or own[held[0]] != 2 or features.is_advanced(held[0]):
        return []
    beside = (point for point in (held[0] + 1, held[0] - 1, held[0] - 2) if point < BAR)
    return [(held[0], point) for point in beside if not own[point] and not other[BAR - point]][:1]


def _reinforced(own: Side, other: Side) -> Moves:
    is_thin = features.checkers_on(own, ZONE) < FULL_ATTACK and features.checkers_on(other, BACK)
    return [(MIDPOINT, 8)] * 2 if is_thin and own[MIDPOINT] >= 2 and own[MIDPOINT] != 3 else []


def _anchor_lowered(own: Side, other: Side) -> Moves:
    held = features.anchors(own)
    lowest = next((BAR - point for point in (1, 2) if not other[point]), None)
    is_high = len(held) == 1 and features.is_advanced(held[0])
    return [(held[0], lowest)] * own[held[0]] if is_high and lowest else []


def _brought_home(own: Side, other: Side) -> Moves:
    outside = _checkers(own, range(BAR_POINT, BACK.start))
    is_gammonish = own[BAR] and len(features.points_made(other)) >= 4
    return [(point, HOME[-1]) for point in outside] if is_gammonish and len(outside) <= 6 else []


def _delayed(own: Side, other: Side) -> Moves:
    """Two spares go back to the midpoint. That costs pips, so whatever it gains is timing."""
    is_waiting = features.prime(other, own) or (
        features.anchors(own) and not features.checkers_on(other, BACK)
    )
    spares = [point for point in range(3, 9) for _ in range(own[point] - 2 * (own[point] > 1))]
    target = next((point for point in (MIDPOINT, 14, 12) if not other[BAR - point]), None)
    return [(point, target) for point in spares[:2]] if is_waiting and target and len(spares) >= 2 else []


def _sheltered(own: Side, other: Side) -> Moves:
    """Checkers on the bar, or loose behind an anchor, join it."""
    held = features.anchors(own)
    loose = [point for point in range(held[0] + 1, BAR) if own[point] == 1] + [BAR] * own[BAR] if held else []
    return [(point, held[0]) for point in loose] if len(loose) <= 3 else []


def _extras_out(own: Side, other: Side) -> Moves:
    """The back checkers beyond the usual two go to the midpoint, and the best anchor stays."""
    back, held = _checkers(own, BACK), features.anchors(own)
    kept = [held[0]] * 2 if held else back[:2]
    extras = list((Counter(back) - Counter(kept)).elements())
    return [(point, MIDPOINT) for point in extras] if len(held) <= 1 else []


_MOVES: dict[Feature, Callable[[Side, Side], Moves]] = {
    Feature.UNBURIED: _unburied,
    Feature.FREED: _freed,
    Feature.POINT_MADE: _point_made,
    Feature.TIDIED: _tidied,
    Feature.CLEARED: _cleared,
    Feature.ANCHORED: _anchored,
    Feature.ANCHOR_LOWERED: _anchor_lowered,
    Feature.ANCHOR_SPLIT: _anchor_split,
    Feature.REINFORCED: _reinforced,
    Feature.BROUGHT_HOME: _brought_home,
    Feature.DELAYED: _delayed,
    Feature.SHELTERED: _sheltered,
    Feature.EXTRAS_OUT: _extras_out,
}
