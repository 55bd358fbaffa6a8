"""A reference position: how often does the roller win, and what is the action for money?"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Any

from trainer.backgammon.reference import references
from trainer.drills.contract import NO_FOCUS, Drill, Grade, Json, Problem, Tags
from trainer.drills.cube import grading
from trainer.drills.cube.answers import CUBE_ACTIONS
from trainer.drills.cube.data import OneDecision
from trainer.drills.cube.story import story
from trainer.drills.estimates import as_typed, grade_number
from trainer.drills.questions import Estimate, Question
from trainer.drills.reference import listing
from trainer.drills.solvers import Solvers
from trainer.errors import InputError
from trainer.explain.cube.evidence import NO_EVIDENCE
from trainer.explain.cube.references import explain_reference
from trainer.explain.figures import BoardDiagram, Explanation

TOLERANCE = 3
_CHANCE = Estimate(f"within {TOLERANCE} points")
_PROMPTS = ("How often do you win the game?", "And the cube action?")
_BY_KEY = {each.key: each for each in references()}


class ReferenceCards(Drill[OneDecision]):
    def make(
        self, skill: str, level: int, rng: Random, solvers: Solvers, focus: Tags = NO_FOCUS
    ) -> Problem[OneDecision]:
        if skill not in _BY_KEY:
            raise InputError(f"the drill {self.key} has no skill {skill!r}")
        analysis = _BY_KEY[skill].analysis
        data = OneDecision.of(analysis, CUBE_ACTIONS.right(analysis).key, NO_EVIDENCE)
        return Problem(self.key, skill, level, analysis.solver, data)

    def read_data(self, stored: Json, skill: str, solver: str) -> OneDecision:
        return OneDecision.from_json(stored, solver)

    def step(
        self, problem: Problem[OneDecision], answers: Sequence[str], solvers: Solvers
    ) -> Question | Grade:
        analysis = problem.data.analysis
        typed = _CHANCE.read(answers[0]) if answers else 0.0
        if len(answers) < len(_PROMPTS):
            reply = CUBE_ACTIONS.choices(1) if answers else _CHANCE
            scene = BoardDiagram(analysis.position, pips_shown=True)
            return Question(_PROMPTS[len(answers)], reply, scene, story(analysis.position, True))
        chance = grade_number(100 * analysis.chances.win, TOLERANCE, typed, _CHANCE)
        action = grading.grade(CUBE_ACTIONS, CUBE_ACTIONS.read(answers[1]), analysis)
        worse = chance if action.verdict.passed and not chance.verdict.passed else action
        return replace(
            worse,
            headline="; ".join(filter(None, (chance.headline, action.headline))),
            right_answer=f"{100 * analysis.chances.win:.0f}%, {action.right_answer.lower()}",
            step_costs=(worse.cost, 0.0) if worse is chance else (0.0, worse.cost),
        )

    def explain(self, problem: Problem[OneDecision], answers: Sequence[str], solvers: Solvers) -> Explanation:
        return explain_reference(_BY_KEY[problem.skill])

    def best_answer(self, problem: Problem[OneDecision], answers: Sequence[str], solvers: Solvers) -> str:
        return problem.data.answer if answers else as_typed(100 * problem.data.analysis.chances.win, _CHANCE)

    def describe(self, problem: Problem[OneDecision], solvers: Solvers) -> dict[str, Any]:
        analysis = problem.data.analysis
        return {
            "question": f"{story(analysis.position, True)} {' '.join(_PROMPTS)}",
            "answer": problem.data.answer,
            "xgid": problem.data.xgid,
            "win": analysis.chances.win,
        }

    def clipboard(self, problem: Problem[OneDecision]) -> str:
        return problem.data.xgid


REFERENCE = ReferenceCards(listing.REFERENCE)
