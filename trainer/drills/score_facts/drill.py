"""What the fact cards about match scores share: one number for each score, typed within a tolerance."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Sequence
from random import Random
from typing import Any, ClassVar

from trainer.drills.contract import NO_FOCUS, Json, Problem, Tags
from trainer.drills.estimates import FactCard, Truth
from trainer.drills.questions import Estimate, Question
from trainer.drills.score_facts.data import Fact, FactData
from trainer.drills.solvers import Solvers
from trainer.explain.cube.wording import score_placard, score_text
from trainer.explain.figures import Explanation, Placard


class ScoreFacts(FactCard[FactData]):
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
    def back_of(self, fact: Fact) -> Explanation:
        """The back of the card."""

    def as_asked(self, fact: Fact, rng: Random) -> Fact:
        return fact

    def make(
        self, skill: str, level: int, rng: Random, solvers: Solvers, focus: Tags = NO_FOCUS
    ) -> Problem[FactData]:
        fact = self.as_asked({fact.key: fact for fact in self.facts}[skill], rng)
        solver = f"{fact.stakes.table.title} table"
        return Problem(self.key, skill, level, solver, FactData(fact, self.value(fact)))

    def read_data(self, stored: Json, skill: str, solver: str) -> FactData:
        return FactData.from_json(stored)

    def front(self, problem: Problem[FactData]) -> Question:
        fact = problem.data.fact
        return Question(self.prompt(fact), self.reply, self._scene(fact), self.assumptions(fact))

    def truth(self, problem: Problem[FactData]) -> Truth:
        return Truth(problem.data.value, self.tolerance, self.reply)

    def explain(self, problem: Problem[FactData], answers: Sequence[str], solvers: Solvers) -> Explanation:
        return self.back_of(problem.data.fact)

    def describe(self, problem: Problem[FactData], solvers: Solvers) -> dict[str, Any]:
        fact = problem.data.fact
        return {
            "question": f"You are at {score_text(fact.score)}. {self.assumptions(fact)} {self.prompt(fact)}",
            "answer": self.best_answer(problem, (), solvers),
            "away": fact.score.away,
            "opponent_away": fact.score.opponent_away,
            "post_crawford": fact.score.post_crawford,
            "cube": fact.cube,
            **({"with_redoubles": True} if fact.with_redoubles else {}),
        }

    def _scene(self, fact: Fact) -> Placard:
        return score_placard(
            self.listing.title, fact.score, *((("Cube", str(fact.cube)),) if fact.cube > 1 else ())
        )
