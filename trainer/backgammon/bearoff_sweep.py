"""Expectimax over every pair of home boards that a bear-off can reach, for all states of the cube at once.

A play lowers the mover's pips, so the roller's boards are solved from the lowest pip count up. For one pip
count, his own turns need only boards solved before, and the opponent's turns need only those turns.
"""

from __future__ import annotations

from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from trainer.backgammon.bearoff_rules import ROLL_CHANCES, ROLLS, CubeStates, Home, plays
from trainer.backgammon.position import Owner

Worths = NDArray[np.float64]
"""The first roller's worth, by the mover's board, the state of the cube and the other board."""

_ALL_OFF = 0
_CHANCES = np.array(ROLL_CHANCES)
# Working on this many numbers at a time keeps them in the processor's cache.
_BATCH = 48_000


class _Level(NamedTuple):
    """The boards of one pip count, with the plays of each roll. Rolls with the same plays share a choice."""

    boards: slice
    nth_plays: list[NDArray[np.intp]]
    """The first play of every choice, then the second, and so on. The widest choices come first."""
    choices: NDArray[np.intp]
    """The choice that each board has with each roll."""


@lru_cache(maxsize=16)
def levels(start: Home) -> list[_Level]:
    """Every board that can follow `start`, numbered by pips from the empty one; `start` is the last."""
    options: dict[Home, list[set[Home]]] = {}
    waiting = {start}
    while waiting:
        home = waiting.pop()
        options[home] = [plays(home, roll) for roll in ROLLS]
        waiting |= {after for choice in options[home] for after in choice if after not in options}
    numbers = {
        home: number for number, home in enumerate(sorted(options, key=lambda home: (sum(home), home)))
    }

    def level(homes: list[Home]) -> _Level:
        by_roll = [
            [tuple(sorted(map(numbers.__getitem__, each))) for each in options[home]] for home in homes
        ]
        choices = sorted({choice for row in by_roll for choice in row}, key=len, reverse=True)
        places = {choice: place for place, choice in enumerate(choices)}
        return _Level(
            slice(numbers[homes[0]], numbers[homes[-1]] + 1),
            [np.array([choice[n] for choice in choices if len(choice) > n]) for n in range(len(choices[0]))],
            np.array([[places[choice] for choice in row] for row in by_roll]),
        )

    return [level(list(homes)) for pips, homes in groupby(numbers, key=sum) if pips]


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


def worth_before_rolling(roller: Home, opponent: Home, states: CubeStates) -> list[float]:
    """The roller's worth in each state of the cube, once he has chosen not to turn it."""
    own_levels, other_levels = levels(roller), levels(opponent)
    wins = np.array([[state.win] for state in states.all])
    losses = np.array([[state.loss] for state in states.all])
    opponent_to_act = np.empty((own_levels[-1].boards.stop, len(states.all), other_levels[-1].boards.stop))
    opponent_to_act[_ALL_OFF] = wins
    for own in own_levels[:-1]:
        roller_to_act = _turned(_with_cube(_roll(own, opponent_to_act, np.maximum), states, Owner.ROLLER))
        roller_to_act[_ALL_OFF] = losses
        opponent_rolling = np.zeros_like(roller_to_act)
        for other in other_levels:
            opponent_rolling[other.boards] = _roll(other, roller_to_act, np.minimum)
        opponent_to_act[own.boards] = _turned(_with_cube(opponent_rolling, states, Owner.OPPONENT))
    return [float(worth) for worth in _roll(own_levels[-1], opponent_to_act, np.maximum)[-1, :, -1]]
