"""Against an opponent who errs so often, is the wrong double right?"""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from types import MappingProxyType
from typing import Any

from trainer.drills.bluff import explain
from trainer.drills.bluff.generate import Bluff, deal
from trainer.drills.bluff.settings import SETTINGS
from trainer.drills.contract import NO_FOCUS, Drill, Game, Grade, Problem, Skill, Tags, Unit
from trainer.drills.cube.grading import verdict_of
from trainer.drills.cube.data import focused_score, from_data, score_tag, to_data
from trainer.explain.figures import Explanation
from trainer.drills.questions import Choice, Choices, Question
from trainer.drills.solvers import Solvers

_NO_DOUBLE, _DOUBLE = Choice("no_double", "No double"), Choice("double", "Double")
_CHOICES = Choices((_NO_DOUBLE, _DOUBLE))
_PROMPT = "Do you double this opponent?"


class BluffDrill(Drill):
    key = "bluff"
    game = Game.BACKGAMMON
    title = "Bluffing"
    blurb = "The double is wrong, but so is your opponent. Does it pay?"
    lesson = "bluffing"
    skills = tuple(
        Skill(key, f"Bluffing: {setting.title.lower()}", setting.commonness)
        for key, setting in SETTINGS.items()
    )
    focus_options = MappingProxyType({"score": ()})

    def make(self, skill: str, level: int, rng: Random, solvers: Solvers, focus: Tags = NO_FOCUS) -> Problem:
        bluff = deal(SETTINGS[skill], level, rng, solvers, focused_score(focus))
        data = {**to_data(bluff.analysis), "error_rate": bluff.error_rate, "money_share": bluff.money_share}
        tags = {"score": score_tag(explain.score_of(bluff))}
        return Problem(self.key, skill, level, bluff.analysis.solver, data, tags)

    def step(self, problem: Problem, answers: Sequence[str], solvers: Solvers) -> Question | Grade:
        bluff, setting = _bluff(problem), SETTINGS[problem.skill]
        if not answers:
            return Question(_PROMPT, _CHOICES, explain.scene(bluff, setting), explain.story(bluff, setting))
        chosen, right = _CHOICES.read(answers[0]), _right(bluff)
        cost, headline = 0.0, ""
        if chosen != right:
            cost = abs(bluff.margin)
            act = "doubling" if chosen == _DOUBLE else "not doubling"
            headline = f"{act} costs {cost:.3f} against this opponent"
        return Grade(
            verdict_of(cost, bluff.analysis.method), cost, Unit.EQUITY, headline, right.label, (cost,)
        )

    def explain(self, problem: Problem, answers: Sequence[str], solvers: Solvers) -> Explanation:
        return explain.explanation(_bluff(problem), SETTINGS[problem.skill])

    def best_answer(self, problem: Problem, answers: Sequence[str], solvers: Solvers) -> str:
        return _right(_bluff(problem)).key

    def describe(self, problem: Problem, solvers: Solvers) -> dict[str, Any]:
        bluff = _bluff(problem)
        score = explain.score_of(bluff)
        return {
            "question": f"You are at {score}. {explain.story(bluff, SETTINGS[problem.skill])} {_PROMPT}",
            "answer": _right(bluff).key,
            **({"xgid": problem.data["xgid"]} if explain.has_board(bluff) else {}),
            "away": score.away,
            "opponent_away": score.opponent_away,
            "error_rate": bluff.error_rate,
            "bluff_share": bluff.analysis.bluff_share,
        }

    def caption(self, problem: Problem) -> str:
        return f"{SETTINGS[problem.skill].title}, {explain.score_of(_bluff(problem))}"

    def clipboard(self, problem: Problem) -> str:
        return str(problem.data["xgid"]) if explain.has_board(_bluff(problem)) else self.caption(problem)


def _bluff(problem: Problem) -> Bluff:
    data = problem.data
    return Bluff(from_data(data, problem.solver), data["error_rate"], data["money_share"])


def _right(bluff: Bluff) -> Choice:
    return _DOUBLE if bluff.margin > 0 else _NO_DOUBLE


DRILL = BluffDrill()
