"""What can happen in a bear-off: the plays of each roll, and the states that the cube can reach."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from trainer.backgammon.checker_play import ROLLS
from trainer.backgammon.match_equity import Stakes
from trainer.backgammon.position import Owner, Side, Terms, side

HOME_POINTS = 6

Home = tuple[int, ...]
"""The point of each checker left, lowest first."""


def home_board(checkers: Side) -> Home:
    return tuple(point for point in range(1, HOME_POINTS + 1) for _ in range(checkers[point]))


def to_side(home: Home) -> Side:
    return side({point: home.count(point) for point in home})


def boards_to_come(home: Home) -> int:
    """How many boards have no checker further back than these are, from this one to the empty one."""
    by_highest_point = [1]
    for point in home:
        by_highest_point = list(accumulate(by_highest_point + [0] * (point + 1 - len(by_highest_point))))
    return sum(by_highest_point)


@lru_cache(maxsize=2048)
def _after_die(home: Home, die: int) -> tuple[Home, ...]:
    if not home or die > home[-1]:
        return (home[:-1],)
    return tuple(
        tuple(sorted(point for point in (*home[:moved], start - die, *home[moved + 1 :]) if point))
        for moved, start in enumerate(home)
        if start >= die and start not in home[:moved]
    )


class HomeBoards:
    """Every board that can follow one, numbered by pips from the empty one; the first board is the last."""

    def __init__(self, start: Home) -> None:
        homes, newest = {start}, {start}
        while newest:
            newest = {after for home in newest for after in _after_die(home, 1)} - homes
            homes |= newest
        self.homes = sorted(homes, key=lambda home: (sum(home), home))
        numbers = {home: number for number, home in enumerate(self.homes)}
        one = {
            die: [{numbers[after] for after in _after_die(home, die)} for home in self.homes]
            for die in range(1, 7)
        }
        two = {die: _in_turn(moves, moves) for die, moves in one.items()}
        self.plays = [
            _in_turn(two[high], two[high])
            if high == low
            else list(map(set.union, _in_turn(one[high], one[low]), _in_turn(one[low], one[high])))
            for high, low in ROLLS
        ]
        """Where each of ROLLS can lead from each board."""


def _in_turn(first: list[set[int]], second: list[set[int]]) -> list[set[int]]:
    return [{end for between in moves for end in second[between]} for moves in first]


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
    gammon_win: float
    gammon_loss: float
    doubles: dict[Owner, Double] = field(default_factory=dict)
    """By the player who can make it."""


class CubeStates:
    """The fewest states that cover every later turn of the cube.

    Without gammons, a cube that nobody can use needs no state of its own: its worth follows from the cubeless
    chance. For money, nor does a higher cube with the same owner: it only multiplies the worth.
    """

    CUBELESS = 0

    def __init__(self, terms: Terms, may_win_gammon: bool, may_lose_gammon: bool) -> None:
        self._terms = terms
        self._stakes = Stakes(terms.score)
        self._gammons = may_win_gammon or may_lose_gammon
        self._numbers: dict[tuple[int, Owner], int] = {}
        self.all = [CubeState(win=1, loss=0, gammon_win=1, gammon_loss=0)]
        never = Link(self.CUBELESS, scale=0)
        self.win_gammon = Link(self._add(CubeState(0, 0, 1, 0))) if may_win_gammon else never
        self.lose_gammon = Link(self._add(CubeState(0, 0, 0, -1)), scale=-1) if may_lose_gammon else never
        self.present = self._link(terms.cube, terms.owner)
        """The game as the cube stands."""
        self.doubled: Link | None = None
        """The game after the roller's double is taken, if he has a use for the cube."""
        if Owner.ROLLER in self._users(terms.cube, terms.owner):
            self.doubled = self._link(2 * terms.cube, Owner.OPPONENT)

    def _add(self, state: CubeState) -> int:
        self.all.append(state)
        return len(self.all) - 1

    def _users(self, cube: int, owner: Owner) -> list[Owner]:
        """The players who may turn this cube and could gain by it."""
        sides = {Owner.ROLLER: self._stakes, Owner.OPPONENT: self._stakes.swapped()}
        return [player for player in sides if owner in (player, Owner.CENTRE) and sides[player].can_use(cube)]

    def _link(self, cube: int, owner: Owner) -> Link:
        if self._stakes.score is None and cube > 1:
            return self._link(1, owner)._replace(scale=cube)
        win, loss = self._stakes.win(cube), self._stakes.loss(cube)
        users = self._users(cube, owner)
        if not users and not self._gammons:
            return Link(self.CUBELESS, scale=win - loss, offset=loss)
        if (cube, owner) not in self._numbers:
            gammon = 2 * cube if self._terms._replace(owner=owner).gammons_count else cube
            state = CubeState(win, loss, self._stakes.win(gammon), self._stakes.loss(gammon))
            self._numbers[cube, owner] = self._add(state)
            for player in users:
                taker, passed = (Owner.OPPONENT, win) if player is Owner.ROLLER else (Owner.ROLLER, loss)
                state.doubles[player] = Double(self._link(2 * cube, taker), passed)
        return Link(self._numbers[cube, owner])
