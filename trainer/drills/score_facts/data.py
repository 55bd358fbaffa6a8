"""A fact about a match score, and the card that asks it."""

from __future__ import annotations

from math import sqrt
from typing import NamedTuple

from trainer.backgammon.match_equity import Stakes
from trainer.backgammon.position import Score
from trainer.drills.contract import Json


class Fact(NamedTuple):
    score: Score
    cube: int = 1
    with_redoubles: bool = False
    """For a take point: whether the taker's ordinary use of the cube is counted."""

    @property
    def key(self) -> str:
        stage = "-post" if self.score.post_crawford else ""
        live = "-live" if self.with_redoubles else ""
        return f"{self.score.away}-{self.score.opponent_away}{stage}-cube{self.cube}{live}"

    @property
    def stakes(self) -> Stakes:
        return Stakes(self.score)

    @property
    def commonness(self) -> float:
        """Most matches pass through the short, close scores, and most games are played for 1 or 2."""
        nearer, further = sorted((self.score.away, self.score.opponent_away))
        return round(0.9 ** (further - 2) * 0.9 ** (further - nearer) / sqrt(self.cube), 3)


class FactData(NamedTuple):
    fact: Fact
    value: float
    """In the unit that is typed."""

    def to_json(self) -> Json:
        score, cube, with_redoubles = self.fact
        stored = {
            "score": [score.away, score.opponent_away, score.crawford],
            "cube": cube,
            "value": self.value,
        }
        return {**stored, "with_redoubles": True} if with_redoubles else stored

    @classmethod
    def from_json(cls, stored: Json) -> FactData:
        return cls(
            Fact(Score(*stored["score"]), stored["cube"], stored.get("with_redoubles", False)),
            stored["value"],
        )
