"""The smallest telling change to a board, one checker moved, that clearly changes the right cube action."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum, auto
from typing import NamedTuple

from trainer.backgammon.analysis import DOUBLE_PASS, CubeAnalysis
from trainer.backgammon.features import (
    BACK,
    BAR_POINT,
    HOME,
    ZONE,
    anchors,
    buried,
    checkers_on,
    hitting_rolls,
    in_contact,
)
from trainer.backgammon.position import BAR, OFF, Board, IllegalBoardError, Position, Side, pips
from trainer.backgammon.position_types import PositionType, position_type

CLEAR = 0.06
"""In equity. Engines disagree about closer decisions, so the changed one must be right by this much."""
FARTHEST = 6
ANALYSES = 2
# A static estimate of the change is rough, so a candidate must promise more than it has to show.
_PROMISED = 0.1
_CLOSE_RACE = 20
_RACES = (PositionType.LATE_CONTACT, PositionType.HOLDING)
_ATTACKS = (PositionType.BLITZ, PositionType.ONE_BACK, PositionType.PRIME, PositionType.MIDDLEGAME)


class Change(IntEnum):
    """What moving a checker does, from the most telling to the least."""

    MAKES_ANCHOR = auto()
    MAKES_POINT = auto()
    ESCAPES = auto()
    SAFETIES_BLOT = auto()
    JOINS_ATTACK = auto()
    GAINS_PIPS = auto()
    LOSES_PIPS = auto()
    LEAVES_ATTACK = auto()

    @property
    def helps(self) -> bool:
        return self <= Change.GAINS_PIPS


class Shift(NamedTuple):
    """One checker moved, forwards or back, by its owner's point numbers."""

    by_roller: bool
    source: int
    target: int

    def applied(self, board: Board) -> Board:
        checkers = list(board.roller if self.by_roller else board.opponent)
        checkers[self.source] -= 1
        checkers[self.target] += 1
        return (
            Board(tuple(checkers), board.opponent) if self.by_roller else Board(board.roller, tuple(checkers))
        )

    def change(self, board: Board) -> Change | None:
        """None where there is no plain way to say what the move does."""
        own, other = (board.roller, board.opponent) if self.by_roller else (board.opponent, board.roller)
        if own[OFF] and self.target not in HOME and self.source in HOME:
            return None
        # Whatever else it did, it would also bring a dead checker back into play.
        if board.has_contact and self.source <= 2 < self.target:
            return None
        kind = position_type(board)
        if board.has_contact and (change := self._positional(own, other, kind)):
            return change
        # With contact, pips explain something only in a close race, and if no blot comes or goes.
        is_quiet = (
            own[self.source] > 2 and own[self.target] >= 2 and abs(pips(own) - pips(other)) <= _CLOSE_RACE
        )
        if board.has_contact and not (kind in _RACES and is_quiet):
            return None
        return Change.GAINS_PIPS if self.target < self.source else Change.LOSES_PIPS

    def _positional(self, own: Side, other: Side, kind: PositionType) -> Change | None:
        source, target = self.source, self.target

        def is_shot_at(point: int) -> bool:
            outside = point < BACK.start or point == BAR - BAR_POINT
            return outside and not self.by_roller and hitting_rolls(other, own, [BAR - point]) >= 11

        def is_slot(point: int) -> bool:
            return own[point] <= (point == source) and (
                point <= BAR_POINT or min(own[point - 1], own[point - 2]) > 1
            )

        if own[target] == 1 and target in BACK:
            return None if anchors(own) else Change.MAKES_ANCHOR
        if source in BACK and target not in BACK and own[source] == 1:
            return Change.ESCAPES
        if own[target] and any(own[point] == 1 and is_shot_at(point) for point in (source, target)):
            return (
                Change.MAKES_POINT
                if own[target] == 1 and 3 <= target <= BAR_POINT + 2 and target in in_contact(own, other)
                else Change.SAFETIES_BLOT
            )
        # Behind the other side's last checker, a point matters only to a player who is waiting for a shot.
        waits = target in HOME and checkers_on(own, BACK)
        # A deep point gains little but pips, unless a checker has to enter against it.
        is_useful = target in ZONE and (target > 2 or (other[BAR] and target in HOME))
        if own[target] == 1 and is_useful and (waits or (target in in_contact(own, other) and not own[OFF])):
            return Change.MAKES_POINT
        attacks = (
            self.by_roller
            and kind in _ATTACKS
            and checkers_on(other, BACK)
            and not anchors(other)
            and buried(own) <= 3
        )
        # A checker that slots a point, leaves one or steps back alone does more than change the count.
        if (
            attacks
            and (target in ZONE or own[target] > 1)
            and (source in ZONE) != (target in ZONE)
            and abs(source - target) <= 4
            and not is_slot(min(source, target))
        ):
            return Change.JOINS_ATTACK if target in ZONE else Change.LEAVES_ATTACK
        return None


@dataclass(frozen=True, slots=True)
class WhatIf:
    shift: Shift
    win: float
    win_gammon: float
    no_double: float
    double_take: float


def find_what_if(
    analysis: CubeAnalysis,
    reply_only: bool,
    screen: Callable[[Sequence[Position]], Sequence[tuple[float, float]]],
    solve: Callable[[Position], CubeAnalysis],
) -> WhatIf | None:
    """`screen` gives rough equities, no double and double/take, for many boards at once."""
    if analysis.double_take is None:
        return None
    here, real = analysis.position, (analysis.no_double, analysis.double_take)
    shifts = list(_shifts(here.board))
    positions = [replace(here, board=shift.applied(here.board)) for shift in shifts]
    rough, *changed = screen([here, *positions])
    promising = []
    for shift, position, (no_double, double_take) in zip(shifts, positions, changed, strict=True):
        expected = (real[0] + no_double - rough[0], real[1] + double_take - rough[1])
        change, gain = shift.change(here.board), expected[1] - real[1]
        as_described = change and change.helps == ((gain > 0) == shift.by_roller)
        if change and as_described and _flip_margin(real, expected, reply_only) >= _PROMISED:
            rank = Change.GAINS_PIPS if change is Change.LOSES_PIPS else change
            promising.append((rank, abs(gain), shift, position))
    for *_, shift, position in sorted(promising, key=lambda each: each[:3])[:ANALYSES]:
        found = solve(position)
        assert found.double_take is not None
        if _flip_margin(real, (found.no_double, found.double_take), reply_only) >= CLEAR:
            return WhatIf(
                shift, found.chances.win, found.chances.win_gammon, found.no_double, found.double_take
            )
    return None


def _shifts(board: Board) -> Iterator[Shift]:
    """Moves of a spare or a blot that hit nothing, and leave contact as it was."""
    is_race = not board.has_contact
    for by_roller, own, other in (
        (True, board.roller, board.opponent),
        (False, board.opponent, board.roller),
    ):
        for source in range(1, BAR + 1):
            if own[source] == 0 or (own[source] == 2 and source != BAR and not is_race):
                continue
            for target in range(max(source - FARTHEST, 1), min(source + FARTHEST + 1, BAR)):
                shift = Shift(by_roller, source, target)
                if (
                    target != source
                    and not other[BAR - target]
                    and shift.change(board)
                    and _keeps_the_game(shift, board)
                ):
                    yield shift


def _keeps_the_game(shift: Shift, board: Board) -> bool:
    try:
        changed = shift.applied(board)
    except IllegalBoardError:
        return False
    return changed.has_contact if board.has_contact else position_type(changed) is position_type(board)


def _flip_margin(before: tuple[float, float], after: tuple[float, float], reply_only: bool) -> float:
    """How clearly the action has changed: negative if it has not, or if the new action is itself in doubt."""
    halves = [
        (double_take - DOUBLE_PASS, min(double_take, DOUBLE_PASS) - no_double)
        for no_double, double_take in (before, after)
    ]
    pairs = list(zip(*halves, strict=True))[: 1 if reply_only else 2]
    changed = [abs(new) for old, new in pairs if (old > 0) != (new > 0)]
    return min(changed) if changed and min(abs(new) for _, new in pairs) >= CLEAR / 2 else -1.0
