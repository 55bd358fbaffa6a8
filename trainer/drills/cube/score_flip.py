"""One board at several scores: say where the answer changes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Any

from trainer.backgammon.analysis import CubeAnalysis
from trainer.backgammon.position_types import PositionType, position_type
from trainer.drills.contract import NO_FOCUS, Grade, Json, Problem, Solution, Tags, Unit
from trainer.drills.cube import grading, listing
from trainer.drills.cube.answers import CUBE_ACTIONS
from trainer.drills.cube.board_drill import BoardDrill
from trainer.drills.cube.data import (
    OneDecision,
    SeveralScores,
    as_stored,
    score_tag,
)
from trainer.drills.cube.flips import Flip, FlipCriteria, deal_flip, deal_flip_on
from trainer.drills.cube.focus import Focus
from trainer.drills.cube.listing import GAMMONISH, QUIET, REDOUBLE
from trainer.drills.cube.situations import can_arise, common_scores
from trainer.drills.cube.story import story
from trainer.drills.questions import Question
from trainer.drills.solvers import Solvers
from trainer.errors import InputError
from trainer.explain.cube.evidence import Evidence
from trainer.explain.cube.explain import explain_cube
from trainer.explain.cube.wording import signed
from trainer.explain.figures import BoardDiagram, Explanation, Section, Table
from trainer.learning.verdict import Verdict

CHANGES = (2, 3)
"""At how many scores the answer differs from money. With fewer, the money answer would be a safe guess."""
QUIET_TYPES = (PositionType.HOLDING, PositionType.LATE_CONTACT, PositionType.RACE, PositionType.BEAROFF)
TYPES = {
    GAMMONISH: tuple(kind for kind in PositionType if kind not in QUIET_TYPES),
    QUIET: QUIET_TYPES,
    REDOUBLE: tuple(PositionType),
}


class ScoreFlip(BoardDrill[SeveralScores]):
    is_slow_to_explain = True

    def read_data(self, stored: Json, skill: str, solver: str) -> SeveralScores:
        return SeveralScores.from_json(stored, solver)

    def deal(
        self, skill: str, level: int, rng: Random, solvers: Solvers, focus: Tags = NO_FOCUS
    ) -> Problem[SeveralScores] | None:
        wanted = Focus.read(focus)
        # A leader at 1-away has no decision, and a trailer's after Crawford is not about the board.
        score = wanted.score if wanted.score and not wanted.score.post_crawford else None
        cube = 2 if skill == REDOUBLE and (score is None or can_arise(score, 2)) else 1
        scores = common_scores(cube, wanted.lengths, rng)
        criteria = FlipCriteria(level, cube, rng.choice(CHANGES), scores, including=score)
        flip = deal_flip(criteria, (wanted.kind,) if wanted.kind else TYPES[skill], rng, solvers)
        return (
            self._problem(flip, level, solvers, {"score": score_tag(score)} if score else {})
            if flip
            else None
        )

    def deal_twin(
        self, problem: Problem[SeveralScores], rng: Random, solvers: Solvers
    ) -> Problem[SeveralScores] | None:
        position, asked = problem.data.money.position, [found.position.score for found in _scores(problem)]
        scores = [score for score in common_scores(position.cube, (), rng) if score not in asked]
        criteria = FlipCriteria(problem.level, position.cube, min(CHANGES), scores)
        flip = deal_flip_on(position.board, criteria, rng, solvers)
        return self._problem(flip, problem.level, solvers, {}) if flip else None

    def vary(self, problem: Problem[SeveralScores], rng: Random) -> Problem[SeveralScores]:
        scores = tuple(rng.sample(problem.data.scores, len(problem.data.scores)))
        return super().vary(replace(problem, data=replace(problem.data, scores=scores)), rng)

    def step(
        self, problem: Problem[SeveralScores], answers: Sequence[str], solvers: Solvers
    ) -> Question | Grade:
        scores, grades = _scores(problem), _grades(problem, answers)
        if len(answers) == len(scores):
            return _overall(problem.data.money, scores, grades)
        position = scores[len(answers)].position
        feedback = ""
        if grades:
            last = scores[len(grades) - 1]
            feedback = f"{grades[-1].verdict.capitalize()}: at {last.position.score} it is “{_said(last)}”."
        return Question(
            f"Score {len(answers) + 1} of {len(scores)}: what is the right cube action?",
            CUBE_ACTIONS.choices(position.cube),
            _scene(problem, scores[len(answers)]),
            f"For money this is “{_said(problem.data.money)}”. {story(position, player_on_roll=True)}",
            feedback,
        )

    def explain(
        self, problem: Problem[SeveralScores], answers: Sequence[str], solvers: Solvers
    ) -> Explanation:
        """It dwells on the costliest mistake or, with none, on a score that changes the answer."""
        money, scores, grades = problem.data.money, _scores(problem), _grades(problem, answers)
        changed = [found for found in scores if CUBE_ACTIONS.right(found) != CUBE_ACTIONS.right(money)]
        focal = max(zip(scores, grades, strict=True), key=lambda pair: (pair[1].cost, pair[0] in changed))[0]
        evidence = replace(problem.data.scores[scores.index(focal)].evidence, money=money.equities)
        explanation = explain_cube(focal, True, evidence, bool(problem.data.colours_swapped))
        sections = (Section("Answers", (_table(money, scores, answers),), detail=True), *explanation.sections)
        reason = f"At {focal.position.score} it is “{_said(focal)}”. {explanation.reason}"
        return Explanation(reason, sections, explanation.scene)

    def best_answer(self, problem: Problem[SeveralScores], answers: Sequence[str], solvers: Solvers) -> str:
        return problem.data.scores[len(answers)].answer

    def solution(self, problem: Problem[SeveralScores], solvers: Solvers) -> Solution:
        """The reason dwells on one score, so the equities at all of them come first."""
        questions, _, explanation = super().solution(problem, solvers)
        rows = tuple(
            (str(found.position.score or "Money"), signed(found.no_double), signed(found.double_take or 0))
            for found in (problem.data.money, *_scores(problem))
        )
        table = Table("Your equities", ("Score", "No double", "Double, take"), rows, note="A pass is +1.")
        sections = (Section("All scores", (table,)), *explanation.sections[1:])
        return Solution(questions, _answers(_scores(problem)), replace(explanation, sections=sections))

    def describe(self, problem: Problem[SeveralScores], solvers: Solvers) -> dict[str, Any]:
        money = problem.data.money
        scores = "; ".join(str(analysis.position.score) for analysis in _scores(problem))
        return {
            "question": f"For money this is “{_said(money)}”. What is the right cube action at {scores}?",
            "answer": problem.data.answer,
            "xgid": problem.data.scores[0].xgid,
            "money": {"xgid": problem.data.xgid, "answer": CUBE_ACTIONS.right(money).key},
            "scores": [{"xgid": asked.xgid, "answer": asked.answer} for asked in problem.data.scores],
            **problem.tags,
        }

    def caption(self, problem: Problem[SeveralScores]) -> str:
        scores = [found.position.score for found in _scores(problem)]
        listed = ", ".join(score_tag(score) for score in scores if score)
        return f"{PositionType(problem.tags['position_type']).label} at {listed} away"

    def clipboard(self, problem: Problem[SeveralScores]) -> str:
        return "\n".join(asked.xgid for asked in problem.data.scores)

    def identity(self, problem: Problem[SeveralScores]) -> object:
        return sorted(asked.xgid for asked in problem.data.scores)

    def _problem(self, flip: Flip, level: int, solvers: Solvers, tags: Tags) -> Problem[SeveralScores]:
        position = flip.money.position
        kind = position_type(position.board)
        skill = REDOUBLE if position.cube > 1 else QUIET if kind in QUIET_TYPES else GAMMONISH
        tags = {**tags, "position_type": kind.value}
        # The other scores are this problem's what-if.
        contrasts = solvers.contrasts(flip.money)
        scores = tuple(
            OneDecision.of(
                found,
                CUBE_ACTIONS.right(found).key,
                Evidence(solvers.market(found.position), contrasts=contrasts),
            )
            for found in flip.scores
        )
        return Problem(
            self.key, skill, level, flip.money.solver, SeveralScores(as_stored(flip.money), scores), tags
        )


def _scores(problem: Problem[SeveralScores]) -> list[CubeAnalysis]:
    return [asked.analysis for asked in problem.data.scores]


def _said(analysis: CubeAnalysis) -> str:
    return CUBE_ACTIONS.right(analysis).label(analysis.position.cube).lower()


def _answers(scores: Sequence[CubeAnalysis]) -> str:
    return "; ".join(f"{_said(found)} at {found.position.score}" for found in scores).capitalize()


def _scene(problem: Problem[SeveralScores], analysis: CubeAnalysis) -> BoardDiagram:
    return BoardDiagram(analysis.position, colours_swapped=bool(problem.data.colours_swapped))


def _grades(problem: Problem[SeveralScores], answers: Sequence[str]) -> list[Grade]:
    """A score within the close margin accepts either answer, at no cost."""
    scores = _scores(problem)
    if len(answers) > len(scores):
        raise InputError("this problem has already been answered")
    grades = [
        grading.grade(CUBE_ACTIONS, CUBE_ACTIONS.read(key), analysis)
        for key, analysis in zip(answers, scores, strict=False)
    ]
    return [replace(grade, cost=0.0, parts={}) if grade.verdict.passed else grade for grade in grades]


def _overall(money: CubeAnalysis, scores: list[CubeAnalysis], grades: list[Grade]) -> Grade:
    """The costs add up, and the verdict is that of the worst answer. The table has all the others."""
    costs = tuple(grade.cost for grade in grades)
    names = ("doubler_error", "taker_error", "mwc_lost")
    parts = {name: sum((grade.parts.get(name, 0.0) for grade in grades), 0.0) for name in names}
    worst, at = max(zip(grades, scores, strict=True), key=lambda pair: pair[0].cost)
    if worst.verdict.passed:
        changes = sum(CUBE_ACTIONS.right(found) != CUBE_ACTIONS.right(money) for found in scores)
        right = f"The answer changes at {changes} of the {len(scores)} scores"
        return Grade(Verdict.RIGHT, 0.0, Unit.EQUITY, "", right, costs, parts)
    missed = sum(not grade.verdict.passed for grade in grades)
    headline = f"{missed} of {len(scores)} wrong; at {at.position.score}, {worst.headline}"
    return Grade(worst.verdict, sum(costs), Unit.EQUITY, headline, _answers([at]), costs, parts, worst.tags)


def _table(money: CubeAnalysis, scores: list[CubeAnalysis], answers: Sequence[str]) -> Table:
    cube = money.position.cube
    rows = [("Money", _said(money).capitalize(), "", "")]
    changed = []
    for key, found in zip(answers, scores, strict=True):
        answer, score = CUBE_ACTIONS.read(key), found.position.score
        assert score is not None
        cost = grading.loss_of(answer, found).total
        if CUBE_ACTIONS.right(found) != CUBE_ACTIONS.right(money):
            changed.append(len(rows))
        said, lost = answer.label(cube), f"{cost:.3f}" if cost else "–"
        rows.append((f"{score.away}a, {score.opponent_away}a", _said(found).capitalize(), said, lost))
    note = "Marked scores change the money answer. Where it is close, either answer is accepted."
    return Table("The same board", ("Score", "Right", "You said", "Cost"), tuple(rows), tuple(changed), note)


SCORE_FLIP = ScoreFlip(listing.SCORE_FLIP)
