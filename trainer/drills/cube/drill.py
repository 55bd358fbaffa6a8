"""One cube decision on a real board: all that `cube-action` and `cube-take` have in common."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Any

from trainer.backgammon.analysis import CubeAnalysis
from trainer.backgammon.position import Score
from trainer.backgammon.position_types import position_type
from trainer.drills.contract import NO_FOCUS, Grade, Json, Listing, Preferences, Problem, Tags
from trainer.drills.cube import grading, listing
from trainer.drills.cube.answers import CUBE_ACTIONS, REPLIES, Answer, AnswerSet, bands, level_of
from trainer.drills.cube.board_drill import BoardDrill
from trainer.drills.cube.criteria import Criteria
from trainer.drills.cube.data import (
    OneDecision,
    as_stored,
    decision_id,
    focused_score,
    focused_type,
    players_score,
    score_tag,
)
from trainer.drills.cube.estimate_first import PlayersEstimate, estimates_asked, next_estimate
from trainer.drills.cube.generate import deal, deal_after_crawford, deal_twin
from trainer.drills.cube.situations import Situation, can_arise, draw_state, situation_of
from trainer.drills.cube.story import story, type_name
from trainer.drills.questions import Question
from trainer.drills.solvers import Solvers
from trainer.errors import InputError
from trainer.explain.cube.explain import explain_cube
from trainer.explain.figures import BoardDiagram, Explanation, Paragraph, Section

AFTER_CRAWFORD_SHARE = 0.3
"""Of the doubles against an opponent who is 1- or 2-away."""
REDOUBLE_SHARE = 0.25
"""Of the problems at a score that the player asked for."""
_TRAILING = (Situation.TRAILING, Situation.AGAINST_TWO_AWAY, Situation.REDOUBLE_TRAILING)
FAULT_WORDS = {"position": "you misjudged the position", "score": "you misapplied the score"}


class DecisionDrill(BoardDrill[OneDecision]):
    def __init__(self, listing: Listing, answers: AnswerSet, prompt: str) -> None:
        super().__init__(listing)
        self.answers = answers
        self.prompt = prompt

    def read_data(self, stored: Json, skill: str, solver: str) -> OneDecision:
        return OneDecision.from_json(stored, solver)

    def problem_for(self, analysis: CubeAnalysis) -> Problem[OneDecision]:
        """Any analysed position as a problem, money too. InputError if it holds no cube decision."""
        data = OneDecision(as_stored(analysis), self.answers.right(analysis).key)
        position = analysis.position
        score = players_score(position, self.answers.player_on_roll)
        tags = {"position_type": position_type(position.board).value}
        if score:
            tags["score"] = score_tag(score)
        skill = situation_of(score, position.cube).value
        return Problem(self.key, skill, level_of(self.answers, analysis), analysis.solver, data, tags)

    def deal(
        self, skill: str, level: int, rng: Random, solvers: Solvers, focus: Tags = NO_FOCUS
    ) -> Problem[OneDecision] | None:
        analysis = self._search(Situation(skill), level, rng, solvers, focus)
        return replace(self.problem_for(analysis), level=level) if analysis else None

    def deal_twin(
        self, problem: Problem[OneDecision], rng: Random, solvers: Solvers
    ) -> Problem[OneDecision] | None:
        analysis = deal_twin(self.answers, problem.data.analysis, rng, solvers)
        return self.problem_for(analysis) if analysis else None

    def tailor(self, problem: Problem[OneDecision], preferences: Preferences) -> Problem[OneDecision]:
        return replace(problem, data=replace(problem.data, estimate_first=preferences.estimate_first))

    def step(
        self, problem: Problem[OneDecision], answers: Sequence[str], solvers: Solvers
    ) -> Question | Grade:
        analysis = problem.data.analysis
        estimates = _estimates(problem)
        if len(answers) > estimates + 1:
            raise InputError("this problem has already been answered")
        estimate = self._players_estimate(problem, answers)
        if len(answers) > estimates:
            return self._grade(analysis, self.answers.read(answers[-1]), estimate, estimates)
        scene, told = self._scene(problem), story(analysis.position, self.answers.player_on_roll)
        if len(answers) < estimates:
            return Question(*next_estimate(self.answers.player_on_roll, answers), scene, told)
        return Question(self.prompt, self.answers.choices(analysis.position.cube), scene, told)

    def explain(self, problem: Problem[OneDecision], answers: Sequence[str], solvers: Solvers) -> Explanation:
        analysis, answer = problem.data.analysis, self.answers.read(answers[-1])
        explanation = explain_cube(analysis, self.answers.player_on_roll, grading.loss_of(answer, analysis))
        sections = explanation.sections
        if estimate := self._players_estimate(problem, answers):
            passed = grading.grade(self.answers, answer, analysis).verdict.passed
            figures = (Paragraph(estimate.sentence(answer, passed)), estimate.table())
            sections = (Section("Estimate", figures), *sections)
        note = problem.data.note and f"\n\nYour note: {problem.data.note}"
        return Explanation(explanation.reason + note, sections, self._scene(problem))

    def best_answer(self, problem: Problem[OneDecision], answers: Sequence[str], solvers: Solvers) -> str:
        analysis = problem.data.analysis
        if len(answers) >= _estimates(problem):
            return self.answers.right(analysis).key
        chances = analysis.chances
        own_wins = chances.win if self.answers.player_on_roll else 1 - chances.win
        if not answers:
            return f"{100 * own_wins:.1f}"
        most = next_estimate(self.answers.player_on_roll, answers)[1].highest
        return f"{min(round(100 * chances.win_gammon, 1), most):g}"

    def describe(self, problem: Problem[OneDecision], solvers: Solvers) -> dict[str, Any]:
        analysis = problem.data.analysis
        return {
            "question": f"{story(analysis.position, self.answers.player_on_roll)} {self.prompt}",
            "answer": self.answers.right(analysis).key,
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
        return f"{type_name(position)} {f'at {score}' if score else 'for money'}"

    def clipboard(self, problem: Problem[OneDecision]) -> str:
        return problem.data.xgid

    def identity(self, problem: Problem[OneDecision]) -> object:
        return decision_id(problem.data.analysis.position)

    def _search(
        self, situation: Situation, level: int, rng: Random, solvers: Solvers, focus: Tags
    ) -> CubeAnalysis | None:
        on_roll = self.answers.player_on_roll
        answer = self.answers.draw(rng)
        unlike_money = rng.random() < _share_unlike_money(situation, answer)
        criteria = Criteria(
            self.answers, answer, bands(self.answers)[level], unlike_money, focused_type(focus)
        )
        if score := self._doublers_score(focus):
            if score.opponent_away == 1:
                return deal_after_crawford(criteria, score.away, rng, solvers)
            redouble = can_arise(score, 2) and rng.random() < REDOUBLE_SHARE
            return deal(criteria, lambda: (score, 2 if redouble else 1), rng, solvers)
        if criteria.kind is None and _comes_after_crawford(situation, answer, rng):
            away = rng.choice((2, 2, 4, 4, 6) if answer.passes else (2, 2, 3, 3, 4, 5, 7))
            return deal_after_crawford(criteria, away, rng, solvers)
        if situation is Situation.FREE_DROP:
            # A free drop comes in the opening, so it cannot be of the type asked for.
            situation = Situation.TWO_AWAY
        return deal(criteria, lambda: draw_state(situation, on_roll, rng), rng, solvers)

    def _doublers_score(self, focus: Tags) -> Score | None:
        """None also where the doubler is 1-away: he has no decision, so that focus cannot be met."""
        score = focused_score(focus)
        if score and not self.answers.player_on_roll:
            score = score.swapped()
        return score if score and score.away > 1 else None

    def _players_estimate(
        self, problem: Problem[OneDecision], answers: Sequence[str]
    ) -> PlayersEstimate | None:
        typed = answers[: _estimates(problem)]
        return PlayersEstimate.read(problem.data.analysis, self.answers, typed) if typed else None

    def _grade(
        self, analysis: CubeAnalysis, answer: Answer, estimate: PlayersEstimate | None, asked: int
    ) -> Grade:
        grade = grading.grade(self.answers, answer, analysis)
        grade = replace(grade, step_costs=(*[0.0] * asked, grade.cost))
        if estimate is None or grade.verdict.passed:
            return grade
        fault = estimate.fault(answer)
        return replace(
            grade, headline=f"{grade.headline}; {FAULT_WORDS[fault]}", tags={**grade.tags, "fault": fault}
        )

    def _scene(self, problem: Problem[OneDecision]) -> BoardDiagram:
        on_roll = self.answers.player_on_roll
        swapped = bool(problem.data.colours_swapped)
        return BoardDiagram(problem.data.analysis.position, on_roll, not on_roll, swapped)


def _estimates(problem: Problem[OneDecision]) -> int:
    """How many questions come before the decision."""
    return estimates_asked(problem.data.analysis) if problem.data.estimate_first else 0


def _share_unlike_money(situation: Situation, answer: Answer) -> float:
    """How often to look for an answer that differs from money. Failed searches leave about half."""
    if answer.doubles is None:
        return 0.75
    return 0.15 if situation in _TRAILING and not answer.doubles else 0.9


def _comes_after_crawford(situation: Situation, answer: Answer, rng: Random) -> bool:
    if situation is Situation.AGAINST_TWO_AWAY and answer.doubles:
        return rng.random() < AFTER_CRAWFORD_SHARE
    return situation is Situation.FREE_DROP


CUBE_ACTION = DecisionDrill(listing.CUBE_ACTION, CUBE_ACTIONS, "What is the right cube action?")
CUBE_TAKE = DecisionDrill(listing.CUBE_TAKE, REPLIES, "Do you take or pass?")
