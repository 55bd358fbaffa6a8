"""The working of a case in words and tables: what the player is given, and how his sums are corrected."""

from __future__ import annotations

from trainer.backgammon.match_equity import Stakes
from trainer.drills.woolsey.data import Case, Course
from trainer.english import percent
from trainer.explain.cube.outcomes import outcome_table
from trainer.explain.cube.wording import double_word, shown_gap
from trainer.explain.figures import Table

TOLERANCE = 1.0
"""In percentage points, for a sum done in the head."""


def label(case: Case, course: Course) -> str:
    return course.key.replace("_", " ").replace("double", double_word(case.cube)).capitalize()


def act(case: Case, course: Course) -> str:
    """As it follows "if you"."""
    return f"do not {double_word(case.cube)}" if course.key == "no_double" else label(case, course).lower()


def doing(case: Case, key: str) -> str:
    doubling = "doubling" if case.cube == 1 else "redoubling"
    return {"pass": "passing", "take": "taking", "double": doubling, "no_double": f"not {doubling}"}[key]


def is_right(course: Course, typed: float) -> bool:
    return abs(typed - 100 * course.worth) <= TOLERANCE + 1e-9


def working(course: Course) -> str:
    """The sum written out: "35% × 100 + 65% × 41 = 61.7%"."""
    if len(course.outcomes) == 1:
        return percent(course.worth, 0)
    terms = (
        f"{round(100 * outcome.chance, 1):g}% × {100 * outcome.worth:.0f}" for outcome in course.outcomes
    )
    return f"{' + '.join(terms)} = {percent(course.worth)}"


def slip(course: Course, typed: float) -> str:
    """What is wrong with a sum, without giving its answer."""
    if is_right(course, 100 - typed):
        return f"{typed:g}% is your opponent's figure, not yours."
    return f"{typed:g}% is too {'high' if typed > 100 * course.worth else 'low'}. {course.reminder}".strip()


def comparison(case: Case) -> str:
    cautious, bold = case.cautious, case.bold
    gap = abs(shown_gap(bold.worth, cautious.worth))
    return (
        f"If you {act(case, cautious)}, your chance of the match is {working(cautious)}; "
        f"if you {act(case, bold)}, it is {working(bold)}. "
        f"So {act(case, case.best)}: that gains {gap:.1f}% of the match."
    )


def course_table(case: Case, course: Course) -> Table:
    return outcome_table(label(case, course), Stakes(case.score), course.outcomes)
