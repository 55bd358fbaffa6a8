"""The lines that are as good as the best, and those that a player would really try instead."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import takewhile
from typing import NamedTuple

from trainer.bridge.suits.layouts import Results
from trainer.bridge.suits.lines.line import Draft, Line
from trainer.bridge.suits.lines.openings import Opened, Opening, natural_openings, opened
from trainer.bridge.suits.lines.steps import FINESSES, WINNERS, Kind, Step
from trainer.bridge.suits.solver import MOST_TRICKS, Solver, Target

_MOST_LOST = Fraction(1, 2)
"""In tricks or in chance. Nobody thinks of a line that is worse than this."""
_MOST_EQUALS = 1
_MOST_LAYOUTS_FOR_A_FULL_SEARCH = 72
"""With more, each line takes long to find and to word, so only the first trick is varied."""

# A rival tempts by being simple and nearly as good. The units are the planner's, where a finesse costs 3.
_WHOLE_CHANCE_LOST = 40.0
_WINNER_CASHED_FIRST = 2.0
_HONOUR_LED = 4.0
_PLAYS_FOR_MOST_TRICKS = 5.0


class Alternatives(NamedTuple):
    equals: list[Line]
    """As good as the best line, by another method."""
    rivals: list[Line]
    """Worse. Those that are plain to say come first, and of them the most tempting."""


class _Try(NamedTuple):
    opening: Opening
    opened: Opened
    need: Results

    def draft(self) -> Draft:
        return Draft.of(self.opened.solver, self.need, fixed=self.opened.fixed)


def alternatives(
    solver: Solver, target: Target, best: Line, count: int, margin: Fraction = Fraction(0)
) -> Alternatives:
    """Up to so many rivals that lose more than the margin. Each opens naturally, then plays its best."""
    top = solver.layouts.value(best.results)
    least = max(top - _MOST_LOST, top / 3)
    by_value: dict[Fraction, list[_Try]] = {}
    is_small = solver.layouts.count <= _MOST_LAYOUTS_FOR_A_FULL_SEARCH
    for opening in natural_openings(solver, target):
        if not is_small and opening.steps[1:]:
            break
        lines = opened(solver, target, opening)
        if need := lines.best(least):
            by_value.setdefault(solver.layouts.value(need), []).append(_Try(opening, lines, need))
    worse = sorted((value for value in by_value if value < top - margin), reverse=True)
    rivals = _rivals(solver, target, [by_value[value] for value in worse[: count + 3 if is_small else 2]])
    return Alternatives(_equals(solver, best, by_value.get(top, [])), rivals[:count])


def method(solver: Solver, steps: Sequence[Step]) -> tuple[tuple[str, int], ...]:
    """Lines that differ only in which winner they cash, or which of two equals they finesse, are one line."""
    levels = solver.start.unseen.levels
    return tuple(
        (step.leader, levels[step.card]) if step.kind in FINESSES else ("", step.kind in WINNERS)
        for step in steps
    )


def is_simple(line: Line) -> bool:
    """An equal line that needs a condition on the defenders' cards is only a curiosity."""
    return line.is_plain and line.plan is not None and not any(each.cases for each in line.plan.parts())


def _equals(solver: Solver, best: Line, tries: list[_Try]) -> list[Line]:
    lines = [best]
    for each in tries:
        steps = each.opening.steps
        begins = method(solver, steps)
        is_new = all(method(solver, line.steps)[: len(steps)] != begins for line in lines)
        is_tidy = all(step.kind is not Kind.DUCK for step in steps) or solver.conditions.limits.counts_entries
        if is_new and is_tidy and steps[-1].kind in (*FINESSES, Kind.DUCK) and len(lines) <= _MOST_EQUALS:
            has_a_twin = any(method(solver, line.steps) == begins[: len(line.steps)] for line in lines)
            if not has_a_twin and is_simple(line := each.draft().worded(solver)):
                lines += [line] * all(
                    method(solver, each.steps) != method(solver, line.steps) for each in lines
                )
    return lines[1:]


def _rivals(solver: Solver, target: Target, tries_by_value: list[list[_Try]]) -> list[Line]:
    greedy = solver.best_line(MOST_TRICKS) & solver.wanted(target)

    def doubt(draft: Draft) -> float:
        """How unlikely a player is to choose it."""
        steps = draft.plan.steps if draft.plan else []
        cashed = takewhile(lambda step: step.kind is Kind.CASH, steps)
        return (
            draft.cost
            + _HONOUR_LED * any(step.kind is Kind.FORCE for step in steps)
            - _WHOLE_CHANCE_LOST * float(solver.layouts.value(draft.need))
            - _WINNER_CASHED_FIRST * len(list(cashed))
            - _PLAYS_FOR_MOST_TRICKS * (draft.need == greedy)
        )

    drafts = (min((each.draft() for each in tries[:2]), key=doubt) for tries in tries_by_value)
    lines = (draft.worded(solver) for draft in sorted(drafts, key=doubt))
    return sorted(lines, key=lambda line: (not line.is_plain, not line.is_short))
