"""Against an opponent who errs so often, is the wrong double right?"""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import Any

from trainer.backgammon.formats.ids import to_xgid
from trainer.drills.bluff import explain, listing
from trainer.drills.bluff.data import Bluff
from trainer.drills.bluff.generate import deal
from trainer.drills.bluff.settings import SETTINGS
from trainer.drills.contract import NO_FOCUS, Drill, Grade, Json, Problem, Tags, Unit
from trainer.drills.cube.data import score_tag
from trainer.drills.cube.focus import Focus
from trainer.drills.cube.grading import verdict_of
from trainer.drills.questions import Choice, Choices, Question
from trainer.drills.solvers import Solvers
from trainer.explain.figures import Explanation

_NO_DOUBLE, _DOUBLE = Choice("no_double", "No double"), Choice("double", "Double")
_CHOICES = Choices((_NO_DOUBLE, _DOUBLE))
_PROMPT = "Do you double this opponent?"


class BluffDrill(Drill[Bluff]):
    def make(
        self, skill: str, level: int, rng: Random, solvers: Solvers, focus: Tags = NO_FOCUS
    ) -> Problem[Bluff]:
        dealt = deal(SETTINGS[skill], level, rng, solvers, Focus.read(focus).score)
        # Rounded as it will be stored, so that it is graded alike when it is reopened.
        bluff = Bluff.from_json(dealt.to_json(), dealt.analysis.solver)
        tags = {"score": score_tag(bluff.score)}
        return Problem(self.key, skill, level, bluff.analysis.solver, bluff, tags)

    def read_data(self, stored: Json, skill: str, solver: str) -> Bluff:
        return Bluff.from_json(stored, solver)

    def step(self, problem: Problem[Bluff], answers: Sequence[str], solvers: Solvers) -> Question | Grade:
        bluff, setting = problem.data, SETTINGS[problem.skill]
        if not answers:
            return Question(_PROMPT, _CHOICES, explain.scene(bluff), explain.story(bluff, setting))
        chosen, right = _CHOICES.read(answers[0]), _right(bluff)
        cost, headline = 0.0, ""
        if chosen != right:
            cost = abs(bluff.margin)
            act = "doubling" if chosen == _DOUBLE else "not doubling"
            headline = f"{act} costs {cost:.3f} against this opponent"
        return Grade(
            verdict_of(cost, bluff.analysis.method), cost, Unit.EQUITY, headline, right.label, (cost,)
        )

    def explain(self, problem: Problem[Bluff], answers: Sequence[str], solvers: Solvers) -> Explanation:
        return explain.explanation(problem.data, SETTINGS[problem.skill])

    def best_answer(self, problem: Problem[Bluff], answers: Sequence[str], solvers: Solvers) -> str:
        return _right(problem.data).key

    def describe(self, problem: Problem[Bluff], solvers: Solvers) -> dict[str, Any]:
        bluff = problem.data
        score = bluff.score
        return {
            "question": f"{explain.story(bluff, SETTINGS[problem.skill])} {_PROMPT}",
            "answer": _right(bluff).key,
            **({"xgid": to_xgid(bluff.analysis.position)} if explain.has_board(bluff) else {}),
            "away": score.away,
            "opponent_away": score.opponent_away,
            "error_rate": bluff.error_rate,
            "bluff_share": bluff.analysis.bluff_share,
        }

    def caption(self, problem: Problem[Bluff]) -> str:
        return f"{SETTINGS[problem.skill].title}, {problem.data.score}"

    def clipboard(self, problem: Problem[Bluff]) -> str:
        return (
            to_xgid(problem.data.analysis.position)
            if explain.has_board(problem.data)
            else self.caption(problem)
        )


def _right(bluff: Bluff) -> Choice:
    return _DOUBLE if bluff.margin > 0 else _NO_DOUBLE


BLUFF = BluffDrill(listing.BLUFF)
