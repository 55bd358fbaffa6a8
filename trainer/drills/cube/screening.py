"""Boards from self-play, with cheap estimates that pick the few worth a full analysis."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from random import Random

from trainer.backgammon import bearoff
from trainer.backgammon.analysis import Chances
from trainer.backgammon.engine import Engine, Equities, Outlook
from trainer.backgammon.position import Board, Owner, Position, Score
from trainer.backgammon.position_types import position_type
from trainer.backgammon.selfplay import play_game

# Outside these winning chances no score makes a cube decision of it.
LEAST_CHANCE, MOST_CHANCE = 0.4, 0.98
# One roll of look-ahead undervalues waiting by about this much, measured against full analyses.
WAITING_BIAS = 0.04


class PlayedBoard:
    def __init__(self, engine: Engine, board: Board, chances: Chances, highest_cube: int) -> None:
        self.board = board
        self.highest_cube = highest_cube
        self.kind = position_type(board)
        self._engine = engine
        self._chances = chances

    def at(self, score: Score | None, cube: int) -> Position:
        return Position(self.board, score, cube, Owner.CENTRE if cube == 1 else Owner.ROLLER)

    def static_equities(self, position: Position) -> Equities:
        """The chances alone say too little of the last few rolls, so there it looks ahead at once."""
        if bearoff.applies(position):
            return self.one_roll_equities(position)
        return self._engine.static_equities(position, self._chances)

    def one_roll_equities(self, position: Position) -> Equities:
        no_double, double_take = self._engine.one_roll_equities(position, self._outlook)
        return Equities(no_double + WAITING_BIAS, double_take)

    @cached_property
    def _outlook(self) -> Outlook:
        return self._engine.outlook(self.board)


class Games:
    """Games played as they are needed and then kept, so that a second search need not play them again."""

    def __init__(self, engine: Engine, rng: Random) -> None:
        self._engine = engine
        self._rng = rng
        self._played: list[list[PlayedBoard]] = []

    def boards(self, games: int) -> Iterator[PlayedBoard]:
        for number in range(games):
            if number == len(self._played):
                self._played.append(self._play())
            yield from self._played[number]

    def _play(self) -> list[PlayedBoard]:
        boards = [
            PlayedBoard(self._engine, moment.board, moment.chances, moment.highest_cube)
            for moment in play_game(self._engine, self._rng)
            if LEAST_CHANCE < moment.chances.win < MOST_CHANCE
        ]
        # In order of play, the search would always stop at the opening.
        self._rng.shuffle(boards)
        return boards
