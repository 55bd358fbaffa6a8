"""Janowski's model of the cube, as in cube_model.py, for many boards under many terms at once.

Every worth is the first roller's, in match-winning chance or in points, by [terms, board]. Level 0 is the
cube as it stands, and each level above it is one more double.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from trainer.backgammon.cube_model import EFFICIENCY
from trainer.backgammon.lookahead.boards import WIDTH, Boards, Floats, flipped, in_contact
from trainer.backgammon.match_equity import Stakes
from trainer.backgammon.position import Owner, Terms

Flags = NDArray[np.bool_]

# A double now, a redouble after the roll and another after the reply reach level 3.
_LEAST_LEVELS = 4
_TINY = 1e-12


class CubeState(NamedTuple):
    level: int
    owner: Owner
    """At level 0 always the centre: who may turn that cube is part of the terms."""

    def doubled_to(self, taker: Owner) -> CubeState:
        return CubeState(self.level + 1, taker)


UNDOUBLED = CubeState(0, Owner.CENTRE)
TAKEN = UNDOUBLED.doubled_to(Owner.OPPONENT)

Worth = Callable[[CubeState], Floats]


class CubeLevels(NamedTuple):
    """What is at stake and who has a use for the cube, by [level, terms, ...]."""

    wins: Floats
    """The worth of a single win, a gammon and a backgammon."""
    losses: Floats
    roller_can: Flags
    opponent_can: Flags
    opponent_doubles_free: Flags
    money: Flags
    beavers: Flags

    def equity(self, worth: Floats) -> Floats:
        """Normalised to the cube as it stands."""
        win, loss = self.wins[0, :, :1], self.losses[0, :, :1]
        return (2 * worth - win - loss) / (win - loss)

    def on_rollers_turn(self, rolling: Worth, state: CubeState) -> Floats:
        """Before the roller decides on the cube, from the worths once he has decided."""
        if state.owner is Owner.OPPONENT:
            return rolling(state)
        taken = rolling(state.doubled_to(Owner.OPPONENT))
        taken = np.where(self.beavers & (taken < 0), 2 * taken, taken)
        doubled = np.minimum(taken, self.wins[state.level, :, :1])
        return np.where(self.roller_can[state.level], np.maximum(rolling(state), doubled), rolling(state))

    def on_opponents_turn(self, rolling: Worth, state: CubeState) -> Floats:
        if state.owner is Owner.ROLLER:
            return rolling(state)
        taken = rolling(state.doubled_to(Owner.ROLLER))
        taken = np.where(self.beavers & (taken > 0), 2 * taken, taken)
        doubled = np.maximum(taken, self.losses[state.level, :, :1])
        return np.where(self.opponent_can[state.level], np.minimum(rolling(state), doubled), rolling(state))


@lru_cache(maxsize=64)
def cube_levels(terms: tuple[Terms, ...]) -> CubeLevels:
    height = max(_LEAST_LEVELS, *(_dead_level(each) + 1 for each in terms))
    table = np.array([[_level(each, level) for each in terms] for level in range(height)])
    flags = table[..., 6:, None] > 0
    money = np.array([[each.score is None] for each in terms])
    beavers = money & [[each.beavers] for each in terms]
    return CubeLevels(
        table[..., :3], table[..., 3:6], flags[:, :, 0], flags[:, :, 1], flags[:, :, 2], money, beavers
    )


def _dead_level(terms: Terms) -> int:
    longest = max(terms.score.away, terms.score.opponent_away) if terms.score else 0
    return next(level for level in count() if terms.cube << level >= longest)


@lru_cache(maxsize=1024)
def _level(terms: Terms, level: int) -> Sequence[float]:
    stakes, cube = Stakes(terms.score), terms.cube << level
    owner = Owner.CENTRE if level else terms.owner
    sizes = (1, 2, 3) if level or terms.gammons_count else (1, 1, 1)
    opponent_can = owner is not Owner.ROLLER and stakes.swapped().can_use(cube)
    return (
        *(stakes.win(size * cube) for size in sizes),
        *(stakes.loss(size * cube) for size in sizes),
        owner is not Owner.OPPONENT and stakes.can_use(cube),
        opponent_can,
        opponent_can and stakes.swapped().doubles_free(cube),
    )


def efficiency(boards: Boards) -> Floats:
    """The cube is less efficient in a race, and the more so the shorter it is."""
    both = np.maximum(boards, 0) + np.maximum(flipped(boards), 0)
    pips = both[:, :WIDTH] @ np.arange(WIDTH) / 2
    return np.where(in_contact(boards), EFFICIENCY, np.clip(0.55 + 0.00125 * pips, 0.6, 0.7))


class StaticWorth:
    """The worth of boards with no look-ahead, from the roller's cubeless chances on each."""

    def __init__(self, levels: CubeLevels, chances: Floats, efficiencies: Floats) -> None:
        self._levels = levels
        self._efficiencies = efficiencies
        self._known: dict[CubeState, Floats] = {}
        self._win = chances[:, 0]
        self._won = levels.wins @ _result_shares(self._win, chances[:, 1], chances[:, 2])
        self._lost = levels.losses @ _result_shares(1 - self._win, chances[:, 3], chances[:, 4])
        # With a live cube the worth runs straight from (take point, floor) to (cash point, ceiling).
        # For a player with no use for the cube, that end is a chance of 0 or 1.
        self._floor = np.where(levels.opponent_can, levels.losses[..., :1], self._lost)
        self._ceiling = np.where(levels.roller_can, levels.wins[..., :1], self._won)
        self._take_points, self._cash_points = self._turning_points()

    def __call__(self, state: CubeState) -> Floats:
        if state not in self._known:
            dead = self._dead(state)
            self._known[state] = dead + self._efficiencies * (self._live(state) - dead)
        return self._known[state]

    def _turning_points(self) -> tuple[Floats, Floats]:
        """A player cashes where the other's live worth, with the cube a level up, equals passing."""
        levels, won, lost = self._levels, self._won, self._lost
        takes, cashes = np.zeros_like(won), np.ones_like(won)
        # For money the redoubles never end; these are their limits.
        size_won, size_lost = won[1] / levels.wins[1, :, :1], lost[1] / (levels.losses[1, :, :1] - _TINY)
        swing = size_won + size_lost + 0.5
        money_take, money_cash = (size_lost - 0.5) / swing, (size_lost + 1) / swing
        for level in reversed(range(len(won))):
            take, cash = money_take, money_cash
            if (up := level + 1) < len(won):
                rise = (levels.wins[level, :, :1] - self._floor[up]) / (won[up] - self._floor[up] + _TINY)
                cash = np.where(levels.money, cash, takes[up] + (1 - takes[up]) * rise)
                rise = (levels.losses[level, :, :1] - lost[up]) / (self._ceiling[up] - lost[up] + _TINY)
                take = np.where(levels.money, take, cashes[up] * rise)
            np.copyto(takes[level], take, where=levels.opponent_can[level])
            np.copyto(cashes[level], cash, where=levels.roller_can[level])
        return takes, cashes

    def _played_out(self, level: int) -> Floats:
        return np.asarray(self._lost[level] + self._win * (self._won[level] - self._lost[level]))

    def _dead(self, state: CubeState) -> Floats:
        """The roller's free double is left out: with it, waiting comes out up to 0.11 too good."""
        undoubled, free = self._played_out(state.level), self._levels.opponent_doubles_free[state.level]
        if state.owner is Owner.ROLLER or not free.any():
            return undoubled
        doubled = np.maximum(self._played_out(state.level + 1), self._levels.losses[state.level, :, :1])
        return np.where(free, np.minimum(undoubled, doubled), undoubled)

    def _live(self, state: CubeState) -> Floats:
        level, win = state.level, self._win
        lost, won = self._lost[level], self._won[level]
        take, floor = (
            (0, lost) if state.owner is Owner.ROLLER else (self._take_points[level], self._floor[level])
        )
        cash, ceiling = (
            (1, won) if state.owner is Owner.OPPONENT else (self._cash_points[level], self._ceiling[level])
        )
        live: Floats = floor + (ceiling - floor) * np.minimum(
            np.maximum(win - take, 0) / (cash - take + _TINY), 1
        )
        if state.owner is not Owner.ROLLER:
            live += (lost - floor) * np.maximum(1 - win / (take + _TINY), 0)
        if state.owner is not Owner.OPPONENT:
            live += (won - ceiling) * np.maximum(1 - (1 - win) / (1 - cash + _TINY), 0)
        return live


def _result_shares(wins: Floats, gammons: Floats, backgammons: Floats) -> Floats:
    """The shares of a player's wins that are single, gammons and backgammons."""
    wins = np.maximum(wins, _TINY)
    gammon = np.minimum(gammons / wins, 1)
    backgammon = np.minimum(backgammons / wins, gammon)
    return np.stack([1 - gammon, gammon - backgammon, backgammon])
