"""Typed numbers, which pass within a stated tolerance, and the fact card that asks for one."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from trainer.drills.contract import Data, Drill, Grade, Problem, Unit
from trainer.drills.questions import Estimate, Question
from trainer.drills.solvers import Solvers
from trainer.learning.verdict import Verdict

BLUNDER_TOLERANCES = 4


def as_typed(value: float, reply: Estimate) -> str:
    """A percentage to one decimal, and a plain number to two."""
    return f"{value:.{1 if reply.unit else 2}f}"


def grade_number(truth: float, tolerance: float, typed: float, reply: Estimate) -> Grade:
    """Every figure is in the unit that is typed. The cost of a miss is its share of the whole range."""
    shown = as_typed(truth, reply)
    # Measured from the figure as it is shown, so that the tolerance can be checked by eye.
    miss = round(abs(typed - float(shown)), 6)
    if miss <= round(tolerance, 6):
        return Grade(Verdict.RIGHT, 0.0, Unit.MISS, "", shown + reply.unit, (0.0,))
    verdict = Verdict.ERROR if miss <= round(BLUNDER_TOLERANCES * tolerance, 6) else Verdict.BLUNDER
    headline = f"{typed:g}{reply.unit} is too {'high' if typed > truth else 'low'}"
    cost = round(miss / reply.highest, 8)
    return Grade(verdict, cost, Unit.MISS, headline, shown + reply.unit, (cost,))


class Truth(NamedTuple):
    """The value and its tolerance are in the unit that is typed."""

    value: float
    tolerance: float
    reply: Estimate


class FactCard(Drill[Data]):
    """A drill that asks for one number. Its explanation is the back of the card."""

    @abstractmethod
    def front(self, problem: Problem[Data]) -> Question: ...

    @abstractmethod
    def truth(self, problem: Problem[Data]) -> Truth: ...

    def step(self, problem: Problem[Data], answers: Sequence[str], solvers: Solvers) -> Question | Grade:
        if not answers:
            return self.front(problem)
        value, tolerance, reply = self.truth(problem)
        return grade_number(value, tolerance, reply.read(answers[0]), reply)

    def best_answer(self, problem: Problem[Data], answers: Sequence[str], solvers: Solvers) -> str:
        value, _, reply = self.truth(problem)
        return as_typed(value, reply)
