"""Choose among three or four lines that a player might take, each priced exactly."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from itertools import combinations
from operator import eq, lt
from random import Random
from typing import Any

from trainer.bridge.suits.lines.line import Line
from trainer.drills.contract import Grade, Json, Problem
from trainer.drills.questions import Choice, Choices, Question
from trainer.drills.solvers import Solvers
from trainer.drills.suits import listing
from trainer.drills.suits.answer_key import AnswerKey, Candidate
from trainer.drills.suits.clues import bears_on_the_clues, clues, scoring
from trainer.drills.suits.data import LineData, PlayData
from trainer.drills.suits.drill import MotifDrill, described
from trainer.drills.suits.explain import (
    as_a_choice,
    background,
    gains_on,
    idea_and_worth,
    other_lines,
    why_it_works,
    worse_lines,
)
from trainer.drills.suits.grading import grade_choice
from trainer.drills.suits.suit_play import SUIT_PLAY
from trainer.explain.figures import Explanation, Paragraph, Section
from trainer.explain.suits.comparison import Comparison
from trainer.explain.suits.faults.fault import fault_of_line

_LETTERS = "abcd"
_MOST_CHOICES = 4
_SHARE_AT_MATCHPOINTS = 0.6
"""Of the problems for most tricks."""
_LEAST_MATCHPOINT_LEAD = 0.01
_MATCHPOINTS = "At matchpoints what counts is how often you beat the field, not by how many tricks."
_TELLS: tuple[Callable[[Line], int], ...] = (
    lambda line: len(line.brief),
    lambda line: len(re.findall("finesse|run the", line.brief.lower())),
)
"""The best line tends to be the longest and to have most finesses, so its places are drawn beforehand."""


class SuitLine(MotifDrill[LineData]):
    fewest_lines = 3

    def read_data(self, stored: Json, skill: str, solver: str) -> LineData:
        return LineData.from_json(stored)

    def fitted(self, key: AnswerKey, rng: Random) -> AnswerKey | None:
        # Low places are hard to find, and a deep finesse has none, so they are asked for far more often.
        return _with_best_placed(key, [rng.random() ** 6 for _ in _TELLS], rng)

    def pose(self, key: AnswerKey, rng: Random) -> Problem[LineData]:
        return self.shuffled(_offered(key, rng), rng)

    def vary(self, problem: Problem[LineData], rng: Random) -> Problem[LineData]:
        return self.shuffled(problem.data.key, rng)

    def shuffled(self, key: AnswerKey, rng: Random) -> Problem[LineData]:
        count = len(key.lines)
        return self.problem(LineData(key=key, order=tuple(rng.sample(range(count), count))))

    def step(self, problem: Problem[LineData], answers: Sequence[str], solvers: Solvers) -> Question | Grade:
        key = problem.data.key
        if not answers:
            return Question(_prompt(key), _choices(problem), key.diagram(), _story(key))
        return grade_choice(key, _place(problem, answers[0]))

    def explain(self, problem: Problem[LineData], answers: Sequence[str], solvers: Solvers) -> Explanation:
        return _explain_choice(problem.data.key, _place(problem, answers[0]), problem.data.language)

    def can_deal_again(self, problem: Problem[LineData], grade: Grade) -> bool:
        return grade.cost > 0 and problem.data.key.is_quick and not problem.data.key.goal.matchpoints

    def deal_again(self, problem: Problem[LineData], answers: Sequence[str]) -> Problem[PlayData] | None:
        key = problem.data.key
        yours = key.lines[_place(problem, answers[0])]
        return SUIT_PLAY.against(problem.data, key.best.named("Best"), yours.named("Yours"))

    def best_answer(self, problem: Problem[LineData], answers: Sequence[str], solvers: Solvers) -> str:
        return _LETTERS[problem.data.order.index(0)]

    def describe(self, problem: Problem[LineData], solvers: Solvers) -> dict[str, Any]:
        key, options = problem.data.key, _choices(problem).options
        listed = " ".join(f"({option.key}) {option.label}" for option in options)
        return {
            "question": f"{key.holding}. {_story(key)} {_prompt(key)} {listed}",
            "answer": self.best_answer(problem, (), solvers),
            "choices": [
                {"key": option.key, "line": option.label, "value": key.lines[place].value}
                for option, place in zip(options, problem.data.order, strict=True)
            ],
            "matchpoints": key.goal.matchpoints,
            **described(key),
        }


def _choices(problem: Problem[LineData]) -> Choices:
    key = problem.data.key
    labels = (as_a_choice(key, key.lines[place]) for place in problem.data.order)
    return Choices(tuple(map(Choice, _LETTERS, labels)))


def _place(problem: Problem[LineData], answer: str) -> int:
    return problem.data.order[_LETTERS.index(_choices(problem).read(answer).key)]


def _prompt(key: AnswerKey) -> str:
    if key.goal.matchpoints:
        return "Which line scores best against the field?"
    if key.goal.target is None:
        return "Which line is best at pairs?" if key.contract else "Which line takes most tricks on average?"
    return f"Which line makes {key.goal.title} most often?"


def _story(key: AnswerKey) -> str:
    if key.field is None:
        return key.setting
    return f"{key.setting} At matchpoints, everybody else plays: “{key.lines[key.field].line.brief}”"


def _with_best_placed(key: AnswerKey, shares: Sequence[float], rng: Random) -> AnswerKey | None:
    """The best line and two or three rivals, with these shares of them below the best by each tell."""
    best, *others = key.lines
    sets = [rivals for size in range(2, _MOST_CHOICES) for rivals in combinations(others, size)]
    rng.shuffle(sets)

    def fits(rivals: Sequence[Candidate], tell: Callable[[Line], int], share: float) -> bool:
        below, level = (sum(order(tell(each.line), tell(best.line)) for each in rivals) for order in (lt, eq))
        return below + rng.randint(0, level) == int(share * (len(rivals) + 1))

    for rivals in sets:
        if rivals[0] is others[0] and all(map(partial(fits, rivals), _TELLS, shares)):
            return key.with_lines((best, *rivals))
    return None


def _offered(key: AnswerKey, rng: Random) -> AnswerKey:
    """A few of the lines; those for most tricks are sometimes scored at matchpoints instead."""
    key = key.with_lines(key.lines[:_MOST_CHOICES])
    if key.goal.target is None and not key.goal.matchpoints and rng.random() < _SHARE_AT_MATCHPOINTS:
        for field in rng.sample(key.lines[:2], 2):  # No field plays a line that hardly tempts.
            scored = key.at_matchpoints(field)
            if (
                scored.best.value - scored.lines[1].value >= _LEAST_MATCHPOINT_LEAD
                and scored.level == key.level
            ):
                return scored
    return key


def _explain_choice(key: AnswerKey, chosen: int, language: str) -> Explanation:
    """`chosen` is the place of your line among the key's, where 0 is the best."""
    yours = key.lines[chosen]
    if chosen:
        other, name = yours, "Yours"
        fault = fault_of_line(key.solver, key.goal.target, key.best.line, yours.line, is_yours=True)
        known, idea = clues(key), idea_and_worth(key, fault=fault)
        if fault and not bears_on_the_clues(key, fault, yours.line.results):
            known, idea = [], " ".join([*known, idea])
        reason = [
            *known,
            scoring(key, yours.line.results) if fault else idea,
            gains_on(key, yours, its_name="Yours", fault=fault),
        ]
        why = [Paragraph(idea)] if fault else []
        why += other_lines(key, tuple(line for line in key.lines[1:] if line is not yours))
    elif key.field:
        other, name = key.lines[key.field], "Field"
        reason = [why_it_works(key), gains_on(key, other, "It", "The field")]
        why = other_lines(key, key.lines[1:])
    else:
        other, name = key.lines[1], "Other"
        reason, why = [why_it_works(key)], worse_lines(key)
    why += [Paragraph(_MATCHPOINTS)] * bool(
        key.goal.matchpoints and other.line.results & ~key.best.line.results
    )
    contenders = [key.best.named("Best"), other.named(name)]
    comparison = Comparison(key.solver, key.goal, contenders, language, key.diagram())
    sections = [Section("Why", (*why, *background(key))), comparison.all_layouts()]
    if key.is_quick:
        sections.append(comparison.replay())
    return Explanation(" ".join(filter(None, reason)), tuple(sections), key.diagram())


SUIT_LINE = SuitLine(listing.SUIT_LINE)
