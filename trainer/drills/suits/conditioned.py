"""The answer key of a suit with conditions, set beside the line that is best with none."""

from typing import NamedTuple

from trainer.bridge.suits.lines.alternatives import alternatives
from trainer.bridge.suits.lines.classify import ONE_POINT
from trainer.bridge.suits.lines.follower import Follower
from trainer.bridge.suits.lines.line import Line, best_line
from trainer.bridge.suits.lines.openings import Opening, opened
from trainer.bridge.suits.lines.phrases import step_in_words
from trainer.bridge.suits.lines.steps import Step
from trainer.bridge.suits.lines.usual import line_opening_with, usual_steps, within_reach
from trainer.bridge.suits.solver import Solver, Target
from trainer.drills.suits.answer_key import AnswerKey, solver_for
from trainer.drills.suits.teachable import is_natural
from trainer.explain.suits.goal import Goal

_MOST_WORDS = 32


class Usual(NamedTuple):
    """The line that is best when nothing is stated."""

    line: Line
    steps: tuple[Step, ...]
    """Its first tricks as they would be played under the conditions. Empty if it cannot be begun."""
    here: Line | None
    """What those tricks lead to under the conditions."""
    loses: bool
    is_from_the_top: bool
    """Whether it only plays the top cards. No one order of them is then to be taught."""
    target: Target
    plain: Solver
    may_lose: int | None

    @classmethod
    def of(cls, solver: Solver, goal: Goal) -> "Usual":
        plain, target = solver_for(solver.holding), goal.target
        line = best_line(plain, target)
        steps = tuple(within_reach(solver, usual_steps(plain, target, line)))
        here = line_opening_with(solver, target, steps) if steps else None
        loses = here is None or solver.layouts.value(here.results) < solver.value(target)
        only_cashes = line.only_cashes and not line.heeds_a_show_out
        any_order = not line.heeds_a_show_out and Follower(plain, line.results).works(None, plain.start)
        return cls(
            line, steps, here, loses, any_order or only_cashes, target, plain, solver.conditions.may_lose
        )

    def remark(self, otherwise: str, best: Line) -> str:
        """`otherwise` begins the sentence: "With enough entries". `best` is the line under the conditions."""
        if not self.loses and self.line.brief == best.brief:
            return f"{otherwise}, the line would be the same."
        if not self.loses and self.line.steps[:1] == best.steps[:1]:
            return f"{otherwise}, you would begin in the same way."
        if not self.loses:
            return f"{otherwise}, the line would be: {self.line.brief} That does as well here."
        is_sure = self.target and self.plain.value(self.target) == 1
        if is_sure and (self.is_from_the_top or self.may_lose) and self.plain.layouts.value(best.results) < 1:
            return f"{otherwise}, {Goal(self.target).title} would be certain."
        if self.is_from_the_top:
            return f"{otherwise}, you would simply play from the top."
        if is_natural(self.line) and self._is_no_better_than(best):
            return f"{otherwise}, an equally good line would be: {self.line.brief}"
        if is_natural(self.line):
            return f"{otherwise}, the line would be: {self.line.brief}"
        if self._is_no_better_than(best):
            return f"{otherwise}, other lines would be as good."
        return f"{otherwise}, you would first {step_in_words(self.line.steps[0])}."

    def _is_no_better_than(self, best: Line) -> bool:
        if not best.steps:
            return False
        alike = opened(self.plain, self.target, Opening(tuple(best.steps)))
        return alike.best(self.plain.value(self.target)) is not None


def reads_well(line: Line) -> bool:
    """Like `Line.is_plain`, but a duck by third hand or an unblocking lead may be the point here."""
    parts = list(line.plan.parts()) if line.plan else []
    cases = [case for part in parts for case in part.cases]
    is_short = line.is_short and len(line.words.split()) <= _MOST_WORDS and len(cases) < 2
    turns_on_a_spot = any(second < 10 for part in parts for second, _ in part.replies)
    is_short &= "from the top; otherwise" not in line.words
    return is_short and not turns_on_a_spot and (line.is_plain or not cases)


def key_with_rivals(
    solver: Solver, goal: Goal, best: Line, chief: Line | None, count: int
) -> AnswerKey | None:
    """`chief` is the line that tempts most, if there is one. None unless some rival loses a point."""
    value, most = solver.layouts.value, solver.value(goal.target) - ONE_POINT
    equals, rivals = alternatives(solver, goal.target, best, count, ONE_POINT)
    if chief and value(chief.results) < most and reads_well(chief):
        rivals = [chief, *(line for line in rivals if value(line.results) != value(chief.results))]
    return AnswerKey.of(solver, goal, [best, *rivals], True, equals) if rivals else None
