"""A wrong double, and how often the opponent answers it wrongly."""

from __future__ import annotations

from typing import NamedTuple

from trainer.backgammon.analysis import DOUBLE_PASS, CubeAnalysis
from trainer.backgammon.position import Score
from trainer.drills.contract import Json
from trainer.drills.cube.data import from_data, to_data


class Bluff(NamedTuple):
    analysis: CubeAnalysis
    """An estimate has only chances, and its board means nothing."""
    error_rate: float
    money_share: float | None = None
    """The share of wrong replies that the same double needs for money."""

    @property
    def score(self) -> Score:
        assert self.analysis.position.score
        return self.analysis.position.score

    @property
    def replies(self) -> tuple[float, float]:
        """The doubler's equity after the right reply, and after the wrong one."""
        assert self.analysis.double_take is not None
        right, wrong = sorted((self.analysis.double_take, DOUBLE_PASS))
        return right, wrong

    @property
    def double(self) -> float:
        right, wrong = self.replies
        return right + self.error_rate * (wrong - right)

    @property
    def margin(self) -> float:
        """What the double gains against this opponent."""
        return self.double - self.analysis.no_double

    def to_json(self) -> Json:
        return {**to_data(self.analysis), "error_rate": self.error_rate, "money_share": self.money_share}

    @classmethod
    def from_json(cls, stored: Json, solver: str) -> Bluff:
        return cls(from_data(stored, solver), stored["error_rate"], stored["money_share"])
