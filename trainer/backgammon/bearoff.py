"""Exact cube decisions for short bear-offs, with perfect checker play and cube action at the score.

Both players have borne checkers off, so there are no gammons and the Jacoby rule changes nothing.
"""

from __future__ import annotations

from trainer import __version__
from trainer.backgammon.analysis import Chances, CubeAnalysis, Method
from trainer.backgammon.bearoff_rules import HOME_POINTS, CubeStates, home_board
from trainer.backgammon.cube_model import with_beaver
from trainer.backgammon.match_equity import Stakes
from trainer.backgammon.position import Position, rearmost
from trainer.errors import InputError

MOST_CHECKERS = 6
SOLVER = f"exact bear-off {__version__}"


def applies(position: Position) -> bool:
    """Whether each player has at most six checkers left, all of them home."""
    sides = (position.board.roller, position.board.opponent)
    return all(rearmost(side) <= HOME_POINTS and sum(side[1:]) <= MOST_CHECKERS for side in sides)


def analyse(position: Position) -> CubeAnalysis:
    if not applies(position):
        raise InputError(f"the exact solver needs a bear-off with at most {MOST_CHECKERS} checkers a side")
    # numpy is slow to load, and `applies` is asked far more often than this.
    from trainer.backgammon.bearoff_sweep import worth_before_rolling

    stakes, cube = Stakes(position.score), position.cube
    states = CubeStates(stakes, cube, position.owner)
    worths = worth_before_rolling(
        home_board(position.board.roller), home_board(position.board.opponent), states
    )
    no_double = stakes.to_equity(states.present.worth(worths), cube)
    double_take = None
    if states.doubled:
        double_take = with_beaver(position, stakes.to_equity(states.doubled.worth(worths), cube))
    chances = Chances(min(worths[CubeStates.CUBELESS], 1.0))
    return CubeAnalysis(position, chances, no_double, double_take, Method.EXACT, SOLVER)
