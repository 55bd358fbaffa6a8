"""Boards from self-play with their static equities, which say cheaply which are worth a look-ahead."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random

from trainer.backgammon.analysis import Equities
from trainer.backgammon.engine import Engine
from trainer.backgammon.position import Board, Terms
from trainer.backgammon.position_types import PositionType, position_type
from trainer.backgammon.selfplay import WHOLE_GAME, Game, play_games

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

    def __init__(self, engine: Engine, terms: Iterable[Terms], rng: Random, turns: int = WHOLE_GAME) -> None:
        self._engine = engine
        self._terms = list(dict.fromkeys(terms))
        self._rng = rng
        self._turns = turns
        self._batches: list[list[PlayedBoard]] = []

    def batches(self, count: int) -> Iterator[list[PlayedBoard]]:
        for number in range(count):
            if number == len(self._batches):
                self._batches.append(list(self._play()))
            yield self._batches[number]

    def _play(self) -> Iterator[PlayedBoard]:
        count = GAMES_PER_BATCH if self._turns == WHOLE_GAME else OPENINGS_PER_BATCH
        for game in play_games(self._engine.evaluate, count, self._rng, self._turns):
            by_turn = zip(game.chances[:, 0].tolist(), *game.static_equities(self._terms), strict=True)
            for turn, (win, *static) in enumerate(by_turn):
                if win > LEAST_CHANCE:
                    yield PlayedBoard(game, turn, dict(zip(self._terms, static, strict=True)))


def varied(boards: Sequence[PlayedBoard], kinds: Collection[PositionType], rng: Random) -> list[PlayedBoard]:
    """Those of these kinds, shuffled so that a rare kind is as likely to come first as a common one."""
    counts = Counter(played.kind for played in boards)
    wanted = (played for played in boards if played.kind in kinds)
    return sorted(wanted, key=lambda played: rng.expovariate(1 / counts[played.kind]))
