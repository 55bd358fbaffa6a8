"""A decision as two courses of action, each a list of outcomes to weigh by the match equity table."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

from trainer.backgammon.position import Score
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


@dataclass(frozen=True, slots=True)
class Case:
    score: Score
    cube: int
    story: str
    cautious: Course
    """Passing, or not doubling."""
    bold: Course

    @property
    def best(self) -> Course:
        return self.bold if self.bold.worth > self.cautious.worth else self.cautious

    def to_json(self) -> dict[str, Any]:
        def course(each: Course) -> dict[str, Any]:
            return {**asdict(each), "outcomes": [asdict(outcome) for outcome in each.outcomes]}

        courses = {"cautious": course(self.cautious), "bold": course(self.bold)}
        return {
            "score": [self.score.away, self.score.opponent_away],
            "cube": self.cube,
            "story": self.story,
            **courses,
        }

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Case:
        def course(each: Mapping[str, Any]) -> Course:
            return Course(
                each["key"], tuple(Outcome(**outcome) for outcome in each["outcomes"]), each["reminder"]
            )

        courses = course(stored["cautious"]), course(stored["bold"])
        return cls(Score(*stored["score"]), stored["cube"], stored["story"], *courses)
