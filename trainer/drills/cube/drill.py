"""One cube decision on a real board: all that `cube-action` and `cube-take` have in common.

The window opens on such a problem from the bank. So the search for fresh ones and the explanation, which are
most of the code, load when they are first used.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Any

from trainer.backgammon.analysis import CubeAnalysis
from trainer.backgammon.position_types import PositionType, position_type
from trainer.drills.contract import NO_FOCUS, Grade, Json, Listing, Preferences, Problem, Tags
from trainer.drills.cube import grading, listing
from trainer.drills.cube.answers import CUBE_ACTIONS, DOUBLES, REPLIES, Answer, AnswerSet, level_of
from trainer.drills.cube.board_drill import BoardDrill
from trainer.drills.cube.data import (
    OneDecision,
    decision_id,
    players_score,
    score_tag,
)
from trainer.drills.cube.estimate_first import PlayersEstimate, estimates_asked, next_estimate
from trainer.drills.cube.focus import Focus
from trainer.drills.cube.situations import Situation, situation_of
from trainer.drills.cube.story import story
from trainer.drills.questions import Question
from trainer.drills.solvers import Solvers
from trainer.errors import InputError
from trainer.explain.cube.evidence import NO_EVIDENCE, Evidence
from trainer.explain.figures import BoardDiagram, Explanation

FAULT_WORDS = {"position": "you misjudged the position", "score": "you misapplied the score"}


class DecisionDrill(BoardDrill[OneDecision]):
    def __init__(self, listing: Listing, answers: AnswerSet, prompt: str) -> None:
        super().__init__(listing)
        self.answers = answers
        self.prompt = prompt

    def read_data(self, stored: Json, skill: str, solver: str) -> OneDecision:
        return OneDecision.from_json(stored, solver)

    def problem_for(self, analysis: CubeAnalysis, evidence: Evidence = NO_EVIDENCE) -> Problem[OneDecision]:
        """Any analysed position as a problem, money too. InputError if it holds no cube decision."""
        data = OneDecision.of(analysis, self.answers.right(analysis).key, evidence)
        position = analysis.position
        score = players_score(position, self.answers.player_on_roll)
        tags = {"position_type": position_type(position.board).value}
        if score:
            tags["score"] = score_tag(score)
        else:
            tags["stakes"] = "money"
        skill = situation_of(score, position.cube).value
        return Problem(self.key, skill, level_of(self.answers, analysis), analysis.solver, data, tags)

    def make(
        self, skill: str, level: int, rng: Random, solvers: Solvers, focus: Tags = NO_FOCUS
    ) -> Problem[OneDecision]:
        problem = self._asked(super().make(skill, level, rng, solvers, focus), Focus.read(focus).double_only)
        return replace(problem, tags={**problem.tags, "ask": focus["ask"]}) if "ask" in focus else problem

    def twin(self, problem: Problem[OneDecision], rng: Random, solvers: Solvers) -> Problem[OneDecision]:
        return self._asked(super().twin(problem, rng, solvers), problem.data.double_only)

    def deal(
        self, skill: str, level: int, rng: Random, solvers: Solvers, focus: Tags = NO_FOCUS
    ) -> Problem[OneDecision] | None:
        from trainer.drills.cube.generate import deal

        wanted = Focus.read(focus)
        analysis = deal(self._answers(wanted.double_only), Situation(skill), level, wanted, rng, solvers)
        return replace(self._with_evidence(analysis, solvers), level=level) if analysis else None

    def deal_twin(
        self, problem: Problem[OneDecision], rng: Random, solvers: Solvers
    ) -> Problem[OneDecision] | None:
        from trainer.drills.cube.generate import deal_twin

        analysis = deal_twin(self._answers(problem.data.double_only), problem.data.analysis, rng, solvers)
        return self._with_evidence(analysis, solvers) if analysis else None

    def tailor(self, problem: Problem[OneDecision], preferences: Preferences) -> Problem[OneDecision]:
        return replace(problem, data=replace(problem.data, estimate_first=preferences.estimate_first))

    def step(
        self, problem: Problem[OneDecision], answers: Sequence[str], solvers: Solvers
    ) -> Question | Grade:
        analysis, asked = problem.data.analysis, self._answers(problem.data.double_only)
        estimates = _estimates(problem)
        if len(answers) > estimates + 1:
            raise InputError("this problem has already been answered")
        estimate = self._players_estimate(problem, answers)
        if len(answers) > estimates:
            return self._grade(analysis, asked.read(answers[-1]), estimate, estimates)
        scene, told = self._scene(problem), story(analysis.position, self.answers.player_on_roll)
        if len(answers) < estimates:
            return Question(*next_estimate(self.answers.player_on_roll, answers), scene, told)
        return Question(self._prompt(problem), asked.choices(analysis.position.cube), scene, told)

    def explain(self, problem: Problem[OneDecision], answers: Sequence[str], solvers: Solvers) -> Explanation:
        from trainer.drills.cube.explain import explain_decision

        answer = self._answers(problem.data.double_only).read(answers[-1])
        return explain_decision(problem.data, self.answers, answer, self._players_estimate(problem, answers))

    def best_answer(self, problem: Problem[OneDecision], answers: Sequence[str], solvers: Solvers) -> str:
        analysis = problem.data.analysis
        if len(answers) >= _estimates(problem):
            return problem.data.answer
        chances = analysis.chances
        own_wins = chances.win if self.answers.player_on_roll else 1 - chances.win
        if not answers:
            return f"{100 * own_wins:.1f}"
        most = next_estimate(self.answers.player_on_roll, answers)[1].highest
        return f"{min(round(100 * chances.win_gammon, 1), most):g}"

    def describe(self, problem: Problem[OneDecision], solvers: Solvers) -> dict[str, Any]:
        analysis = problem.data.analysis
        return {
            "question": f"{story(analysis.position, self.answers.player_on_roll)} {self._prompt(problem)}",
            "answer": problem.data.answer,
            "xgid": problem.data.xgid,
            "method": analysis.method.value,
            "equity": {
                "no_double": analysis.no_double,
                "double_take": analysis.double_take,
                "double_pass": 1.0,
            },
            **problem.tags,
        }

    def caption(self, problem: Problem[OneDecision]) -> str:
        position = problem.data.analysis.position
        score = players_score(position, self.answers.player_on_roll)
        return (
            f"{PositionType(problem.tags['position_type']).label} {f'at {score}' if score else 'for money'}"
        )

    def clipboard(self, problem: Problem[OneDecision]) -> str:
        return problem.data.xgid

    def identity(self, problem: Problem[OneDecision]) -> object:
        return decision_id(problem.data.analysis.position)

    def _answers(self, double_only: bool) -> AnswerSet:
        return DOUBLES if double_only and self.answers.player_on_roll else self.answers

    def _prompt(self, problem: Problem[OneDecision]) -> str:
        if not problem.data.double_only:
            return self.prompt
        return "Do you redouble?" if problem.data.analysis.position.cube > 1 else "Do you double?"

    def _asked(self, problem: Problem[OneDecision], double_only: bool) -> Problem[OneDecision]:
        """With the reply left out of the question, if that is wanted."""
        if self._answers(double_only) is not DOUBLES:
            return problem
        data = replace(problem.data, answer=DOUBLES.right(problem.data.analysis).key, double_only=True)
        return replace(problem, data=data)

    def _players_estimate(
        self, problem: Problem[OneDecision], answers: Sequence[str]
    ) -> PlayersEstimate | None:
        typed = answers[: _estimates(problem)]
        asked = self._answers(problem.data.double_only)
        return PlayersEstimate.read(problem.data.analysis, asked, typed) if typed else None

    def _grade(
        self, analysis: CubeAnalysis, answer: Answer, estimate: PlayersEstimate | None, asked: int
    ) -> Grade:
        grade = grading.grade(self._answers(answer.passes is None), answer, analysis)
        grade = replace(grade, step_costs=(*[0.0] * asked, grade.cost))
        if estimate is None or grade.verdict.passed:
            return grade
        fault = estimate.fault(answer)
        return replace(
            grade, headline=f"{grade.headline}; {FAULT_WORDS[fault]}", tags={**grade.tags, "fault": fault}
        )

    def _with_evidence(self, analysis: CubeAnalysis, solvers: Solvers) -> Problem[OneDecision]:
        return self.problem_for(
            analysis, solvers.evidence(analysis, reply_only=not self.answers.player_on_roll)
        )

    def _scene(self, problem: Problem[OneDecision]) -> BoardDiagram:
        on_roll = self.answers.player_on_roll
        swapped = bool(problem.data.colours_swapped)
        return BoardDiagram(problem.data.analysis.position, on_roll, not on_roll, swapped)


def _estimates(problem: Problem[OneDecision]) -> int:
    """How many questions come before the decision."""
    return estimates_asked(problem.data.analysis) if problem.data.estimate_first else 0


CUBE_ACTION = DecisionDrill(listing.CUBE_ACTION, CUBE_ACTIONS, "What is the right cube action?")
CUBE_TAKE = DecisionDrill(listing.CUBE_TAKE, REPLIES, "Do you take or pass?")
