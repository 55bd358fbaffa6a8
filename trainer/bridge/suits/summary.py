"""Everything about one holding: each goal's value and its line, within a time limit."""

import time
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from math import inf

from trainer.bridge.suits.classes.when import When, when_it_works
from trainer.bridge.suits.lines.line import Line, best_line
from trainer.bridge.suits.search import OutOfTimeError
from trainer.bridge.suits.solver import MOST_TRICKS, Solver, Target

TIME_LIMIT = 10.0
"""Seconds of processor time. The hardest holdings known need a fraction of it."""


@dataclass(slots=True)
class Summary:
    """Whatever is here is exact; a goal that ran out of time is missing."""

    values: dict[Target, Fraction] = field(default_factory=dict)
    lines: dict[Target, Line] = field(default_factory=dict)
    when: dict[Target, When] = field(default_factory=dict)
    """For the targets whose layouts have a short description."""
    unfinished: list[Target] = field(default_factory=list)

    @property
    def targets(self) -> list[int]:
        """From the highest sure number of tricks to the highest possible."""
        chances = {target: value for target, value in self.values.items() if target is not None}
        sure = max((target for target, chance in chances.items() if chance == 1), default=0)
        return [target for target, chance in chances.items() if chance and target >= sure]


def summarise(solver: Solver, time_limit: float = TIME_LIMIT, with_lines: bool = True) -> Summary:
    summary = Summary()
    goals = [*range(1, solver.holding.rounds + 1), MOST_TRICKS]
    solver.budget.deadline = time.process_time() + time_limit
    for goal in goals:
        try:
            summary.values[goal] = solver.value(goal)
        except OutOfTimeError:
            summary.unfinished.append(goal)
    for goal in [*summary.targets, MOST_TRICKS] if with_lines else ():
        with suppress(OutOfTimeError):
            summary.lines[goal] = line = best_line(solver, goal)
            if goal and (when := when_it_works(solver.layouts, line.results, goal)):
                summary.when[goal] = when
    solver.budget.deadline = inf
    return summary
