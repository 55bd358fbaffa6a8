"""Fact cards: how often the best line succeeds in a standard suit combination."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import Any

from trainer.bridge.suits.holding import parse_holding
from trainer.drills.contract import NO_FOCUS, Problem, Tags
from trainer.drills.estimates import FactCard, Truth
from trainer.drills.odds.grading import tolerance_hint
from trainer.drills.questions import Estimate, Question
from trainer.drills.solvers import Solvers
from trainer.drills.suits import listing
from trainer.drills.suits.drill import SuitDrill, goal_of, language_of, study_of
from trainer.drills.suits.facts import explain_fact, fact_problem
from trainer.drills.suits.goal import Goal
from trainer.drills.suits.listing import FACTS
from trainer.errors import InputError
from trainer.explain.figures import Explanation

TOLERANCE = 0.03
_REPLY = Estimate(tolerance_hint(TOLERANCE))


class SuitChance(SuitDrill, FactCard):
    def make(self, skill: str, level: int, rng: Random, solvers: Solvers, focus: Tags = NO_FOCUS) -> Problem:
        if skill not in FACTS:
            raise InputError(f"the drill {self.key} has no skill {skill!r}")
        north, south, target, _ = FACTS[skill]
        return fact_problem(self.key, skill, level, parse_holding(f"{north}/{south}"), Goal(target))

    def front(self, problem: Problem) -> Question:
        study = study_of(problem)
        return Question(_prompt(problem), _REPLY, study.diagram(), study.setting)

    def truth(self, problem: Problem) -> Truth:
        return Truth(100 * study_of(problem).best.value, 100 * TOLERANCE, _REPLY)

    def explain(self, problem: Problem, answers: Sequence[str], solvers: Solvers) -> Explanation:
        return explain_fact(problem, language_of(problem))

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


SUIT_CHANCE = SuitChance(listing.SUIT_CHANCE)
