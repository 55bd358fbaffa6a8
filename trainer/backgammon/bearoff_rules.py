"""What can happen in a bear-off: the plays of each roll, and the states that the cube can reach."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from trainer.backgammon.match_equity import Stakes
from trainer.backgammon.position import Owner, Side

HOME_POINTS = 6
ROLLS = tuple(combinations_with_replacement(range(1, 7), 2))
ROLL_CHANCES = tuple((1 if low == high else 2) / 36 for low, high in ROLLS)

Home = tuple[int, ...]
"""The point of each checker left, lowest first."""


def home_board(side: Side) -> Home:
    return tuple(point for point in range(1, HOME_POINTS + 1) for _ in range(side[point]))


@cache
def _after_die(home: Home, die: int) -> frozenset[Home]:
    if not home or die > home[-1]:
        return frozenset({home[:-1]})
    return frozenset(
        tuple(sorted(point for point in (*home[:moved], start - die, *home[moved + 1 :]) if point))
        for moved, start in enumerate(home)
        if start >= die
    )


def _after_dice(home: Home, dice: Sequence[int]) -> set[Home]:
    homes = {home}
    for die in dice:
        homes = set().union(*(_after_die(each, die) for each in homes))
    return homes


def plays(home: Home, roll: tuple[int, int]) -> set[Home]:
    """Every way to play a roll."""
    if roll[0] == roll[1]:
        return _after_dice(home, roll * 2)
    return _after_dice(home, roll) | _after_dice(home, roll[::-1])


class Link(NamedTuple):
    """A worth that is a multiple of one state's worth, plus a constant."""

    state: int
    scale: float = 1.0
    offset: float = 0.0

    def worth(self, worths: Sequence[float]) -> float:
        return self.scale * worths[self.state] + self.offset


class Double(NamedTuple):
    taken: Link
    passed: float


@dataclass(slots=True)
class CubeState:
    """One value and owner of the cube. Every worth is the first roller's, whoever is on roll."""

    win: float
    loss: float
    doubles: dict[Owner, Double] = field(default_factory=dict)
    """By the player who can make it."""


class CubeStates:
    """The fewest states that cover every later turn of the cube.

    A cube that nobody can use needs no state of its own: its worth follows from the cubeless chance. For
    money, nor does a higher cube with the same owner: it only multiplies the worth.
    """

    CUBELESS = 0

    def __init__(self, stakes: Stakes, cube: int, owner: Owner) -> None:
        self._stakes = stakes
        self._numbers: dict[tuple[int, Owner], int] = {}
        self.all = [CubeState(win=1.0, loss=0.0)]
        self.present = self._link(cube, owner)
        """The game as the cube stands."""
        self.doubled: Link | None = None
        """The game after the roller's double is taken, if he has a use for the cube."""
        if Owner.ROLLER in self._users(cube, owner):
            self.doubled = self._link(2 * cube, Owner.OPPONENT)

    def _users(self, cube: int, owner: Owner) -> list[Owner]:
        """The players who may turn this cube and could gain by it."""
        sides = {Owner.ROLLER: self._stakes, Owner.OPPONENT: self._stakes.swapped()}
        return [player for player in sides if owner in (player, Owner.CENTRE) and sides[player].can_use(cube)]

    def _link(self, cube: int, owner: Owner) -> Link:
        if self._stakes.score is None and cube > 1:
            return self._link(1, owner)._replace(scale=cube)
        win, loss = self._stakes.win(cube), self._stakes.loss(cube)
        users = self._users(cube, owner)
        if not users:
            return Link(self.CUBELESS, scale=win - loss, offset=loss)
        if (cube, owner) not in self._numbers:
            self._numbers[cube, owner] = len(self.all)
            state = CubeState(win, loss)
            self.all.append(state)
            for player in users:
                taker, passed = (Owner.OPPONENT, win) if player is Owner.ROLLER else (Owner.ROLLER, loss)
                state.doubles[player] = Double(self._link(2 * cube, taker), passed)
        return Link(self._numbers[cube, owner])
