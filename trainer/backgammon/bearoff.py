"""Exact cube decisions for bear-offs, with perfect checker play and cube action at the score."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from trainer import __version__
from trainer.backgammon.analysis import Chances, CubeAnalysis, Method
from trainer.backgammon.bearoff_rules import (
    HOME_POINTS,
    CubeStates,
    Home,
    Link,
    boards_to_come,
    home_board,
    to_side,
)
from trainer.backgammon.checker_play import ROLLS, Play
from trainer.backgammon.market import Continuation, Market
from trainer.backgammon.match_equity import Stakes
from trainer.backgammon.position import CHECKERS, Board, Position, Terms, rearmost
from trainer.errors import InputError

if TYPE_CHECKING:
    from trainer.backgammon.bearoff_sweep import Solution

# The work grows with the product of the two sides' counts. Six checkers on the 6-point can reach 924 boards,
# and fifteen on the 3-point 816.
MOST_BOARDS = 924
SOLVER = f"exact bear-off {__version__}"


def applies(position: Position) -> bool:
    """Whether all checkers are home, and few enough boards can follow."""
    sides = (position.board.roller, position.board.opponent)
    return all(
        rearmost(side) <= HOME_POINTS and boards_to_come(home_board(side)) <= MOST_BOARDS for side in sides
    )


def analyse(position: Position) -> CubeAnalysis:
    states, solution = _solved(position)
    stakes, worths = Stakes(position.score), solution.before_rolling
    no_double = stakes.to_equity(states.present.worth(worths), position.cube)
    double_take = stakes.to_equity(states.doubled.worth(worths), position.cube) if states.doubled else None
    chances = Chances.consistent(
        [worths[states.CUBELESS], states.win_gammon.worth(worths), 0, states.lose_gammon.worth(worths), 0]
    )
    return CubeAnalysis(position, chances, no_double, double_take, Method.EXACT, SOLVER)


def market(position: Position) -> Market:
    """The position must hold a decision."""
    states, solution = _solved(position)
    assert states.doubled
    stakes, board = Stakes(position.score), position.board

    def continuations(link: Link) -> list[Continuation]:
        found = []
        for dice in ROLLS:
            home, worths = solution.best_play(dice, link.state)
            play = Play.between((board.roller, board.opponent), (to_side(home), board.opponent), dice)
            equities = [stakes.to_equity(link.scale * each + link.offset, position.cube) for each in worths]
            found.append(Continuation(play, equities))
        return found

    return Market.of(continuations(states.present), continuations(states.doubled))


def _solved(position: Position) -> tuple[CubeStates, Solution]:
    if not applies(position):
        raise InputError(
            f"the exact solver needs a bear-off in which each side can reach {MOST_BOARDS} boards at most"
        )
    return _solve(position.board, position.terms)


@lru_cache(maxsize=8)
def _solve(board: Board, terms: Terms) -> tuple[CubeStates, Solution]:
    # The window's first picture only asks whether this solver applies.
    from trainer.backgammon.bearoff_sweep import solve

    roller, opponent = home_board(board.roller), home_board(board.opponent)
    states = CubeStates(terms, _risks_gammon(opponent), _risks_gammon(roller))
    return states, solve(roller, opponent, states)


def _risks_gammon(home: Home) -> bool:
    return len(home) == CHECKERS
