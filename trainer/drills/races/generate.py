"""Finding a race that the count gets right, at a score that makes a clear problem of it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random

from trainer.backgammon.analysis import Chances, CubeAnalysis
from trainer.backgammon.cube_model import estimate
from trainer.backgammon.position import Board, Position, Terms, side
from trainer.backgammon.selfplay import Game, play_games
from trainer.drills.cube.answers import DOUBLE_AND_PASS, DOUBLE_AND_TAKE, NO_DOUBLE, Answer, AnswerSet, Band
from trainer.drills.races.listing import ROLLS
from trainer.drills.races.steps import counted_chance, skill_of, solvers_take_point, take_point
from trainer.drills.solvers import Solvers

RACE_ACTIONS = AnswerSet((NO_DOUBLE, DOUBLE_AND_TAKE, DOUBLE_AND_PASS), (1, 1, 1), player_on_roll=True)
"""With no gammon to play for, nobody is too good."""
MARGINS = {1: Band(0.1, 0.3), 2: Band(0.07, 0.12), 3: Band(0.05, 0.08)}
COUNT_IS_RIGHT = 0.03
"""In winning chance."""
_BATCHES, _GAMES_PER_BATCH, _ANALYSES = 8, 14, 25
_BEAR_OFFS = 300
_NO_GAMMONS = 0.005


def deal_race(
    skill: str, level: int, terms: Sequence[Terms], rng: Random, solvers: Solvers
) -> CubeAnalysis | None:
    """None if a bounded search finds none. A margin a level out is better than no problem."""
    answer, band, second_best = RACE_ACTIONS.draw(rng), MARGINS[level], None
    found = (
        _low_bear_offs(answer, terms, rng) if skill == ROLLS else _played(skill, answer, terms, rng, solvers)
    )
    for position in islice(found, _ANALYSES):
        analysis = solvers.cube(position)
        margin = answer.margin(*analysis.equities)
        if MARGINS[3].least <= margin <= MARGINS[1].most and _is_fair(analysis):
            if band.least <= margin <= band.most:
                return analysis
            second_best = second_best or analysis
    return second_best


def _low_bear_offs(answer: Answer, terms: Sequence[Terms], rng: Random) -> Iterator[Position]:
    """Constructed, because games seldom end with equal rolls and few misses."""
    for _ in range(_BEAR_OFFS):
        rolls = rng.randint(2, 6)
        sides = (
            Counter(rng.choices((1, 2, 3), (5, 4, 1), k=2 * rolls - rng.randint(0, 1))) for _ in range(2)
        )
        position = rng.choice(terms).on(Board(*map(side, sides)))
        if skill_of(position.board) == ROLLS and _count_suggests(answer, position):
            yield position


def _count_suggests(answer: Answer, position: Position) -> bool:
    by_count = estimate(position, Chances(counted_chance(position.board)))
    return 0.02 < answer.margin(*by_count.equities) < 0.35


def _played(
    skill: str, answer: Answer, terms: Sequence[Terms], rng: Random, solvers: Solvers
) -> Iterator[Position]:
    """Where the player's own method gives the answer wanted, and the cube could stand so."""
    for _ in range(_BATCHES):
        games = play_games(solvers.engine().evaluate, _GAMES_PER_BATCH, rng)
        turns = [(game, turn) for game in games for turn in _counted_turns(game, skill)]
        for game, turn in rng.sample(turns, len(turns)):
            board = game.board(turn)
            for each in rng.sample(terms, 3):
                if _count_suggests(answer, each.on(board)) and game.reaches(turn, each):
                    yield each.on(board)
                    break


def _counted_turns(game: Game, skill: str) -> Iterator[int]:
    for turn in reversed(range(len(game.boards))):
        board, chances = game.board(turn), Chances(*game.chances[turn])
        if board.has_contact:
            return
        is_open = 0.5 < chances.win < 0.92 and chances.win_gammon + chances.lose_gammon < _NO_GAMMONS
        if (
            is_open
            and skill_of(board) == skill
            and abs(counted_chance(board) - chances.win) <= COUNT_IS_RIGHT
        ):
            yield turn


def _is_fair(analysis: CubeAnalysis) -> bool:
    """Whether a player who takes every step rightly comes to the right reply."""
    counted, needed = counted_chance(analysis.position.board), take_point(analysis)
    if needed is None or abs(counted - analysis.chances.win) > COUNT_IS_RIGHT:
        return False
    # The usual take point allows for a redouble, which may be worth far more or less on this board.
    if abs(needed - solvers_take_point(analysis)) > COUNT_IS_RIGHT:
        return False
    return (1 - counted < needed) == analysis.action.passes
