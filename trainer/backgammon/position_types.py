"""The kind of game that a board shows, by the rules of thumb that players name them with."""

from enum import StrEnum

from trainer.backgammon.position import BAR, Board, Side, pips, rearmost

HOME = range(1, 7)
OPPONENTS_HOME = range(19, 25)
MIDPOINT = 13
BACKGAME_DEFICIT = 50


class PositionType(StrEnum):
    BLITZ = "blitz"
    PRIME = "prime"
    HOLDING = "holding"
    BACKGAME = "backgame"
    MIDDLEGAME = "middlegame"
    RACE = "race"
    BEAROFF = "bearoff"


def position_type(board: Board) -> PositionType:
    if not board.has_contact:
        all_home = rearmost(board.roller) in HOME and rearmost(board.opponent) in HOME
        return PositionType.BEAROFF if all_home else PositionType.RACE
    for kind, shows in (
        (PositionType.BACKGAME, _plays_backgame),
        (PositionType.PRIME, _primes),
        (PositionType.BLITZ, _blitzes),
        (PositionType.HOLDING, _holds),
    ):
        if shows(board.roller, board.opponent) or shows(board.opponent, board.roller):
            return kind
    return PositionType.MIDDLEGAME


def _points_made(checkers: Side, points: range) -> int:
    return sum(checkers[point] >= 2 for point in points)


def _plays_backgame(player: Side, other: Side) -> bool:
    return _points_made(player, OPPONENTS_HOME) >= 2 and pips(player) - pips(other) >= BACKGAME_DEFICIT


def _primes(player: Side, other: Side) -> bool:
    """Five points of six in a row, not all in the home board, with a checker behind them."""
    trapped_on = BAR - rearmost(other)
    return any(_points_made(player, range(low, low + 6)) >= 5 for low in range(max(2, trapped_on + 1), 8))


def _blitzes(player: Side, other: Side) -> bool:
    """An attack, with builders in range, on an opponent who has no anchor."""
    if _points_made(other, OPPONENTS_HOME):
        return False
    targets = other[BAR] + sum(other[point] for point in OPPONENTS_HOME)
    under_fire = other[BAR] > 0 or targets >= 2
    return under_fire and sum(player[1:12]) >= 9 and _points_made(player, HOME) + other[BAR] >= 3


def _holds(player: Side, other: Side) -> bool:
    """An anchor against an opponent whose back checkers have escaped."""
    return _points_made(player, range(18, BAR)) > 0 and rearmost(other) <= MIDPOINT + 3
