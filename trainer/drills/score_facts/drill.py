"""What the fact cards about match scores share: one number for each score, typed within a tolerance."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from math import sqrt
from random import Random
from typing import Any, ClassVar, NamedTuple

from trainer.backgammon.match_equity import Stakes
from trainer.backgammon.position import Score
from trainer.explain.cube.wording import score_placard, score_text
from trainer.drills.contract import NO_FOCUS, Drill, Game, Grade, Problem, Skill, Tags
from trainer.drills.estimates import as_typed, grade_number
from trainer.explain.figures import Explanation, Placard
from trainer.drills.questions import Estimate, Question
from trainer.drills.solvers import Solvers


class Fact(NamedTuple):
    score: Score
    cube: int = 1

    @property
    def key(self) -> str:
        stage = "-post" if self.score.post_crawford else ""
        return f"{self.score.away}-{self.score.opponent_away}{stage}-cube{self.cube}"

    @property
    def stakes(self) -> Stakes:
        return Stakes(self.score)

    @property
    def commonness(self) -> float:
        """Most matches pass through the short, close scores, and most games are played for 1 or 2."""
        nearer, further = sorted((self.score.away, self.score.opponent_away))
        return round(0.9 ** (further - 2) * 0.9 ** (further - nearer) / sqrt(self.cube), 3)

    def to_json(self) -> dict[str, Any]:
        return {"score": [self.score.away, self.score.opponent_away, self.score.crawford], "cube": self.cube}

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Fact:
        return cls(Score(*stored["score"]), stored["cube"])


def short_scores(nearest: int, opponent_nearest: int) -> list[Score]:
    """Scores to 7-away at which the cube is unlike money: both within 5, or one within 3."""
    return [
        Score(away, opponent_away)
        for away in range(nearest, 8)
        for opponent_away in range(opponent_nearest, 8)
        if max(away, opponent_away) <= 5 or min(away, opponent_away) <= 3
    ]


def skills_for(facts: Sequence[Fact], title: str) -> tuple[Skill, ...]:
    """The title may name the {score}, the {cube} and what it is {doubled} to."""
    return tuple(
        Skill(
            fact.key,
            title.format(score=score_text(fact.score), cube=fact.cube, doubled=2 * fact.cube),
            fact.commonness,
        )
        for fact in facts
    )


class ScoreFacts(Drill):
    game = Game.BACKGAMMON
    lesson = "match-equity"
    is_facts = True

    facts: ClassVar[Sequence[Fact]]
    reply: ClassVar[Estimate]
    tolerance: ClassVar[float]
    """In the unit that is typed."""

    @abstractmethod
    def value(self, fact: Fact) -> float:
        """The answer, in the unit that is typed."""

    @abstractmethod
    def prompt(self, fact: Fact) -> str: ...

    @abstractmethod
    def assumptions(self, fact: Fact) -> str: ...

    @abstractmethod
    def back(self, fact: Fact) -> Explanation:
        """The back of the card."""

    def as_asked(self, fact: Fact, rng: Random) -> Fact:
        return fact

    def make(self, skill: str, level: int, rng: Random, solvers: Solvers, focus: Tags = NO_FOCUS) -> Problem:
        fact = self.as_asked({fact.key: fact for fact in self.facts}[skill], rng)
        data = {**fact.to_json(), "value": self.value(fact)}
        return Problem(self.key, skill, level, f"{fact.stakes.table.title} table", data)

    def step(self, problem: Problem, answers: Sequence[str], solvers: Solvers) -> Question | Grade:
        fact, value = Fact.from_json(problem.data), problem.data["value"]
        if not answers:
            return Question(self.prompt(fact), self.reply, self._scene(fact), self.assumptions(fact))
        return grade_number(value, self.tolerance, self.reply.read(answers[0]), self.reply)

    def explain(self, problem: Problem, answers: Sequence[str], solvers: Solvers) -> Explanation:
        return self.back(Fact.from_json(problem.data))

    def best_answer(self, problem: Problem, answers: Sequence[str], solvers: Solvers) -> str:
        return as_typed(problem.data["value"], self.reply)

    def describe(self, problem: Problem, solvers: Solvers) -> dict[str, Any]:
        fact = Fact.from_json(problem.data)
        return {
            "question": f"You are at {score_text(fact.score)}. {self.assumptions(fact)} {self.prompt(fact)}",
            "answer": self.best_answer(problem, (), solvers),
            "away": fact.score.away,
            "opponent_away": fact.score.opponent_away,
            "post_crawford": fact.score.post_crawford,
            "cube": fact.cube,
        }

    def _scene(self, fact: Fact) -> Placard:
        return score_placard(self.title, fact.score, *((("Cube", str(fact.cube)),) if fact.cube > 1 else ()))
