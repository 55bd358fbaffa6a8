"""The standard combinations, played card by card: for two goals in turn where the goal changes the line."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Any

from trainer.bridge.odds.cards import SUITS
from trainer.bridge.suits.cards import rank_of
from trainer.bridge.suits.solver import SOLVER_NAME
from trainer.drills.contract import NO_FOCUS, Drill, Grade, Json, Preferences, Problem, Solution, Tags
from trainer.drills.questions import Question
from trainer.drills.solvers import Solvers
from trainer.drills.suits import listing
from trainer.drills.suits.answer_key import AnswerKey
from trainer.drills.suits.bank import classics
from trainer.drills.suits.card_play import CardPlay
from trainer.drills.suits.data import ClassicData, PlayData
from trainer.drills.suits.drill import described
from trainer.drills.suits.explain import for_goal, why_it_works
from trainer.drills.suits.grading import grade_play
from trainer.drills.suits.mistake import the_mistake
from trainer.drills.suits.review import explain_play
from trainer.drills.suits.solution import line_solution
from trainer.drills.suits.suit_play import SUIT_PLAY, next_card
from trainer.errors import InputError
from trainer.explain.figures import Explanation, Paragraph

_WEIGHT_AT_THE_LEVEL = 4
"""Against 1 for a combination of another level: a group is too small to keep to one."""


class SuitClassic(Drill[ClassicData]):
    is_slow_to_explain = True

    def read_data(self, stored: Json, skill: str, solver: str) -> ClassicData:
        return ClassicData.from_json(stored)

    def make(
        self, skill: str, level: int, rng: Random, solvers: Solvers, focus: Tags = NO_FOCUS
    ) -> Problem[ClassicData]:
        if not (group := classics(skill)):
            raise InputError(f"the drill {self.key} has no skill {skill!r}")
        weights = [_WEIGHT_AT_THE_LEVEL if keys[0].level == level else 1 for keys in group]
        (keys,) = rng.choices(group, weights)
        return Problem(
            self.key, skill, level, SOLVER_NAME, _dealt(keys, rng), {"motif": keys[-1].motif.value}
        )

    def vary(self, problem: Problem[ClassicData], rng: Random) -> Problem[ClassicData]:
        return replace(problem, data=_dealt([part.key for part in problem.data.parts], rng))

    def step(
        self, problem: Problem[ClassicData], answers: Sequence[str], solvers: Solvers
    ) -> Question | Grade:
        *earlier, attempt = attempts = _attempts(problem.data, answers)
        if attempt.is_finished:
            return _grade(attempts)
        question = next_card(attempt)
        if earlier and not attempt.cards:
            went = "cost something" if earlier[0].cost else "was right"
            news = f"Your play for {earlier[0].key.goal.title} {went}. Now a new deal, and another goal."
            return replace(question, feedback=news)
        return question

    def explain(self, problem: Problem[ClassicData], answers: Sequence[str], solvers: Solvers) -> Explanation:
        attempts = _attempts(problem.data, answers)
        shown = _costliest(attempts)
        language = problem.data.parts[0].language
        if len(attempts) == 1:
            return explain_play(shown, language)
        explanation = explain_play(shown, language, names_the_goal=True)
        (other,) = (attempt for attempt in attempts if attempt is not shown)
        others = [for_goal(other.key, the_mistake(other).words)] if other.cost else []
        others.append(for_goal(other.key, why_it_works(other.key, other.nearest_best())))
        if not shown.cost:
            return replace(explanation, reason=f"{others[0]}\n{explanation.reason}")
        why, *sections = explanation.sections
        why = replace(why, figures=(*why.figures, *map(Paragraph, others)))
        return replace(explanation, sections=(why, *sections))

    def best_answer(self, problem: Problem[ClassicData], answers: Sequence[str], solvers: Solvers) -> str:
        return rank_of(_attempts(problem.data, answers)[-1].advice().card)

    def as_answered(self, problem: Problem[ClassicData], answers: Sequence[str]) -> Problem[ClassicData]:
        played = zip(problem.data.parts, _attempts(problem.data, answers), strict=True)
        parts = tuple(replace(part, played=tuple(attempt.played)) for part, attempt in played)
        return replace(problem, data=ClassicData(parts=parts))

    def can_deal_again(self, problem: Problem[ClassicData], grade: Grade) -> bool:
        return grade.cost > 0

    def deal_again(self, problem: Problem[ClassicData], answers: Sequence[str]) -> Problem[PlayData] | None:
        return SUIT_PLAY.punishing(_costliest(_attempts(problem.data, answers)))

    def solution(self, problem: Problem[ClassicData], solvers: Solvers) -> Solution:
        return line_solution([part.key for part in problem.data.parts], problem.data.parts[0].language)

    def describe(self, problem: Problem[ClassicData], solvers: Solvers) -> dict[str, Any]:
        keys = [part.key for part in problem.data.parts]
        goals = ", then for ".join(key.goal.title for key in keys)
        return {
            "question": f"{keys[0].holding}. {keys[0].setting} Play for {goals}.",
            "answer": _answers(keys, [key.best.words for key in keys]),
            "first_card": self.best_answer(problem, (), solvers),
            **described(keys[0]),
            "goals": [
                {"target": key.goal.target, "line": key.best.words, "value": key.best.value} for key in keys
            ],
        }

    def caption(self, problem: Problem[ClassicData]) -> str:
        return (
            f"{self.clipboard(problem)}, {' and '.join(part.key.goal.title for part in problem.data.parts)}"
        )

    def clipboard(self, problem: Problem[ClassicData]) -> str:
        first = problem.data.parts[0]
        return first.key.holding.text(first.language)

    def identity(self, problem: Problem[ClassicData]) -> object:
        holding = problem.data.parts[0].key.holding
        return sorted([holding.north, holding.south])

    def tailor(self, problem: Problem[ClassicData], preferences: Preferences) -> Problem[ClassicData]:
        parts = tuple(replace(part, language=preferences.language) for part in problem.data.parts)
        return replace(problem, data=ClassicData(parts=parts))


def _dealt(keys: Sequence[AnswerKey], rng: Random) -> ClassicData:
    """In any suit and either way up, so that it is the combination which is learnt and not the picture."""
    suit, is_turned = rng.choice(SUITS), rng.random() < 0.5
    dressed = (replace(key.mirrored() if is_turned else key, suit=suit) for key in keys)
    return ClassicData(parts=tuple(SUIT_PLAY.pose(key, rng).data for key in dressed))


def _attempts(data: ClassicData, answers: Sequence[str]) -> list[CardPlay]:
    """One for each goal that has been begun."""
    attempts = [CardPlay(data.parts[0])]
    for answer in answers:
        attempts[-1].answer(answer)
        if attempts[-1].is_finished and len(attempts) < len(data.parts):
            attempts.append(CardPlay(data.parts[len(attempts)]))
    return attempts


def _costliest(attempts: Sequence[CardPlay]) -> CardPlay:
    """Or the last, where nothing cost."""
    return max(reversed(attempts), key=lambda attempt: attempt.cost)


def _grade(attempts: Sequence[CardPlay]) -> Grade:
    """The verdict is that of the worse play, and the costs add up."""
    grades = [grade_play(attempt) for attempt in attempts]
    if len(grades) == 1:
        return grades[0]
    keys = [attempt.key for attempt in attempts]
    headlines = (
        f"for {key.goal.title} {each.headline}" for key, each in zip(keys, grades, strict=True) if each.cost
    )
    return replace(
        max(grades, key=lambda grade: (not grade.verdict.passed, grade.cost)),
        cost=sum(grade.cost for grade in grades),
        headline="; ".join(headlines),
        right_answer=_answers(keys, [grade.right_answer for grade in grades]),
        step_costs=tuple(cost for grade in grades for cost in grade.step_costs),
    )


def _answers(keys: Sequence[AnswerKey], lines: Sequence[str]) -> str:
    if len(keys) == 1:
        return lines[0]
    return "\n".join(map(for_goal, keys, lines))


SUIT_CLASSIC = SuitClassic(listing.SUIT_CLASSIC)
