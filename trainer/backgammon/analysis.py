"""What a solver says of a cube decision, from the side of the player who may double."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum

from trainer.backgammon.position import Position

DOUBLE_PASS = 1.0
# Equities this near are one number: the engine works in single precision.
TIE = 1e-5


class Method(StrEnum):
    EXACT = "exact"
    ENGINE = "engine"
    ESTIMATE = "estimate"


class Depth(StrEnum):
    """How hard the engine looks. It counts one ply more than GNU Backgammon does."""

    QUICK = "2ply"
    STANDARD = "3ply"
    DEEP = "4ply"
    ROLLOUT = "rollout"
    """360 games, each cut short after seven turns."""


class Action(StrEnum):
    NO_DOUBLE_TAKE = "no_double_take"
    DOUBLE_TAKE = "double_take"
    DOUBLE_PASS = "double_pass"
    TOO_GOOD_TAKE = "too_good_take"
    TOO_GOOD_PASS = "too_good_pass"
    CANNOT_DOUBLE = "cannot_double"
    DEAD_CUBE = "dead_cube"

    @property
    def doubles(self) -> bool:
        return self in (Action.DOUBLE_TAKE, Action.DOUBLE_PASS)

    @property
    def passes(self) -> bool:
        return self in (Action.DOUBLE_PASS, Action.TOO_GOOD_PASS)

    def label(self, redouble: bool = False) -> str:
        """The action as players say it."""
        double = "redouble" if redouble else "double"
        return {
            Action.NO_DOUBLE_TAKE: f"No {double}, take",
            Action.DOUBLE_TAKE: f"{double.capitalize()}, take",
            Action.DOUBLE_PASS: f"{double.capitalize()}, pass",
            Action.TOO_GOOD_TAKE: "Too good, take",
            Action.TOO_GOOD_PASS: "Too good, pass",
            Action.CANNOT_DOUBLE: "Cannot double",
            Action.DEAD_CUBE: "Dead cube",
        }[self]


@dataclass(frozen=True, slots=True)
class Chances:
    """Cubeless chances. Wins include gammons, and gammons include backgammons."""

    win: float
    win_gammon: float = 0.0
    win_backgammon: float = 0.0
    lose_gammon: float = 0.0
    lose_backgammon: float = 0.0

    def as_list(self) -> list[float]:
        return [self.win, self.win_gammon, self.win_backgammon, self.lose_gammon, self.lose_backgammon]

    def swapped(self) -> Chances:
        return Chances(
            1 - self.win, self.lose_gammon, self.lose_backgammon, self.win_gammon, self.win_backgammon
        )


@dataclass(frozen=True, slots=True)
class CubeAnalysis:
    """Equities are normalised to the present cube, so a pass is worth 1."""

    position: Position
    chances: Chances
    no_double: float
    double_take: float | None
    """None where no double is possible or useful."""
    method: Method
    solver: str
    """The solver's name and version."""

    @property
    def action(self) -> Action:
        """The right action; where doubling and waiting tie, the double."""
        if self.double_take is None:
            return Action.DEAD_CUBE if self.position.may_double else Action.CANNOT_DOUBLE
        takes = self.double_take <= DOUBLE_PASS
        if min(self.double_take, DOUBLE_PASS) >= self.no_double - TIE:
            return Action.DOUBLE_TAKE if takes else Action.DOUBLE_PASS
        if not takes:
            return Action.TOO_GOOD_PASS
        return Action.TOO_GOOD_TAKE if self.no_double > DOUBLE_PASS else Action.NO_DOUBLE_TAKE

    @property
    def bluff_share(self) -> float | None:
        """Where doubling is wrong, the share of wrong replies that justifies it. Above 1, none does."""
        if self.double_take is None or self.action.doubles:
            return None
        gain = abs(self.double_take - DOUBLE_PASS)
        return (self.no_double - min(self.double_take, DOUBLE_PASS)) / gain if gain > TIE else None
