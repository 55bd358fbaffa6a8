"""Boards from self-play with their static equities, which say cheaply which are worth a look-ahead."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random

import numpy as np

from trainer.backgammon.analysis import Equities
from trainer.backgammon.engine import Engine
from trainer.backgammon.lookahead.tree import static_equities
from trainer.backgammon.position import Board, Terms
from trainer.backgammon.position_types import PositionType, position_type
from trainer.backgammon.selfplay import WHOLE_GAME, Game, Limit, play_games

GAMES_PER_BATCH = 14
OPENINGS_PER_BATCH = 60
# Below this winning chance no score makes a cube decision of it.
LEAST_CHANCE = 0.4


@dataclass(eq=False)
class PlayedBoard:
    game: Game
    turn: int
    static: dict[Terms, Equities]

    @cached_property
    def board(self) -> Board:
        return self.game.board(self.turn)

    @cached_property
    def kind(self) -> PositionType:
        return position_type(self.board)

    def arises(self, terms: Terms) -> bool:
        return self.game.reaches(self.turn, terms)


class Games:
    """Played a batch at a time as they are needed, and kept, so that a second search need not play again."""

    def __init__(
        self, engine: Engine, terms: Iterable[Terms], rng: Random, limit: Limit = WHOLE_GAME
    ) -> None:
        self._engine = engine
        self._terms = list(dict.fromkeys(terms))
        self._rng = rng
        self._limit = limit
        self._batches: list[list[PlayedBoard]] = []

    def batches(self, count: int) -> Iterator[list[PlayedBoard]]:
        for number in range(count):
            if number == len(self._batches):
                self._batches.append(list(self._play()))
            yield self._batches[number]

    def _play(self) -> Iterator[PlayedBoard]:
        count = GAMES_PER_BATCH if self._limit.turns == WHOLE_GAME.turns else OPENINGS_PER_BATCH
        games = play_games(self._engine.evaluate, count, self._rng, self._limit)
        # Valuing all their boards together takes little longer than valuing one game's.
        boards = np.concatenate([game.boards for game in games])
        chances = np.concatenate([game.chances for game in games])
        turns = [(game, turn) for game in games for turn in range(len(game.boards))]
        hopeful = np.flatnonzero(chances[:, 0] > LEAST_CHANCE)
        by_terms = static_equities(boards[hopeful], chances[hopeful], self._terms)
        for number, static in zip(hopeful.tolist(), zip(*by_terms, strict=True), strict=True):
            yield PlayedBoard(*turns[number], dict(zip(self._terms, static, strict=True)))


def varied(boards: Sequence[PlayedBoard], kinds: Collection[PositionType], rng: Random) -> list[PlayedBoard]:
    """Those of these kinds, shuffled so that a rare kind is as likely to come first as a common one."""
    counts = Counter(played.kind for played in boards)
    wanted = (played for played in boards if played.kind in kinds)
    return sorted(wanted, key=lambda played: rng.expovariate(1 / counts[played.kind]))
