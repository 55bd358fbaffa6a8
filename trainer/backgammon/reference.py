"""The reference positions with their figures, and finding the one that a board truly matches."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from functools import cache

from trainer.backgammon.analysis import Chances, CubeAnalysis, Method
from trainer.backgammon.features import HOME, anchors, buried, points_made
from trainer.backgammon.formats.ids import parse_position
from trainer.backgammon.position import BAR, OFF, Board, pips
from trainer.backgammon.reference_file import reference_rows

SAME_CHANCE = 0.03
SAME_RACE = 4
"""In pips."""
_MIDPOINT, _OUTFIELD = 13, range(7, 13)


class Series(StrEnum):
    ROLLS = "rolls"
    CLOSE_OUT = "close-out"
    ON_THE_BAR = "on-the-bar"
    FIVE_POINT = "5-point"
    FOUR_POINT = "4-point"
    BAR_POINT = "bar-point"
    LOW_ANCHOR = "low-anchor"
    BACKGAME = "backgame"
    BLITZ = "blitz"


HOLDING_GAMES = (Series.FIVE_POINT, Series.FOUR_POINT, Series.BAR_POINT)


@dataclass(frozen=True, slots=True)
class Reference:
    key: str
    series: Series
    title: str
    label: str
    """What tells it from the rest of its series: "5 off"."""
    analysis: CubeAnalysis
    """For money, with the cube in the centre."""


@cache
def references() -> tuple[Reference, ...]:
    return tuple(map(_read, reference_rows()))


def _read(row: dict[str, str]) -> Reference:
    analysis = CubeAnalysis(
        parse_position(row["xgid"]),
        Chances(*map(float, row["chances"].split())),
        float(row["no_double"]),
        float(row["double_take"]),
        Method(row["method"]),
        row["solver"],
    )
    series = Series(row["series"])
    return Reference(row["key"], series, row["title"], row["label"], analysis)


def close_match(board: Board, win: float) -> Reference | None:
    """A looser likeness predicts no better than a constant, so there is usually none."""
    alike = (
        each
        for each in references()
        if abs(each.analysis.chances.win - win) <= SAME_CHANCE and _is_like(board, each)
    )
    return min(alike, key=lambda each: abs(_lead(each.analysis.position.board) - _lead(board)), default=None)


def _is_like(board: Board, reference: Reference) -> bool:
    model, own, other = reference.analysis.position.board, board.roller, board.opponent
    if reference.series in (Series.CLOSE_OUT, Series.ON_THE_BAR):
        is_closed = len(points_made(own)) == len(HOME) and not own[OFF] and not any(own[_MIDPOINT + 1 :])
        stragglers = sum(other[HOME.stop : BAR])
        return (
            is_closed
            and not stragglers
            and (other[BAR], other[OFF]) == (model.opponent[BAR], model.opponent[OFF])
        )
    if reference.series in HOLDING_GAMES:
        same_anchor = anchors(other) == anchors(model.opponent) and sum(other[_MIDPOINT + 1 :]) == 2
        is_tidy = own[_MIDPOINT] >= 2 and own[8] >= 2 and not any(own[_MIDPOINT + 1 :])
        has_blots = any(own[point] == 1 for point in _OUTFIELD)
        same_race = abs(_lead(board) - _lead(model)) <= SAME_RACE
        return same_anchor and is_tidy and not has_blots and same_race and buried(other) <= 2
    return False


def _lead(board: Board) -> int:
    return pips(board.opponent) - pips(board.roller)
