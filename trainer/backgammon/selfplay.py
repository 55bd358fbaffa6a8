"""Games that the engine plays against itself, as a source of boards that look like real ones."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

import numpy as np

from trainer.backgammon.analysis import DOUBLE_PASS, Equities
from trainer.backgammon.lookahead import pruner
from trainer.backgammon.lookahead.boards import (
    Boards,
    Floats,
    best_of_each,
    flipped,
    legal_plays,
    to_rows,
    to_sides,
)
from trainer.backgammon.lookahead.tree import MONEY, Evaluate, static_equities, swapped
from trainer.backgammon.match_equity import Stakes
from trainer.backgammon.position import OPENING_BOARD, Board, Owner, Score, Terms

# A turn takes about as long for one game as for ten, so this share of the games is left unfinished.
UNFINISHED = 0.22
# Real players miss about half their doubles, and make some that are a little early or barely a take.
MISSES_ALLOWED = 1
CLEAR_DOUBLE = 0.02
WORST_DOUBLE_MADE = 0.1
WORST_TAKE_MADE = 0.1
# At 2-away, 2-away, either player doubles as soon as he has a market loser.
TURNS_UNDOUBLED_AT_TWO_ALL = 6


class Limit(NamedTuple):
    """Where a game is left off."""

    turns: int = 200
    chance: float = 0.98
    """Either player's. A game that is more one-sided than the default holds no more decisions."""


WHOLE_GAME = Limit()


@dataclass(frozen=True, slots=True, eq=False)
class Game:
    """The board before each roll after the opening one, with the chances of the player on roll."""

    boards: Boards
    chances: Floats

    def board(self, turn: int) -> Board:
        return Board(*to_sides(self.boards[turn]))

    def reaches(self, turn: int, terms: Terms) -> bool:
        """Whether players who handle the cube fairly well could have it as the terms say by this turn."""
        if terms.score == Score(2, 2) and turn >= TURNS_UNDOUBLED_AT_TWO_ALL:
            return False
        scores = (terms.score, terms.score and terms.score.swapped())
        cubes = [1 << level for level in range(terms.cube.bit_length())]
        before = [
            terms._replace(score=score, cube=cube, owner=Owner.ROLLER if cube > 1 else Owner.CENTRE)
            for cube in cubes
            for score in scores
        ]
        equities = dict(zip(before, static_equities(self.boards, self.chances, before), strict=True))
        # The fewest doubles missed on the way to each value of the cube. Its owners must have alternated.
        misses = dict.fromkeys(cubes, MISSES_ALLOWED + 1) | {1: 0}
        for earlier in range(turn):
            seat = (turn - earlier) % 2
            for level, cube in reversed(list(enumerate(cubes))):
                holds_it = seat == (len(cubes) - 1 - level) % 2
                then = before[2 * level + seat]
                if (holds_it or cube == 1) and Stakes(then.score).can_use(cube):
                    if holds_it and cube < terms.cube and _may_be_doubled_and_taken(equities[then][earlier]):
                        misses[2 * cube] = min(misses[2 * cube], misses[cube])
                    misses[cube] += _misses_in_waiting(then, equities[then][earlier])
        return misses[terms.cube] <= MISSES_ALLOWED


def _may_be_doubled_and_taken(equities: Equities) -> bool:
    return equities.no_double - WORST_DOUBLE_MADE <= equities.double_take <= DOUBLE_PASS + WORST_TAKE_MADE


def _misses_in_waiting(terms: Terms, equities: Equities) -> int:
    """Nobody overlooks a double that risks nothing, or a clear pass."""
    cashes = equities.no_double < DOUBLE_PASS < equities.double_take - WORST_TAKE_MADE
    if cashes or Stakes(terms.score).doubles_free(terms.cube):
        return MISSES_ALLOWED + 1
    return int(min(equities.double_take, DOUBLE_PASS) - equities.no_double > CLEAR_DOUBLE)


def play_games(evaluate: Evaluate, count: int, rng: Random, limit: Limit = WHOLE_GAME) -> list[Game]:
    """Played side by side for money, with no cube and no look-ahead."""
    numbers, boards, chances = map(np.concatenate, zip(*_turns(evaluate, count, rng, limit), strict=True))
    return [Game(boards[numbers == game], chances[numbers == game]) for game in range(count)]


def _turns(
    evaluate: Evaluate, count: int, rng: Random, limit: Limit
) -> Iterator[tuple[np.ndarray, Boards, Floats]]:
    """The numbers of the games still going, with their boards and chances."""
    numbers, boards = np.arange(count), np.repeat(to_rows([OPENING_BOARD]), count, axis=0)
    faces = range(1, 7)
    for turn in range(limit.turns):
        dice = [rng.choices(faces, k=2) if turn else rng.sample(faces, 2) for _ in numbers]
        plays = pruner.promising(legal_plays(boards, -np.sort(-np.array(dice))))
        outcomes = evaluate(plays.boards)
        best = best_of_each(plays.turns, outcomes @ MONEY)
        boards, chances = flipped(plays.boards[best]), swapped(outcomes[best])
        going = abs(chances[:, 0] - 0.5) < limit.chance - 0.5
        if going.sum() <= count * UNFINISHED:
            return
        numbers, boards = numbers[going], boards[going]
        yield numbers, boards, chances[going]
