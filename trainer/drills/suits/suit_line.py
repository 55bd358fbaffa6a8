"""Choose among three or four lines that a player might take, each priced exactly."""

from collections.abc import Callable, Sequence
from itertools import combinations
from random import Random
from typing import Any

from trainer.drills.contract import Grade, Json, Problem
from trainer.drills.questions import Choice, Choices, Question
from trainer.drills.solvers import Solvers
from trainer.drills.suits import listing
from trainer.drills.suits.answer_key import AnswerKey
from trainer.drills.suits.data import LineData
from trainer.drills.suits.drill import MotifDrill, described
from trainer.drills.suits.explain import background, best_line_and_worth, next_best, ranking
from trainer.drills.suits.grading import grade_choice
from trainer.explain.figures import Explanation, Section
from trainer.explain.suits.comparison import Comparison

_LETTERS = "abcd"
_MOST_CHOICES = 4
_SHARE_AT_MATCHPOINTS = 0.6
"""Of the problems for most tricks."""
_LEAST_MATCHPOINT_LEAD = 0.01


class SuitLine(MotifDrill[LineData]):
    fewest_lines = 3

    def read_data(self, stored: Json, skill: str, solver: str) -> LineData:
        return LineData.from_json(stored)

    def selector(self, rng: Random) -> Callable[[AnswerKey], AnswerKey | None]:
        # A short best line is the hardest to find, so it is asked for a little more often than its due.
        share = rng.random() ** 1.5
        return lambda key: _with_best_at_length(key, share, rng)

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
    lines, order = problem.data.key.lines, problem.data.order
    return Choices(
        tuple(Choice(letter, lines[place].words) for letter, place in zip(_LETTERS, order, strict=False))
    )


def _place(problem: Problem[LineData], answer: str) -> int:
    return problem.data.order[_LETTERS.index(_choices(problem).read(answer).key)]


def _prompt(key: AnswerKey) -> str:
    if key.goal.matchpoints:
        return "Which line scores best against the field?"
    if key.goal.target is None:
        return "Which line takes most tricks on average?"
    return f"Which line makes {key.goal.title} most often?"


def _story(key: AnswerKey) -> str:
    if key.field is None:
        return key.setting
    return f"{key.setting} At matchpoints, everybody else plays: “{key.lines[key.field].words}”"


def _with_best_at_length(key: AnswerKey, share: float, rng: Random) -> AnswerKey | None:
    """The best line, its chief rival and one or two more, with this share of them shorter than the best.

    The best line tends to have the most to say, so its place by length has to be drawn beforehand.
    """
    best, chief, *others = key.lines
    sets = [(chief, *more) for size in range(1, _MOST_CHOICES - 1) for more in combinations(others, size)]
    for rivals in rng.sample(sets, len(sets)):
        shorter = sum(len(rival.words) < len(best.words) for rival in rivals)
        if shorter == int(share * (len(rivals) + 1)):
            return key.with_lines((best, *rivals))
    return None


def _offered(key: AnswerKey, rng: Random) -> AnswerKey:
    """A few of the lines; those for most tricks are sometimes scored at matchpoints instead."""
    key = key.with_lines(key.lines[:_MOST_CHOICES])
    if key.goal.target is None and not key.goal.matchpoints and rng.random() < _SHARE_AT_MATCHPOINTS:
        for field in rng.sample(key.lines, len(key.lines)):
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
    other = yours.named("Yours") if chosen else next_best(key)[0].named("Other")
    name = "yours" if chosen else "the next best"
    if key.field:
        other, name = key.lines[key.field].named("Field"), "the field's line"
    comparison = Comparison(key.solver, key.goal, [key.best.named("Best"), other], language)
    sections = [
        Section("Why", (*ranking(key, yours), *comparison.differences(), *background(key))),
        comparison.all_layouts(),
    ]
    if key.is_quick:
        sections.append(comparison.replay())
    reason = best_line_and_worth(key, is_named_already=bool(chosen)), comparison.in_a_sentence(name)
    return Explanation(" ".join(filter(None, reason)), tuple(sections), key.diagram())


SUIT_LINE = SuitLine(listing.SUIT_LINE)
