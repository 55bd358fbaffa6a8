"""What a solver says of a cube decision, from the side of the player who may double."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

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


class Equities(NamedTuple):
    no_double: float
    double_take: float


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

    @classmethod
    def consistent(cls, outputs: Sequence[float]) -> Chances:
        """A net's five outputs are separate, so a gammon can come out a hair likelier than a win."""
        win, gammon, backgammon, lost_gammon, lost_backgammon = (min(max(p, 0.0), 1.0) for p in outputs)
        gammon, lost_gammon = min(gammon, win), min(lost_gammon, 1 - win)
        return cls(win, gammon, min(backgammon, gammon), lost_gammon, min(lost_backgammon, lost_gammon))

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
    """The take's equity, even where a beaver is better. None where no double is possible or useful."""
    method: Method
    solver: str
    """The solver's name and version."""

    @property
    def equities(self) -> Equities:
        """Only where there is a decision."""
        assert self.double_take is not None
        return Equities(self.no_double, self.double_take)

    def moved_as(self, before: CubeAnalysis, after: CubeAnalysis) -> Equities:
        """These equities, changed by as much as a rougher analysis changes."""
        return Equities(
            *(
                own + new - old
                for own, old, new in zip(self.equities, before.equities, after.equities, strict=True)
            )
        )

    @property
    def beaver(self) -> bool:
        """Whether the taker may, and as the favourite should, double the stake again and keep the cube."""
        allowed = self.position.beavers and self.position.score is None
        return allowed and self.double_take is not None and self.double_take < 0

    @property
    def doubled(self) -> float | None:
        """The equity of doubling against the best reply: a take, a pass or a beaver."""
        if self.double_take is None:
            return None
        return 2 * self.double_take if self.beaver else min(self.double_take, DOUBLE_PASS)

    @property
    def action(self) -> Action:
        """The right action; where doubling and waiting tie, the double."""
        if self.double_take is None or self.doubled is None:
            return Action.DEAD_CUBE if self.position.may_double else Action.CANNOT_DOUBLE
        takes = self.double_take <= DOUBLE_PASS
        if self.doubled >= self.no_double - TIE:
            return Action.DOUBLE_TAKE if takes else Action.DOUBLE_PASS
        if not takes:
            return Action.TOO_GOOD_PASS
        return Action.TOO_GOOD_TAKE if self.no_double > DOUBLE_PASS else Action.NO_DOUBLE_TAKE

    @property
    def bluff_share(self) -> float | None:
        """Where doubling is wrong, the share of wrong replies that justifies it. Above 1, none does."""
        if self.double_take is None or self.doubled is None or self.action.doubles:
            return None
        gain = max(self.double_take, DOUBLE_PASS) - self.doubled
        return (self.no_double - self.doubled) / gain if gain > TIE else None
