"""Fact cards: how often the best line succeeds in a standard suit combination."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

from trainer.bridge.suits.holding import parse_holding
from trainer.drills.contract import NO_FOCUS, Grade, Problem, Skill, Tags
from trainer.explain.figures import Explanation
from trainer.drills.odds.grading import grade_estimate, tolerance_hint
from trainer.drills.questions import Estimate, Question
from trainer.drills.solvers import Solvers
from trainer.drills.suits.drill import SuitDrill, goal_of, language_of, study_of
from trainer.drills.suits.goal import Goal
from trainer.errors import InputError

TOLERANCE = 0.03


class Fact(NamedTuple):
    north: str
    south: str
    target: int
    commonness: float

    @property
    def skill(self) -> Skill:
        title = f"{self.north} opposite {self.south}, {Goal(self.target).title}"
        return Skill(f"{self.north}-{self.south}-{self.target}".lower(), title, self.commonness)


FACTS = {
    fact.skill.key: fact
    for fact in (
        Fact("AQx", "xxx", 2, 0.9),
        Fact("AJT", "xxx", 2, 0.9),
        Fact("AKJxx", "xxx", 5, 0.9),
        Fact("AKJxx", "xxxx", 5, 0.9),
        Fact("AKQxx", "xxx", 5, 0.9),
        Fact("AKQx", "xxx", 4, 0.8),
        Fact("AQT", "xxx", 2, 0.8),
        Fact("AQT", "xxx", 3, 0.7),
        Fact("KQx", "xxx", 2, 0.7),
        Fact("KJx", "xxx", 1, 0.7),
        Fact("AJ9", "xxx", 2, 0.7),
        Fact("AKJx", "xxx", 3, 0.6),
        Fact("AQJxx", "xxx", 5, 0.6),
        Fact("AKQTx", "xx", 5, 0.5),
        Fact("AKQT", "xxx", 4, 0.5),
        Fact("AKxxx", "xxxx", 5, 0.5),
        Fact("AKxxx", "xxx", 4, 0.5),
        Fact("AQ9", "xxx", 2, 0.5),
        Fact("QTx", "xxx", 1, 0.4),
        Fact("AJTxx", "xxxx", 4, 0.4),
        Fact("KJ9x", "ATxx", 4, 0.4),
        Fact("AQxxx", "xxxx", 4, 0.4),
        Fact("AKT9x", "xxxx", 5, 0.3),
        Fact("AKQxxx", "xx", 6, 0.3),
        Fact("AKJTxx", "xx", 6, 0.3),
        Fact("AQJTxx", "xxxxx", 6, 0.2),
    )
}


class SuitChance(SuitDrill):
    key = "suit-chance"
    title = "Suit chances"
    blurb = "How often the best line succeeds with the standard combinations."
    is_facts = True
    skills = tuple(fact.skill for fact in FACTS.values())

    def make(self, skill: str, level: int, rng: Random, solvers: Solvers, focus: Tags = NO_FOCUS) -> Problem:
        from trainer.drills.suits.facts import fact_problem

        if skill not in FACTS:
            raise InputError(f"the drill {self.key} has no skill {skill!r}")
        north, south, target, _ = FACTS[skill]
        return fact_problem(self.key, skill, level, parse_holding(f"{north}/{south}"), Goal(target))

    def step(self, problem: Problem, answers: Sequence[str], solvers: Solvers) -> Question | Grade:
        study, reply = study_of(problem), Estimate(tolerance_hint(TOLERANCE))
        if answers:
            return grade_estimate(study.best.value, TOLERANCE, reply.read(answers[0]) / 100)
        return Question(_prompt(problem), reply, study.diagram(), study.setting)

    def explain(self, problem: Problem, answers: Sequence[str], solvers: Solvers) -> Explanation:
        from trainer.drills.suits.facts import explain_fact

        return explain_fact(problem, language_of(problem))

    def best_answer(self, problem: Problem, answers: Sequence[str], solvers: Solvers) -> str:
        return f"{100 * study_of(problem).best.value:.1f}"

    def describe(self, problem: Problem, solvers: Solvers) -> dict[str, Any]:
        study = study_of(problem)
        return {
            "question": f"{study.holding}. {study.setting} {_prompt(problem)}",
            "answer": self.best_answer(problem, (), solvers),
            "tolerance": TOLERANCE,
            **self.fields(problem),
        }


def _prompt(problem: Problem) -> str:
    return f"How often does the best line make {goal_of(problem).title}?"


DRILL = SuitChance()
