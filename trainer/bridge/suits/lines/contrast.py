"""What a step of a line is for: the layouts that are won and lost by playing that round another way."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import NamedTuple

from trainer.bridge.suits.cards import EAST, WEST
from trainer.bridge.suits.layouts import Results
from trainer.bridge.suits.lines.line import Line
from trainer.bridge.suits.lines.openings import Opening, expected_after, opened
from trainer.bridge.suits.lines.steps import WINNERS, Step
from trainer.bridge.suits.solver import Solver, Target
from trainer.bridge.suits.turn import Turn

Lie = dict[str, str]
"""Each defender's ranks. Of equal cards West is given the highest, so only their number means anything."""
Claim = Callable[[Lie], bool]

_NEARLY_ALL = 0.85


class Lies(NamedTuple):
    """Some layouts, each with its chance."""

    members: tuple[tuple[Lie, float], ...]

    @property
    def chance(self) -> float:
        return sum(chance for _, chance in self.members)

    def where(self, claim: Claim) -> Lies:
        return Lies(tuple(member for member in self.members if claim(member[0])))

    def mostly(self, claim: Claim, share: float = _NEARLY_ALL) -> bool:
        return bool(self.members) and self.where(claim).chance >= share * self.chance


class Contrast(NamedTuple):
    step: Step
    """Played in place of the line's."""
    gains: Lies
    """Where the line does better than the best play after that step."""
    losses: Lies
    cost: float
    """What that step gives up. It is 0 if it is as good."""


class Study:
    """A best line, round by round while the defenders play as expected."""

    def __init__(self, solver: Solver, target: Target, line: Line) -> None:
        self.solver = solver
        self.target = target
        self.line = line
        self.steps = line.steps
        self._wanted = solver.wanted(target)
        self._results = line.results & self._wanted

    @cached_property
    def every_lie(self) -> Lies:
        return self.lies(self.solver.layouts.possible)

    @cached_property
    def works(self) -> Lies:
        return self.lies(self._results)

    def could_work(self, turn: Turn) -> Lies:
        """If declarer saw the cards from here on."""
        return self.lies(self.solver.ceiling(turn) & self._wanted)

    def always_works(self, claim: Claim) -> bool:
        return len(self.works.where(claim).members) == len(self.every_lie.where(claim).members)

    def gains_on(self, other: Line) -> Lies:
        return self.lies(self._results & ~other.results)

    def turn_before(self, place: int) -> Turn | None:
        turn: Turn | None = self.solver.start
        for step in self.steps[:place]:
            turn = expected_after(turn, step) if turn and step.lead_at(turn) else None
        return None if turn is None or turn.is_over else turn

    def instead(self, place: int, others: Iterable[Step]) -> Contrast | None:
        """The best of these steps in place of the line's, if any can be played."""
        turn = self.turn_before(place)
        found = [self._contrast(place, step) for step in others if turn and step.lead_at(turn)]
        return min(found, key=lambda contrast: contrast.cost, default=None)

    def worse(self, place: int, others: Iterable[Step]) -> Contrast | None:
        """The same, unless it is as good as the line."""
        contrast = self.instead(place, others)
        return contrast if contrast and contrast.cost > 0 else None

    def _contrast(self, place: int, step: Step) -> Contrast:
        solver, ours, wanted = self.solver, self._results, self._wanted
        # A line that takes no notice of a falling honour is set beside one that takes none either.
        heeds_honours = self.line.plan and any(each.cases for each in self.line.plan.parts())
        only_cashes = place > 0 and all(each.kind in WINNERS for each in (*self.steps[:place], step))
        opening = Opening((*self.steps[:place], step), ignores_honours=only_cashes and not heeds_honours)
        tree = opened(solver, self.target, opening).tree
        theirs = solver.best_in_order(tree, wanted, wanted, ours)
        cost = solver.layouts.value(ours) - solver.layouts.value(theirs)
        return Contrast(step, self.lies(ours & ~theirs), self.lies(theirs & ~ours), float(cost))

    def lies(self, results: Results) -> Lies:
        layouts = self.solver.layouts
        return Lies(
            tuple(
                (dict(zip((WEST, EAST), layouts.hands(each), strict=True)), weight / layouts.total)
                for each, weight in enumerate(layouts.weights)
                if weight and layouts.tricks(results, each)
            )
        )
