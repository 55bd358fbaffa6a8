"""Choose among three or four lines that a player might take, each priced exactly."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random
from typing import Any

from trainer.drills.contract import Grade, Problem
from trainer.drills.questions import Choice, Choices, Question
from trainer.drills.solvers import Solvers
from trainer.drills.suits import listing
from trainer.drills.suits.answer_key import Study
from trainer.drills.suits.choosing import explain_choice, offered, with_best_at_length
from trainer.drills.suits.drill import MotifDrill, language_of, study_of
from trainer.drills.suits.grading import verdict_for
from trainer.explain.figures import Explanation

_KEYS = "abcd"


class SuitLine(MotifDrill):
    """The problem's `order` lists, for each choice as shown, its place among the study's lines."""

    fewest_lines = 3

    def wish(self, rng: Random) -> Callable[[Study], Study | None]:
        # A short best line is the hardest to find, so it is asked for a little more often than its due.
        share = rng.random() ** 1.5
        return lambda study: with_best_at_length(study, share, rng)

    def pose(self, study: Study, rng: Random) -> Problem:
        return self.vary(offered(study, rng).problem(self.key), rng)

    def vary(self, problem: Problem, rng: Random) -> Problem:
        count = len(problem.data["lines"])
        return replace(problem, data={**problem.data, "order": rng.sample(range(count), count)})

    def step(self, problem: Problem, answers: Sequence[str], solvers: Solvers) -> Question | Grade:
        study = study_of(problem)
        if not answers:
            return Question(_prompt(study), _choices(problem), study.diagram(), _story(study))
        goal, best, chosen = study.goal, study.best, study.lines[_place(problem, answers[0])]
        cost = best.value - chosen.value
        is_dominated = best.line.results | chosen.line.results == best.line.results
        figures = f"{goal.figure(chosen.value)} against {goal.figure(best.value)}"
        headline = f"that line costs {goal.loss(cost)}: {figures}" if cost else ""
        return Grade(verdict_for(cost, is_dominated), cost, goal.unit, headline, best.words, (cost,))

    def explain(self, problem: Problem, answers: Sequence[str], solvers: Solvers) -> Explanation:
        return explain_choice(study_of(problem), _place(problem, answers[0]), language_of(problem))

    def best_answer(self, problem: Problem, answers: Sequence[str], solvers: Solvers) -> str:
        return _KEYS[int(problem.data["order"].index(0))]

    def describe(self, problem: Problem, solvers: Solvers) -> dict[str, Any]:
        study, options = study_of(problem), _choices(problem).options
        listed = " ".join(f"({option.key}) {option.label}" for option in options)
        return {
            "question": f"{study.holding}. {_story(study)} {_prompt(study)} {listed}",
            "answer": self.best_answer(problem, (), solvers),
            "choices": [
                {"key": option.key, "line": option.label, "value": study.lines[place].value}
                for option, place in zip(options, problem.data["order"], strict=True)
            ],
            "matchpoints": study.goal.matchpoints,
            **self.fields(problem),
        }


def _choices(problem: Problem) -> Choices:
    lines, order = problem.data["lines"], problem.data["order"]
    return Choices(
        tuple(Choice(key, lines[place]["words"]) for key, place in zip(_KEYS, order, strict=False))
    )


def _place(problem: Problem, answer: str) -> int:
    return int(problem.data["order"][_KEYS.index(_choices(problem).read(answer).key)])


def _prompt(study: Study) -> str:
    if study.goal.matchpoints:
        return "Which line scores best against the field?"
    if study.goal.target is None:
        return "Which line takes most tricks on average?"
    return f"Which line makes {study.goal.title} most often?"


def _story(study: Study) -> str:
    if study.field is None:
        return study.setting
    return f"{study.setting} At matchpoints, everybody else plays: “{study.lines[study.field].words}”"


SUIT_LINE = SuitLine(listing.SUIT_LINE)
