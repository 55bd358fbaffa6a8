"""Expectimax over every pair of home boards that a bear-off can reach, for all states of the cube at once.

A play lowers the mover's pips, so the roller's boards are solved from the lowest pip count up. For one pip
count, his own turns need only boards solved before, and the opponent's turns need only those turns.
"""

from __future__ import annotations

from functools import lru_cache
from itertools import groupby, zip_longest
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from trainer.backgammon.bearoff_rules import CubeStates, Home, HomeBoards
from trainer.backgammon.checker_play import ROLLS, Dice, ways
from trainer.backgammon.position import CHECKERS, Owner

Worths = NDArray[np.float64]
"""The first roller's worth, by the mover's board, the state of the cube and the other board."""

_ALL_OFF = 0
_CHANCES = np.array([ways(dice) / 36 for dice in ROLLS])
# Working on this many numbers at a time keeps them in the processor's cache.
_BATCH = 48_000


class _Level(NamedTuple):
    """The boards of one pip count, with the plays of each roll. Rolls with the same plays share a choice."""

    boards: slice
    nth_plays: list[NDArray[np.intp]]
    """The first play of every choice, then the second, and so on. The widest choices come first."""
    choices: NDArray[np.intp]
    """The choice that each board has with each roll."""


class _Side(NamedTuple):
    homes: list[Home]
    levels: list[_Level]
    first_plays: list[list[int]]
    """Where each of ROLLS can lead from the first board."""


@lru_cache(maxsize=16)
def side_from(start: Home) -> _Side:
    boards = HomeBoards(start)

    def level(numbers: list[int]) -> _Level:
        by_roll = [[tuple(sorted(plays[number])) for plays in boards.plays] for number in numbers]
        choices = sorted({choice for row in by_roll for choice in row}, key=len, reverse=True)
        places = {choice: place for place, choice in enumerate(choices)}
        return _Level(
            slice(numbers[0], numbers[-1] + 1),
            [np.array([n for n in nth if n is not None]) for nth in zip_longest(*choices)],
            np.array([[places[choice] for choice in row] for row in by_roll]),
        )

    by_pips = groupby(range(1, len(boards.homes)), key=lambda number: sum(boards.homes[number]))
    levels = [level(list(numbers)) for _, numbers in by_pips]
    return _Side(boards.homes, levels, [sorted(plays[-1]) for plays in boards.plays])


def _roll(level: _Level, after_play: Worths, better: np.ufunc) -> Worths:
    """The worth of rolling on each board of a level: the best play of each roll, averaged."""
    flat = after_play.reshape(len(after_play), -1)
    first, *others = level.nth_plays
    averages = np.empty((len(level.choices), flat.shape[1]))
    width = max(1, _BATCH // len(first))
    for start in range(0, flat.shape[1], width):
        batch = flat[:, start : start + width]
        best = batch[first]
        for nth in others:
            wide_enough = best[: len(nth)]
            better(wide_enough, batch[nth], out=wide_enough)
        averages[:, start : start + width] = _CHANCES @ best[level.choices]
    return averages.reshape(-1, *after_play.shape[1:])


def _with_cube(rolling: Worths, states: CubeStates, mover: Owner) -> Worths:
    """The worth before the mover decides on the cube, and the other player on his reply."""
    better, worse = (np.maximum, np.minimum) if mover is Owner.ROLLER else (np.minimum, np.maximum)
    deciding = rolling.copy()
    for number, state in enumerate(states.all):
        if double := state.doubles.get(mover):
            taken = double.taken.scale * rolling[:, double.taken.state] + double.taken.offset
            deciding[:, number] = better(rolling[:, number], worse(taken, double.passed))
    return deciding


def _turned(worths: Worths) -> Worths:
    """With the two boards' axes exchanged."""
    return np.ascontiguousarray(worths.transpose(2, 1, 0))


class Solution(NamedTuple):
    states: CubeStates
    own: _Side
    before_rolling: list[float]
    """The roller's worth in each state of the cube, once he has chosen not to turn it."""
    after_play: Worths
    """By the roller's board and the state, before the opponent decides on the cube."""
    after_reply: Worths
    """By the roller's board, the state and the opponent's roll, which he has played as well as he can."""

    def best_play(self, dice: Dice, state: int) -> tuple[Home, list[float]]:
        """The board after the best play, and its worth after each reply with any redouble made first."""
        # Of plays that tie, show the one that takes most off.
        board = max(
            self.own.first_plays[ROLLS.index(dice)],
            key=lambda each: (round(self.after_play[each, state], 12), -len(self.own.homes[each])),
        )
        worth, by_reply = self.after_play[board, state], self.after_reply[board, state]
        double = self.states.all[state].doubles.get(Owner.OPPONENT)
        if double and worth < by_reply @ _CHANCES - 1e-12:
            by_reply = double.taken.scale * self.after_reply[board, double.taken.state] + double.taken.offset
            if by_reply @ _CHANCES < double.passed:
                by_reply = np.full(len(ROLLS), double.passed)
        return self.own.homes[board], by_reply.tolist()


def solve(roller: Home, opponent: Home, states: CubeStates) -> Solution:
    own, other = side_from(roller), side_from(opponent)
    wins = _final_worths([(state.win, state.gammon_win) for state in states.all], other.homes)
    losses = _final_worths([(state.loss, state.gammon_loss) for state in states.all], own.homes)
    opponent_to_act = np.empty((len(own.homes), len(states.all), len(other.homes)))
    opponent_to_act[_ALL_OFF] = wins
    after_reply = np.empty((len(own.homes), len(states.all), len(ROLLS)))
    after_reply[_ALL_OFF] = wins[:, -1:]
    replies = np.concatenate(other.first_plays)
    reply_starts = np.cumsum([0, *map(len, other.first_plays[:-1])])
    for level in own.levels[:-1]:
        roller_to_act = _turned(_with_cube(_roll(level, opponent_to_act, np.maximum), states, Owner.ROLLER))
        roller_to_act[_ALL_OFF] = losses[:, level.boards]
        after_reply[level.boards] = np.minimum.reduceat(roller_to_act[replies], reply_starts).T
        opponent_rolling = np.zeros_like(roller_to_act)
        for other_level in other.levels:
            opponent_rolling[other_level.boards] = _roll(other_level, roller_to_act, np.minimum)
        opponent_to_act[level.boards] = _turned(_with_cube(opponent_rolling, states, Owner.OPPONENT))
    before_rolling = _roll(own.levels[-1], opponent_to_act, np.maximum)[-1, :, -1].tolist()
    return Solution(states, own, before_rolling, opponent_to_act[..., -1].copy(), after_reply)


def _final_worths(results: list[tuple[float, float]], losers: list[Home]) -> Worths:
    """By the state and the loser's board, from each state's worth of a single game and of a gammon."""
    single, gammon = np.array(results, float).T[..., None]
    return np.asarray(np.where([len(home) == CHECKERS for home in losers], gammon, single))
