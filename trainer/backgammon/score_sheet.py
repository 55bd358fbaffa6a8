"""All the numbers of one score and cube, for one player. A figure with no meaning there is None."""

from __future__ import annotations

from dataclasses import dataclass

from trainer.backgammon.analysis import TIE
from trainer.backgammon.cube_model import CubeModel
from trainer.backgammon.equity_table import BeyondTableError, EquityTable
from trainer.backgammon.match_equity import (
    Stakes,
    dead_take_point,
    gammon_value,
    gin_gammon_share,
    gin_lost_share,
    has_free_drop,
    stake_after_take,
)
from trainer.backgammon.position import OPENING_BOARD, ImpossibleScoreError, Owner, Position, Score


@dataclass(frozen=True, slots=True)
class TakePoints:
    """For a game with no gammons."""

    dead: float
    """Ignoring redoubles, even automatic ones."""
    live: float
    """With fully efficient redoubles."""
    typical: float
    """With redoubles of ordinary efficiency."""


@dataclass(frozen=True, slots=True)
class DoublingPoints:
    """For a game with no gammons."""

    last_roll: float
    typical: float
    cash_point: float


@dataclass(frozen=True, slots=True)
class BluffShares:
    gin_lost: float
    gin_gammon: float
    even_race: float | None
    """None where doubling an even race is right anyway."""


@dataclass(frozen=True, slots=True)
class ScoreSheet:
    mwc: float | None
    take_point: TakePoints | None
    window: DoublingPoints | None
    bluff: BluffShares | None
    gammon_value: float | None
    opponent_gammon_value: float | None
    automatic_redouble: bool
    """Whether the player, having taken, should send the cube straight back."""
    free_drop: bool


def stakes_at(away: int, opponent_away: int, post_crawford: bool, table: EquityTable) -> Stakes:
    """As a player gives a score: 1-away is the Crawford game unless he says that it is over."""
    at_match_point = 1 in (away, opponent_away)
    table.require(max(away, opponent_away))
    score = Score(away, opponent_away, crawford=at_match_point and not post_crawford)
    if post_crawford and not at_match_point:
        raise ImpossibleScoreError("it cannot be after the Crawford game: neither player is 1-away")
    return Stakes(score, table)


def holder_of(cube: int) -> Owner:
    """Where the cube is when the player may turn it."""
    return Owner.CENTRE if cube == 1 else Owner.ROLLER


def score_sheet(stakes: Stakes, cube: int) -> ScoreSheet:
    Position(OPENING_BOARD, stakes.score, cube, holder_of(cube))  # Refuses a cube that the score cannot have.
    model = CubeModel(stakes)
    may_be_doubled, may_double = stakes.swapped().can_use(cube), stakes.can_use(cube)
    return ScoreSheet(
        mwc=stakes.table.chance(stakes.score) if stakes.score else None,
        take_point=_take_points(model, cube) if may_be_doubled else None,
        window=_doubling_points(model, cube) if may_double else None,
        bluff=_bluff_shares(model, cube) if may_double else None,
        gammon_value=_gammon_value(stakes, cube),
        opponent_gammon_value=_gammon_value(stakes.swapped(), cube),
        automatic_redouble=may_be_doubled and stakes.doubles_free(2 * cube),
        free_drop=has_free_drop(stakes, cube),
    )


def _take_points(model: CubeModel, cube: int) -> TakePoints:
    return TakePoints(
        dead_take_point(model.stakes, cube), model.live_take_point(cube), model.take_point(cube)
    )


def _doubling_points(model: CubeModel, cube: int) -> DoublingPoints:
    window = model.window(cube, holder_of(cube))
    stake = stake_after_take(model.stakes.swapped(), cube)
    last_roll = model.doubling_wager(cube, holder_of(cube), stake).break_even
    return DoublingPoints(last_roll, window.doubling_point, window.cash_point)


def _bluff_shares(model: CubeModel, cube: int) -> BluffShares:
    stakes = model.stakes
    waiting, taken = model.worth(cube, holder_of(cube))(0.5), model.worth(2 * cube, Owner.OPPONENT)(0.5)
    is_bluff = stakes.to_equity(taken, cube) < stakes.to_equity(waiting, cube) - TIE
    even_race = (waiting - taken) / (stakes.win(cube) - taken) if is_bluff else None
    return BluffShares(gin_lost_share(stakes, cube), gin_gammon_share(stakes, cube), even_race)


def _gammon_value(stakes: Stakes, cube: int) -> float | None:
    try:
        return gammon_value(stakes, cube)
    except BeyondTableError:
        # The Crawford game leads to post-Crawford scores, which not every table has.
        return None
