"""Why a score moves a cube decision away from money play: each factor is switched off in turn."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, replace
from enum import Enum, StrEnum
from functools import cached_property

from trainer.backgammon.cube_model import NO_GAMMONS, CubeModel, Window
from trainer.backgammon.match_equity import MONEY
from trainer.backgammon.position import Owner


class Cause(StrEnum):
    """From the doubler's side."""

    MY_GAMMONS = "my_gammons"
    THEIR_GAMMONS = "their_gammons"
    CUBE_USE = "cube_use"
    POINTS = "points"


FACTORS = (Cause.MY_GAMMONS, Cause.THEIR_GAMMONS, Cause.CUBE_USE)
# Finds a threshold to a fortieth of a percentage point, quickly enough to follow a key press.
_HALVINGS = 12


class Threshold(Enum):
    """A winning chance of the doubler's at which the right action changes."""

    DOUBLING_POINT = "doubling_point"
    CASH_POINT = "cash_point"
    TOO_GOOD_POINT = "too_good_point"


@dataclass(frozen=True)
class ScoreEffect:
    """What the score does to one threshold, for positions with this model's share of gammons."""

    model: CubeModel
    cube: int
    owner: Owner
    threshold: Threshold

    @cached_property
    def shift(self) -> float:
        """How much later than for money the threshold comes; negative if earlier."""
        return self.shift_without(())

    def shift_without(self, without: Collection[Cause]) -> float:
        here = self._threshold(self.model, without)
        return here - self._threshold(replace(self.model, stakes=MONEY), without)

    @cached_property
    def shares(self) -> dict[Cause, float]:
        """The share of the shift that goes when each factor alone is switched off, the largest first."""
        shares = {factor: 1 - self.shift_without([factor]) / self.shift for factor in FACTORS}
        return dict(sorted(shares.items(), key=lambda each: -each[1]))

    @property
    def main_cause(self) -> Cause:
        return next((factor for factor, share in self.shares.items() if share >= 0.5), Cause.POINTS)

    @cached_property
    def major_causes(self) -> tuple[Cause, ...]:
        """Those that each carry half of the shift: the factors, the largest first, and then the points."""
        shares = {**self.shares, Cause.POINTS: self.shift_without(FACTORS) / self.shift}
        return tuple(cause for cause, share in shares.items() if share >= 0.5)

    @property
    def gammons_cancel(self) -> bool:
        """Whether one side's gammons only undo the other's, and the points themselves carry the shift."""
        least, most = sorted(self.shares[cause] for cause in (Cause.MY_GAMMONS, Cause.THEIR_GAMMONS))
        return most >= 0.5 > most + least and Cause.POINTS in self.major_causes

    @cached_property
    def causes(self) -> tuple[Cause, ...]:
        """The major ones or, failing any, those that carry half together."""
        if self.major_causes:
            return self.major_causes
        first, second, _ = self.shares
        together = self.shares[second] > 0 and self.shift_without([first, second]) / self.shift <= 0.5
        # The points alone carry less than half, so the three factors carry the rest.
        return (first, second) if together else tuple(self.shares)

    def _threshold(self, model: CubeModel, without: Collection[Cause]) -> float:
        model = replace(
            model,
            wins=NO_GAMMONS if Cause.MY_GAMMONS in without else model.wins,
            losses=NO_GAMMONS if Cause.THEIR_GAMMONS in without else model.losses,
        )
        if Cause.CUBE_USE in without:
            waiting, taken = (
                model.played_out(self.cube, self.owner),
                model.played_out(2 * self.cube, Owner.OPPONENT),
            )
            window = Window.between(
                lambda win: model.stakes.to_equity(waiting(win), self.cube),
                lambda win: model.stakes.to_equity(taken(win), self.cube),
                _HALVINGS,
            )
        else:
            window = model.window(self.cube, self.owner, _HALVINGS)
        return float(getattr(window, self.threshold.value))
