"""Janowski's model of the cube: a mix of a cube that is never turned and one turned at the perfect moment.

It screens and explains. It knows nothing of how much the next roll can change, so it never grades a board.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from trainer import __version__
from trainer.backgammon.analysis import TIE, Chances, CubeAnalysis, Method
from trainer.backgammon.match_equity import Stakes, Wager
from trainer.backgammon.position import Owner, Position

EFFICIENCY = 0.68
SOLVER = f"cube model {__version__}"
_HALVINGS = 32

Curve = Callable[[float], float]
"""A worth, by winning chance."""

Corners = list[tuple[float, float]]
"""A line of straight pieces, as (winning chance, worth) from a chance of 0 to one of 1."""


class Gammons(NamedTuple):
    """The shares of one player's wins that are gammons (backgammons included) and backgammons."""

    gammon: float = 0.0
    backgammon: float = 0.0

    @classmethod
    def of(cls, chances: Chances) -> Gammons:
        if chances.win <= 0:
            return cls()
        return cls(min(chances.win_gammon / chances.win, 1), min(chances.win_backgammon / chances.win, 1))

    def average(self, worth: Callable[[int], float], cube: int) -> float:
        shares = (1 - self.gammon, self.gammon - self.backgammon, self.backgammon)
        return sum(share * worth(size * cube) for size, share in enumerate(shares, 1) if share)


NO_GAMMONS = Gammons()


@dataclass(frozen=True, slots=True)
class CubeModel:
    """One kind of game for the roller, at any winning chance. Worth is in the unit of its stakes."""

    stakes: Stakes
    wins: Gammons = NO_GAMMONS
    losses: Gammons = NO_GAMMONS
    efficiency: float = EFFICIENCY
    jacoby: bool = False

    @classmethod
    def of(cls, position: Position, chances: Chances) -> CubeModel:
        jacoby = position.jacoby and position.score is None
        return cls(Stakes(position.score), Gammons.of(chances), Gammons.of(chances.swapped()), jacoby=jacoby)

    def swapped(self) -> CubeModel:
        return CubeModel(self.stakes.swapped(), self.losses, self.wins, self.efficiency, self.jacoby)

    def ends(self, cube: int, owner: Owner) -> tuple[float, float]:
        """The average loss and the average win, gammons weighed in."""
        if self.jacoby and owner is Owner.CENTRE:
            return self.stakes.loss(cube), self.stakes.win(cube)
        return self.losses.average(self.stakes.loss, cube), self.wins.average(self.stakes.win, cube)

    def played_out(self, cube: int, owner: Owner) -> Curve:
        """The worth of the game if nobody doubles again."""
        average_loss, average_win = self.ends(cube, owner)
        return lambda win: average_loss + win * (average_win - average_loss)

    def dead(self, cube: int, owner: Owner) -> Curve:
        """Played out, except that a double which costs nothing is made at once, and passed if need be."""
        undoubled = self.played_out(cube, owner)
        if owner is not Owner.OPPONENT and self.stakes.doubles_free(cube):
            taken, passed = self.played_out(2 * cube, Owner.OPPONENT), self.stakes.win(cube)
            return lambda win: max(undoubled(win), min(taken(win), passed))
        if owner is not Owner.ROLLER and self.stakes.swapped().doubles_free(cube):
            taken, passed = self.played_out(2 * cube, Owner.ROLLER), self.stakes.loss(cube)
            return lambda win: min(undoubled(win), max(taken(win), passed))
        return undoubled

    def live(self, cube: int, owner: Owner) -> Corners:
        """The worth of the game if every double comes exactly at the cash point."""
        average_loss, average_win = self.ends(cube, owner)
        corners = [(0.0, average_loss)]
        if owner is not Owner.ROLLER and self.stakes.swapped().can_use(cube):
            corners.append((self.live_take_point(cube), self.stakes.loss(cube)))
        if owner is not Owner.OPPONENT and self.stakes.can_use(cube):
            corners.append((1 - self.swapped().live_take_point(cube), self.stakes.win(cube)))
        return [*corners, (1.0, average_win)]

    def live_take_point(self, cube: int) -> float:
        """The chance needed to take a double from `cube` if every redouble is fully efficient."""
        if self.stakes.score is None:
            # For money the redoubles never end; this is their limit.
            average_loss, average_win = self.ends(1, Owner.ROLLER)
            return (-average_loss - 0.5) / (average_win - average_loss + 0.5)
        inverse = [(worth, win) for win, worth in self.live(2 * cube, Owner.ROLLER)]
        return _along(inverse, self.stakes.loss(cube))

    def worth(self, cube: int, owner: Owner) -> Curve:
        """The cubeful worth of the game."""
        live, dead, share = self.live(cube, owner), self.dead(cube, owner), self.efficiency
        return lambda win: share * _along(live, win) + (1 - share) * dead(win)

    def take_point(self, cube: int) -> float:
        """The chance needed to take a double from `cube`, with gammons and the redouble."""
        taken, passed = self.worth(2 * cube, Owner.ROLLER), self.stakes.loss(cube)
        return _first(lambda win: taken(win) >= passed, 0, 1)

    def played_out_take_point(self, cube: int, stake: int) -> float:
        """The chance needed to take a double from `cube` that is played out for `stake`, with gammons."""
        (loss, win), passed = self.ends(stake, Owner.ROLLER), self.stakes.loss(cube)
        return Wager(passed - loss, win - passed).break_even

    def doubling_wager(self, cube: int, owner: Owner, stake: int) -> Wager:
        """A double that is taken and played out for `stake`, against no double."""
        loss, win = self.ends(cube, owner)
        doubled_loss, doubled_win = self.ends(stake, Owner.OPPONENT)
        return Wager(max(loss - doubled_loss, 0), max(doubled_win - win, 0))

    def window(self, cube: int, owner: Owner, halvings: int = _HALVINGS) -> Window:
        waiting, taken = self.worth(cube, owner), self.worth(2 * cube, Owner.OPPONENT)
        return Window.between(
            lambda win: self.stakes.to_equity(waiting(win), cube),
            lambda win: self.stakes.to_equity(taken(win), cube),
            halvings,
        )


class Window(NamedTuple):
    """The doubler's winning chances at which the right action changes."""

    doubling_point: float
    cash_point: float
    too_good_point: float
    """1 if the doubler is never too good."""

    @classmethod
    def between(cls, no_double: Curve, double_take: Curve, halvings: int = _HALVINGS) -> Window:
        """From the two normalised equities, each by winning chance."""
        cash_point = _first(lambda win: double_take(win) > 1, 0, 1, halvings)
        too_good_point = _first(lambda win: no_double(win) > 1 + TIE, 0, 1, halvings)
        top = min(cash_point, too_good_point)
        return cls(
            _first(lambda win: double_take(win) >= no_double(win) - TIE, 0, top, halvings),
            cash_point,
            too_good_point,
        )


def estimate(position: Position, chances: Chances, model: CubeModel | None = None) -> CubeAnalysis:
    """The model's view of a decision. Pass a model to use another table or efficiency."""
    model = model or CubeModel.of(position, chances)
    cube = position.cube

    def equity(played_for: int, owner: Owner) -> float:
        return model.stakes.to_equity(model.worth(played_for, owner)(chances.win), cube)

    double_take = equity(2 * cube, Owner.OPPONENT) if position.has_decision else None
    return CubeAnalysis(position, chances, equity(cube, position.owner), double_take, Method.ESTIMATE, SOLVER)


def _along(corners: Corners, x: float) -> float:
    """The height of a line of straight pieces at x."""
    for (left, low), (right, high) in pairwise(corners):
        if x <= right and left < right:
            return low + (high - low) * (x - left) / (right - left)
    return corners[-1][1]


def _first(holds: Callable[[float], bool], low: float, high: float, halvings: int = _HALVINGS) -> float:
    """Where something starts to hold that then goes on holding; `high` if it never does."""
    for _ in range(halvings):
        middle = (low + high) / 2
        low, high = (low, middle) if holds(middle) else (middle, high)
    return high
