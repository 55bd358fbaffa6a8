"""Games that the engine plays against itself, as a source of boards that look like real ones."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING

from trainer.backgammon.analysis import Chances
from trainer.backgammon.position import OPENING_BOARD, Board

if TYPE_CHECKING:
    from trainer.backgammon.engine import Engine

# The winning chance at which somebody might have doubled, at one score or another.
DOUBLING_CHANCE = 0.6


@dataclass(frozen=True, slots=True)
class Moment:
    """A board before the roll."""

    board: Board
    chances: Chances
    turns_played: int
    highest_cube: int
    """The largest cube that the roller could own by now, given how often the game has turned round."""


def play_game(engine: Engine, rng: Random) -> Iterator[Moment]:
    """Every turn of one game after the opening roll."""
    high, low = rng.sample(range(1, 7), 2)
    after = engine.play(OPENING_BOARD, (high, low))
    turns_played = 1
    own_cube = other_cube = 1
    while after:
        board, chances = after
        yield Moment(board, chances, turns_played, own_cube)
        if chances.win >= DOUBLING_CHANCE:
            other_cube = 2 * own_cube
        after = engine.play(board, (rng.randint(1, 6), rng.randint(1, 6)))
        own_cube, other_cube = other_cube, own_cube
        turns_played += 1
