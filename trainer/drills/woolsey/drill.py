"""Given the chances, work out the match equity of each action, and decide."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import Any

from trainer.backgammon.analysis import Method
from trainer.backgammon.equity_table import DEFAULT_TABLE, equity_table
from trainer.backgammon.match_equity import Stakes
from trainer.drills.contract import NO_FOCUS, Drill, Grade, Json, Problem, Tags, Unit
from trainer.drills.cube.data import score_tag
from trainer.drills.cube.focus import Focus
from trainer.drills.cube.grading import verdict_of
from trainer.drills.questions import Choice, Choices, Estimate, Question
from trainer.drills.solvers import Solvers
from trainer.drills.woolsey import listing, working
from trainer.drills.woolsey.data import Case, Course
from trainer.drills.woolsey.examples import BY_SKILL, IN_ORDER
from trainer.drills.woolsey.generate import deal
from trainer.english import percent
from trainer.explain.cube.equity_grid import equities_from, needs_text
from trainer.explain.figures import Explanation, Paragraph, Section
from trainer.learning.verdict import Verdict

_SUM = Estimate(f"within {working.TOLERANCE:g} point")
_DIRECTIONS = {
    "pass": "wrong_pass",
    "take": "wrong_take",
    "no_double": "missed_double",
    "double": "early_double",
}


class WoolseyMethod(Drill[Case]):
    def make(
        self, skill: str, level: int, rng: Random, solvers: Solvers, focus: Tags = NO_FOCUS
    ) -> Problem[Case]:
        return self._problem(skill, level, deal(skill, level, rng, Focus.read(focus).score))

    def four_examples(self) -> tuple[Problem[Case], ...]:
        """Woolsey's own, on his table."""
        return tuple(self._problem(skill, 1, example()) for skill, example in IN_ORDER.items())

    def _problem(self, skill: str, level: int, case: Case) -> Problem[Case]:
        solver = f"{equity_table(case.table or DEFAULT_TABLE).title} table"
        return Problem(self.key, skill, level, solver, case, {"score": score_tag(case.score)})

    def read_data(self, stored: Json, skill: str, solver: str) -> Case:
        return Case.from_json(stored)

    def step(self, problem: Problem[Case], answers: Sequence[str], solvers: Solvers) -> Question | Grade:
        case = problem.data
        courses = (case.cautious, case.bold)
        sums = [_SUM.read(answer) for answer in answers[: len(courses)]]
        choices = Choices(tuple(Choice(course.key, working.label(case, course)) for course in courses))
        if len(answers) > len(courses):
            return _grade(case, sums, choices.read(answers[len(courses)]))
        reply: Choices | Estimate = choices
        prompt = "So what do you do?"
        if len(sums) < len(courses):
            prompt, reply = (
                f"How often do you win the match if you {working.act(case, courses[len(sums)])}?",
                _SUM,
            )
        story = f"{needs_text(case.score)} {case.story}"
        table = equities_from(case.score, equity_table(case.table) if case.table else None)
        return Question(prompt, reply, table, story, _feedback(case, sums))

    def explain(self, problem: Problem[Case], answers: Sequence[str], solvers: Solvers) -> Explanation:
        case, example = problem.data, BY_SKILL[problem.skill]()
        slips = tuple(
            Paragraph(f"{working.label(case, course)}: {working.slip(course, typed)}", warning=True)
            for course, typed in _slips(case, [_SUM.read(answer) for answer in answers[:2]])
        )
        tables = (working.course_table(case, course) for course in (case.cautious, case.bold))
        retold = (
            Paragraph(f"Woolsey worked one like it in 1982, on the table of the day, at {example.score}."),
            Paragraph(example.story),
            Paragraph(working.comparison(example)),
        )
        sections = (Section("Outcomes", (*slips, *tables)), Section("Woolsey's example", retold, detail=True))
        return Explanation(working.comparison(case), sections[:1] if case.table else sections)

    def best_answer(self, problem: Problem[Case], answers: Sequence[str], solvers: Solvers) -> str:
        case = problem.data
        return (f"{100 * case.cautious.worth:.1f}", f"{100 * case.bold.worth:.1f}", case.best.key)[
            len(answers)
        ]

    def describe(self, problem: Problem[Case], solvers: Solvers) -> dict[str, Any]:
        case = problem.data
        courses = (case.cautious, case.bold)
        choice = f"{working.label(case, case.bold)} or {working.label(case, case.cautious).lower()}?"
        return {
            "question": f"You are at {case.score}. {case.story} {choice}",
            "answer": case.best.key,
            "away": case.score.away,
            "opponent_away": case.score.opponent_away,
            "cube": case.cube,
            "mwc": {course.key: round(course.worth, 6) for course in courses},
        }

    def caption(self, problem: Problem[Case]) -> str:
        case = problem.data
        return f"{case.score}, cube on {case.cube}"

    def clipboard(self, problem: Problem[Case]) -> str:
        return f"{self.caption(problem)}. {problem.data.story}"


def _slips(case: Case, sums: Sequence[float]) -> list[tuple[Course, float]]:
    worked = zip((case.cautious, case.bold), sums, strict=False)
    return [(course, typed) for course, typed in worked if not working.is_right(course, typed)]


def _feedback(case: Case, sums: Sequence[float]) -> str:
    """The first sum is put right at once. Neither is shown beside the decision, which they would answer."""
    if len(sums) != 1:
        return ""
    course, (typed,) = case.cautious, sums
    mark = "Right." if working.is_right(course, typed) else working.slip(course, typed)
    return f"{mark} {working.label(case, course)}: {working.working(course)}."


def _grade(case: Case, sums: Sequence[float], chosen: Choice) -> Grade:
    right_answer, slips = working.label(case, case.best), _slips(case, sums)
    parts = {f"{course.key}_miss": abs(typed / 100 - course.worth) for course, typed in slips}
    wrong_sums = " and ".join(f"“{working.label(case, course).lower()}”" for course, _ in slips)
    if chosen.key == case.best.key:
        headline = f"the right decision, but your sum for {wrong_sums} was off" if slips else ""
        return Grade(
            Verdict.CLOSE if slips else Verdict.RIGHT,
            0,
            Unit.EQUITY,
            headline,
            right_answer,
            (0, 0, 0),
            parts,
        )
    stakes = Stakes(case.score)
    cost = abs(
        stakes.to_equity(case.bold.worth, case.cube) - stakes.to_equity(case.cautious.worth, case.cube)
    )
    lost = percent(abs(case.bold.worth - case.cautious.worth))
    headline = f"{working.doing(case, chosen.key)} costs {cost:.3f} ({lost} of the match)"
    tags = {"direction": _DIRECTIONS[chosen.key]}
    return Grade(
        verdict_of(cost, Method.EXACT), cost, Unit.EQUITY, headline, right_answer, (0, 0, cost), parts, tags
    )


WOOLSEY_METHOD = WoolseyMethod(listing.WOOLSEY_METHOD)
