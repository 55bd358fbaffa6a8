"""A decision as two courses of action, each a list of outcomes to weigh by the match equity table."""

from __future__ import annotations

from dataclasses import dataclass

from trainer.backgammon.position import Score
from trainer.drills.contract import Json
from trainer.explain.cube.outcomes import Outcome


@dataclass(frozen=True, slots=True)
class Course:
    key: str
    outcomes: tuple[Outcome, ...]
    """Their match equities are in whole percentages, as the player is given them."""
    reminder: str = ""
    """What a player who gets this sum wrong has most likely overlooked."""

    @property
    def worth(self) -> float:
        return sum(outcome.chance * outcome.worth for outcome in self.outcomes)

    def to_json(self) -> Json:
        outcomes = [
            {"name": each.name, "chance": each.chance, "points": each.points, "worth": each.worth}
            for each in self.outcomes
        ]
        return {"key": self.key, "outcomes": outcomes, "reminder": self.reminder}

    @classmethod
    def from_json(cls, stored: Json) -> Course:
        outcomes = (
            Outcome(each["name"], each["chance"], each["points"], each["worth"])
            for each in stored["outcomes"]
        )
        return cls(stored["key"], tuple(outcomes), stored["reminder"])


@dataclass(frozen=True, slots=True)
class Case:
    score: Score
    cube: int
    story: str
    cautious: Course
    """Passing, or not doubling."""
    bold: Course
    table: str = ""
    """The name of its match equity table, if that is not the usual one."""

    @property
    def best(self) -> Course:
        return self.bold if self.bold.worth > self.cautious.worth else self.cautious

    def to_json(self) -> Json:
        return {
            "score": [self.score.away, self.score.opponent_away],
            "cube": self.cube,
            "story": self.story,
            "cautious": self.cautious.to_json(),
            "bold": self.bold.to_json(),
            **({"table": self.table} if self.table else {}),
        }

    @classmethod
    def from_json(cls, stored: Json) -> Case:
        courses = Course.from_json(stored["cautious"]), Course.from_json(stored["bold"])
        return cls(
            Score(*stored["score"]), stored["cube"], stored["story"], *courses, stored.get("table", "")
        )
