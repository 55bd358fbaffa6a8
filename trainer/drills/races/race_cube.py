"""A race, step by step: adjust the count, estimate the chance, apply the score, decide."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Any

from trainer.backgammon.position_types import position_type
from trainer.drills.contract import NO_FOCUS, Grade, Json, Problem, Tags
from trainer.drills.cube import grading
from trainer.drills.cube.board_drill import BoardDrill
from trainer.drills.cube.data import OneDecision, decision_id, score_tag
from trainer.drills.cube.focus import Focus
from trainer.drills.cube.situations import Situation, draw_terms
from trainer.drills.cube.story import story
from trainer.drills.questions import Question
from trainer.drills.races import listing
from trainer.drills.races.generate import RACE_ACTIONS, deal_race
from trainer.drills.races.method import method_section
from trainer.drills.races.steps import Step, steps_for, take_point
from trainer.drills.solvers import Solvers
from trainer.errors import InputError
from trainer.explain.cube.explain import explain_cube
from trainer.explain.figures import BoardDiagram, Explanation, Section, Table
from trainer.learning.verdict import Verdict

_PROMPT = "What is the right cube action?"
_SITUATIONS = (
    *(Situation.LEVEL, Situation.LEADING, Situation.TRAILING) * 2,
    *(
        Situation.TWO_AWAY,
        Situation.AGAINST_TWO_AWAY,
        Situation.REDOUBLE_LEADING,
        Situation.REDOUBLE_TRAILING,
    ),
)


class RaceCube(BoardDrill[OneDecision]):
    is_slow_to_explain = True

    def read_data(self, stored: Json, skill: str, solver: str) -> OneDecision:
        return OneDecision.from_json(stored, solver)

    def deal(
        self, skill: str, level: int, rng: Random, solvers: Solvers, focus: Tags = NO_FOCUS
    ) -> Problem[OneDecision] | None:
        lengths = Focus.read(focus).lengths
        terms = [draw_terms(situation, True, lengths, rng) for situation in _SITUATIONS]
        if (analysis := deal_race(skill, level, terms, rng, solvers)) is None:
            return None
        data = OneDecision.of(analysis, RACE_ACTIONS.right(analysis).key, solvers.evidence(analysis))
        position, needed = analysis.position, take_point(analysis)
        assert position.score and needed is not None
        tags = {"position_type": position_type(position.board).value, "score": score_tag(position.score)}
        return Problem(
            self.key, skill, level, analysis.solver, replace(data, take_point=round(needed, 4)), tags
        )

    def deal_twin(
        self, problem: Problem[OneDecision], rng: Random, solvers: Solvers
    ) -> Problem[OneDecision] | None:
        """Another board, since the player would remember this one's counts."""
        return self.deal(problem.skill, problem.level, rng, solvers)

    def step(
        self, problem: Problem[OneDecision], answers: Sequence[str], solvers: Solvers
    ) -> Question | Grade:
        position, steps = problem.data.analysis.position, _steps(problem)
        if len(answers) > len(steps) + 1:
            raise InputError("this problem has already been answered")
        slips = [step for step, answer in zip(steps, answers, strict=False) if not step.is_right(answer)]
        if len(answers) > len(steps):
            return _grade(problem, answers, slips)
        scene = BoardDiagram(position, colours_swapped=bool(problem.data.colours_swapped), pips_shown=True)
        feedback = _feedback(steps[: len(answers)], slips)
        if len(answers) == len(steps):
            return Question(
                _PROMPT, RACE_ACTIONS.choices(position.cube), scene, story(position, True), feedback
            )
        step = steps[len(answers)]
        return Question(step.prompt, step.reply, scene, story(position, True), feedback)

    def explain(self, problem: Problem[OneDecision], answers: Sequence[str], solvers: Solvers) -> Explanation:
        data, worked = problem.data, list(zip(_steps(problem), answers, strict=False))
        explanation = explain_cube(data.analysis, True, data.evidence, bool(data.colours_swapped))
        first, *others = explanation.sections
        explanation = replace(explanation, sections=(first, method_section(data.analysis), *others))
        wrong = tuple(row for row, (step, answer) in enumerate(worked) if not step.is_right(answer))
        if not wrong:
            return explanation
        rows = tuple(
            (
                step.name,
                step.spelt(step.reply.read(answer)),
                step.spelt(step.figure),
                "wrong" * (row in wrong),
            )
            for row, (step, answer) in enumerate(worked)
        )
        table = Table("Your working", ("", "You said", "Right", ""), rows, wrong)
        return replace(explanation, sections=(Section("Steps", (table,), detail=True), *explanation.sections))

    def best_answer(self, problem: Problem[OneDecision], answers: Sequence[str], solvers: Solvers) -> str:
        return (*(f"{step.figure:g}" for step in _steps(problem)), problem.data.answer)[len(answers)]

    def describe(self, problem: Problem[OneDecision], solvers: Solvers) -> dict[str, Any]:
        return {
            "question": f"{story(problem.data.analysis.position, True)} {_PROMPT}",
            "answer": problem.data.answer,
            "xgid": problem.data.xgid,
            "steps": [{"question": step.prompt, "answer": step.figure} for step in _steps(problem)],
            **problem.tags,
        }

    def caption(self, problem: Problem[OneDecision]) -> str:
        return f"Race at {problem.data.analysis.position.score}"

    def clipboard(self, problem: Problem[OneDecision]) -> str:
        return problem.data.xgid

    def identity(self, problem: Problem[OneDecision]) -> object:
        return decision_id(problem.data.analysis.position)


def _steps(problem: Problem[OneDecision]) -> list[Step]:
    assert problem.data.take_point is not None
    return steps_for(problem.data.analysis, problem.data.take_point)


def _feedback(done: Sequence[Step], slips: Sequence[Step]) -> str:
    """The counts are put right at once, so that one slip does not spoil every later step."""
    last = next((step for step in reversed(done) if step.correction), None)
    if last is None:
        return ""
    if last is not done[-1]:
        return last.correction
    verdict = "Not quite." if last in slips else "Right."
    return " ".join(filter(None, (verdict, last.working, last.correction)))


def _grade(problem: Problem[OneDecision], answers: Sequence[str], slips: Sequence[Step]) -> Grade:
    grade = grading.grade(RACE_ACTIONS, RACE_ACTIONS.read(answers[-1]), problem.data.analysis)
    grade = replace(grade, step_costs=(*[0.0] * (len(answers) - 1), grade.cost))
    # A count was put right at once, so a wrong decision comes from a wrong chance if there is one.
    slip = next((step for step in slips if not step.correction), slips[0] if slips else None)
    if grade.verdict is Verdict.RIGHT:
        if slip is None:
            return grade
        return replace(grade, verdict=Verdict.CLOSE, headline=f"the right decision, but {_said(slip)}")
    cause = (
        _said(slip) if slip and not slip.correction else "your chances were right, so it was the last step"
    )
    return replace(grade, headline=f"{grade.headline}; {cause}")


def _said(slip: Step) -> str:
    return f"{slip.name.lower()} should be {slip.spelt(slip.figure)}"


RACE_CUBE = RaceCube(listing.RACE_CUBE)
